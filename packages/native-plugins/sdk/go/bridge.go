package luaskills

// #cgo CFLAGS: -I${SRCDIR}/../c
// #include "bridge.h"
import "C"

import (
	"encoding/json"
	"math"
	"strings"
	"sync"
	"unsafe"
)

type slot = C.core_slot

const (
	slotRegisterTool          slot = C.SLOT_REGISTER_TOOL
	slotRegisterStage         slot = C.SLOT_REGISTER_STAGE
	slotRegisterOutputChannel slot = C.SLOT_REGISTER_OUTPUT_CHANNEL
	slotInjectText            slot = C.SLOT_INJECT_TEXT
	slotInjectInterruptText   slot = C.SLOT_INJECT_INTERRUPT_TEXT
	slotMemoryRecall          slot = C.SLOT_MEMORY_RECALL
	slotMemoryCommit          slot = C.SLOT_MEMORY_COMMIT
	slotMemoryIntrospect      slot = C.SLOT_MEMORY_INTROSPECT
	slotDocQuery              slot = C.SLOT_DOC_QUERY
	slotKnowledgeSearch       slot = C.SLOT_KNOWLEDGE_SEARCH
	slotSettingsGet           slot = C.SLOT_SETTINGS_GET
	slotSettingsSet           slot = C.SLOT_SETTINGS_SET
	slotLLMListSources        slot = C.SLOT_LLM_LIST_SOURCES
	slotSocialGetPerson       slot = C.SLOT_SOCIAL_GET_PERSON
	slotSubscribe             slot = C.SLOT_SUBSCRIBE
)

// The core serves one call at a time. Waiting here parks a goroutine; waiting in C takes a thread.
var core struct {
	sync.Mutex
	table *C.core_table
}

func setCore(table *C.core_table) {
	core.Lock()
	defer core.Unlock()
	core.table = table
}

// callCore decodes the slot's result, if it has one, into result.
func callCore(target slot, result any, texts []string, numbers ...int) error {
	core.Lock()
	defer core.Unlock()
	if core.table == nil {
		return Errorf(InvalidState, "the core is open only between start and stop; use OnStart")
	}
	var args C.core_args
	for i, text := range texts {
		if strings.ContainsRune(text, 0) {
			return Errorf(InvalidArgument, "a string for the core must not contain NUL")
		}
		args.text[i] = C.CString(text)
		defer C.free(unsafe.Pointer(args.text[i]))
	}
	for i, number := range numbers {
		args.number[i] = C.int32_t(max(math.MinInt32, min(number, math.MaxInt32)))
	}
	reply := C.luaskills_call_core(core.table, target, args)
	if reply == nil {
		return nil
	}
	defer C.luaskills_free_core_string(core.table, reply)
	return openEnvelope(goBytes(reply), result)
}

func goBytes(text *C.char) []byte {
	return []byte(C.GoString(text))
}

// answer runs the body of an export. Without a result or an error, the reply is NULL.
func answer(body func() (json.RawMessage, error)) *C.char {
	var result json.RawMessage
	err := guard(func() (err error) {
		result, err = body()
		return err
	})
	switch {
	case err != nil:
		return C.CString(errorEnvelope(err))
	case result == nil:
		return nil
	default:
		return C.CString(`{"result":` + string(result) + "}")
	}
}

func status(body func() error) *C.char {
	return answer(func() (json.RawMessage, error) { return nil, body() })
}

//export luaskillsInit
func luaskillsInit(name, config *C.char) *C.char {
	pluginName, pluginConfig = C.GoString(name), goBytes(config)
	return nil
}

//export luaskillsStart
func luaskillsStart(table *C.core_table, _ C.int32_t) *C.char {
	setCore(table)
	return status(start)
}

//export luaskillsStop
func luaskillsStop() *C.char {
	defer setCore(nil)
	return status(stop)
}

func dispatch(id C.int32_t, input *C.char, messageType string) *C.char {
	return answer(func() (json.RawMessage, error) {
		return handlerAt(int(id))(goBytes(input), messageType)
	})
}

//export luaskillsTool
func luaskillsTool(id C.int32_t, args *C.char) *C.char {
	return dispatch(id, args, "")
}

//export luaskillsStage
func luaskillsStage(id C.int32_t, context *C.char) *C.char {
	return dispatch(id, context, "")
}

//export luaskillsOutput
func luaskillsOutput(id C.int32_t, messageType, payload *C.char) *C.char {
	return dispatch(id, payload, C.GoString(messageType))
}

//export luaskillsEvent
func luaskillsEvent(id C.int32_t, event *C.char) *C.char {
	return dispatch(id, event, "")
}
