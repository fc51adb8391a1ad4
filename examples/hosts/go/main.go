// A host on the JSON functions. Usage: host RUNTIME_DIR OWNER/REPO GITHUB_API_URL
package main

import (
	"fmt"
	"log"
	"os"
)

type object = map[string]any

const tool = "guestbook-sign"

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: host RUNTIME_DIR OWNER/REPO GITHUB_API_URL")
	}
	runtimeDir, repository, apiURL := os.Args[1], os.Args[2], os.Args[3]

	// An engine keeps the provider that is set when it is created.
	useHostDatabase()
	engine := must(newEngine(object{
		"pool_config": object{"min_size": 1, "max_size": 4, "idle_ttl_secs": 60},
		"host_options": object{
			"allow_network_download": true,
			"github_api_base_url":    apiURL,
			"sqlite_provider_mode":   "host_callback",
			"sqlite_callback_mode":   "json",
		},
	}))
	roots := []object{
		{"name": "ROOT", "skills_dir": runtimeDir + "/system-skills"},
		{"name": "USER", "skills_dir": runtimeDir + "/skills"},
	}
	ask := func(operation string, request object) any { return must(engine.call(operation, request)) }
	query := func(operation string, request object) object {
		request["authority"] = "delegated_tool"
		return ask(operation, request).(object)
	}

	ask("load_from_roots", object{"skill_roots": roots})
	signed := ask("call_skill", object{"tool_name": tool, "args": object{"name": "Ada"}}).(object)
	fmt.Println("call:", signed["content"])
	fmt.Println("lua:", ask("run_lua", object{"code": "return args.n * 2", "args": object{"n": 21}}))
	fmt.Println("owner:", query("skill_name_for_tool", object{"tool_name": tool})["skill_id"])
	page := query("render_skill_help_detail", object{"skill_id": "guestbook", "flow_name": "main"})
	fmt.Print("help: ", page["content"])

	for _, action := range []string{"disable", "enable"} {
		ask(action+"_skill", object{"skill_roots": roots, "skill_id": "guestbook"})
		presence := "absent"
		if query("is_skill", object{"tool_name": tool})["value"] == true {
			presence = "present"
		}
		fmt.Printf("%sd: %s\n", action, presence)
	}

	install := object{"skill_roots": roots, "request": object{"source": repository}}
	installed := ask("install_skill", install).(object)
	fmt.Println("install:", installed["skill_id"], installed["status"])
	for _, entry := range ask("list_entries", object{"authority": "delegated_tool"}).([]any) {
		fmt.Println("tool:", entry.(object)["canonical_name"])
	}
	fmt.Println("rows written to the host's database:", rowsWritten())
	ask("engine_free", object{})
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal("error: ", err)
	}
	return value
}
