package main

import "luaskills"

// The tool's schema comes from this struct. A field is required unless it has omitempty.
type greetArgs struct {
	Name string `json:"name,omitempty" description:"Who to greet"`
}

func greet(args greetArgs) (string, error) {
	if args.Name == "" {
		args.Name = "world"
	}
	return "Hello, " + args.Name + "!", nil
}

func init() {
	luaskills.RegisterTool("greet", luaskills.Tool{Description: "Greets someone"}, greet)
}

// A plugin is a library, so main never runs.
func main() {}
