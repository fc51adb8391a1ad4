package luaskills

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
)

// Code says what kind of failure an Error is.
type Code string

// The codes that handlers and the core return.
const (
	InvalidArgument Code = "invalid_argument"
	NotFound        Code = "not_found"
	Conflict        Code = "conflict"
	Denied          Code = "denied"
	Unavailable     Code = "unavailable"
	InvalidState    Code = "invalid_state"
	Timeout         Code = "timeout"
	Internal        Code = "internal"
)

// Error is what calls to the core fail with. Any other error from a handler counts as Internal.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

// Errorf makes an error whose code reaches the caller.
func Errorf(code Code, format string, args ...any) error {
	return &Error{code, fmt.Sprintf(format, args...)}
}

// CodeOf finds the code in a chain of errors.
func CodeOf(err error) Code {
	var coded *Error
	if errors.As(err, &coded) {
		return coded.Code
	}
	return Internal
}

type envelope struct {
	Result json.RawMessage `json:"result,omitempty"`
	Error  *Error          `json:"error,omitempty"`
}

func errorEnvelope(err error) string {
	// Two strings always encode.
	text, _ := json.Marshal(envelope{Error: &Error{CodeOf(err), err.Error()}})
	return string(text)
}

func openEnvelope(text []byte, result any) error {
	var reply envelope
	if err := json.Unmarshal(text, &reply); err != nil {
		return err
	}
	if reply.Error != nil {
		return reply.Error
	}
	return json.Unmarshal(reply.Result, result)
}

// guard turns a panic, which would end the process, into an error.
func guard(body func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(os.Stderr, "panic: %v\n%s", cause, debug.Stack())
			err = Errorf(Internal, "panic: %v", cause)
		}
	}()
	return body()
}
