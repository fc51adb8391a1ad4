package luaskills

import (
	"bytes"
	"encoding/json"
)

// Stage is a point in the host's work at which plugins may step in.
type Stage string

// The core fires the two tool stages; a host that runs a model loop fires the rest.
const (
	OnInput        Stage = "on_input"
	PreAction      Stage = "pre_action"
	PostAction     Stage = "post_action"
	BeforeToolCall Stage = "before_toolcall"
	AfterToolCall  Stage = "after_toolcall"
	BeforeOutput   Stage = "before_output"
	AfterOutput    Stage = "after_output"
)

// ToolCall is a call that is about to run, or has run.
type ToolCall struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Plugin    string `json:"plugin,omitempty"`
	Arguments any    `json:"arguments"`
}

// Args gives the arguments to read or edit in place. It is nil for a Lua skill called with a list.
func (c *ToolCall) Args() map[string]any {
	if list, ok := c.Arguments.([]any); c.Arguments == nil || ok && len(list) == 0 {
		c.Arguments = map[string]any{}
	}
	args, _ := c.Arguments.(map[string]any)
	return args
}

// ToolResult is what a call gave: its content, or its error's message.
type ToolResult struct {
	CallID  string `json:"call_id"`
	Name    string `json:"name"`
	Success bool   `json:"success"`
	Result  any    `json:"result"`
}

// Context is what a stage handler sees. Each stage lets it change some of the fields.
type Context struct {
	Stage       Stage          `json:"stage"`
	UserID      string         `json:"user_id"`
	GroupID     string         `json:"group_id"`
	Extra       map[string]any `json:"extra"`
	RawMessage  string         `json:"raw_message"`
	NoMemory    bool           `json:"no_memory"`
	ContextMsgs []any          `json:"context_msgs"`
	LLMText     string         `json:"llm_text"`
	ToolCalls   []ToolCall     `json:"tool_calls"`
	ToolResults []ToolResult   `json:"tool_results"`
	FinalText   string         `json:"final_text"`
	Response    *string        `json:"response"`
}

// Respond ends the chain and answers the turn. In BeforeToolCall it refuses the call.
func (c *Context) Respond(text string) { c.Response = &text }

// RegisterStage adds a handler that edits the context in place. Only its changes are sent back.
func RegisterStage(stage Stage, run func(*Context) error) {
	register(func(input []byte, _ string) (json.RawMessage, error) {
		var context Context
		if err := json.Unmarshal(input, &context); err != nil {
			return nil, err
		}
		before, err := context.fields()
		if err != nil {
			return nil, err
		}
		if err := run(&context); err != nil {
			return nil, err
		}
		return context.changesSince(before)
	}, func(id int) error {
		return callCore(slotRegisterStage, nil, []string{string(stage)}, id)
	})
}

func (c Context) fields() (fields map[string]json.RawMessage, err error) {
	// A list that was set to nil is an empty list, where null would mean "no change".
	c.ContextMsgs = append([]any{}, c.ContextMsgs...)
	c.ToolCalls = append([]ToolCall{}, c.ToolCalls...)
	c.ToolResults = append([]ToolResult{}, c.ToolResults...)
	text, err := json.Marshal(c)
	if err == nil {
		err = json.Unmarshal(text, &fields)
	}
	return fields, err
}

func (c Context) changesSince(before map[string]json.RawMessage) (json.RawMessage, error) {
	changes, err := c.fields()
	for name, value := range before {
		if bytes.Equal(value, changes[name]) {
			delete(changes, name)
		}
	}
	if err != nil || len(changes) == 0 {
		return nil, err
	}
	return json.Marshal(changes)
}
