package luaskills

import "encoding/json"

// Caps is the set of message types that a channel takes.
type Caps int

// Combine them with |.
const (
	Text Caps = 1 << iota
	File
	Image
	Audio
	Structured
)

// Message is sent to an output channel. Binary content is the path of a file.
type Message struct {
	// Type is text, file, image, audio or structured.
	Type    string         `json:"-"`
	Channel string         `json:"channel"`
	Content any            `json:"content"`
	Meta    map[string]any `json:"meta"`
}

// RegisterOutputChannel adds a place where the host can send messages.
func RegisterOutputChannel(name string, caps Caps, description string, send func(Message) error) {
	register(func(input []byte, messageType string) (json.RawMessage, error) {
		message := Message{Type: messageType}
		if err := json.Unmarshal(input, &message); err != nil {
			return nil, err
		}
		return nil, send(message)
	}, func(id int) error {
		return callCore(slotRegisterOutputChannel, nil, []string{name, description}, int(caps), id)
	})
}

// EventType names a kind of event.
type EventType string

// The events that a plugin may subscribe to.
const (
	RawInputEvent      EventType = "raw_input"
	AgentOutputEvent   EventType = "agent_output"
	AgentLLMChainEvent EventType = "agent_llm_chain"
	ToolCallEvent      EventType = "tool_call"
	ReasoningEvent     EventType = "reasoning"
	StageEvent         EventType = "stage"
	SystemEvent        EventType = "system"
)

// Event is something that happened in the host. Timestamp is in Unix milliseconds.
type Event struct {
	Type      EventType `json:"type"`
	Source    string    `json:"source"`
	Payload   any       `json:"payload"`
	Timestamp int64     `json:"timestamp"`
}

// Subscribe adds a handler for one type of event. It needs the capability "events".
func Subscribe(eventType EventType, receive func(Event) error) {
	register(func(input []byte, _ string) (json.RawMessage, error) {
		var event Event
		if err := json.Unmarshal(input, &event); err != nil {
			return nil, err
		}
		return nil, receive(event)
	}, func(id int) error {
		return callCore(slotSubscribe, nil, []string{string(eventType)}, id)
	})
}

// InjectText queues text for the host. It needs the capability "inject".
func InjectText(source, channel, text string) error {
	return callCore(slotInjectText, nil, []string{source, channel, text})
}

// InjectInterruptText is InjectText that goes first and asks the host to break off its turn.
func InjectInterruptText(source, channel, text string) error {
	return callCore(slotInjectInterruptText, nil, []string{source, channel, text})
}
