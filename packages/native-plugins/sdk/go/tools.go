package luaskills

import (
	"encoding/json"
	"reflect"
)

// Tool describes a tool to its callers.
type Tool struct {
	Description string `json:"description"`
	// Parameters is a JSON Schema. Leave it out to derive it from the handler's argument type,
	// whose fields may have the tags json, description and enum.
	Parameters Schema `json:"parameters"`
}

// RegisterTool adds the tool <plugin>-<name>. Args is a struct or a map. A string result is the
// call's content as it stands; anything else is written as JSON.
func RegisterTool[Args, Result any](name string, tool Tool, run func(Args) (Result, error)) {
	if tool.Parameters == nil {
		tool.Parameters = schemaOf(reflect.TypeOf((*Args)(nil)).Elem(), nil)
		tool.Parameters["type"] = "object"
	}
	required, _ := tool.Parameters["required"].([]string)
	register(func(input []byte, _ string) (json.RawMessage, error) {
		var args Args
		if err := decodeArgs(input, &args, required); err != nil {
			return nil, err
		}
		result, err := run(args)
		if err != nil {
			return nil, err
		}
		return json.Marshal(result)
	}, func(id int) error {
		definition, err := json.Marshal(tool)
		if err != nil {
			return err
		}
		return callCore(slotRegisterTool, nil, []string{name, string(definition)}, id)
	})
}

func decodeArgs(input []byte, args any, required []string) error {
	if err := json.Unmarshal(input, args); err != nil {
		return Errorf(InvalidArgument, "bad arguments: %v", err)
	}
	if len(required) == 0 {
		return nil
	}
	var given map[string]json.RawMessage
	if err := json.Unmarshal(input, &given); err != nil {
		return Errorf(InvalidArgument, "bad arguments: %v", err)
	}
	for _, name := range required {
		if value := given[name]; value == nil || string(value) == "null" {
			return Errorf(InvalidArgument, "the argument '%s' is required", name)
		}
	}
	return nil
}
