package main

/*
#cgo CFLAGS: -I${SRCDIR}/../../../packages/c-abi/include
#cgo LDFLAGS: -L${SRCDIR}/../../../packages/c-abi/dist -lluaskills
#cgo LDFLAGS: -Wl,-rpath,${SRCDIR}/../../../packages/c-abi/dist
#include "luaskills_json_ffi.h"

// Go cannot call a C function through a pointer.
static FfiOwnedBuffer invoke(void *function, const uint8_t *input, size_t length) {
  return ((FfiOwnedBuffer (*)(FfiBorrowedBuffer))function)((FfiBorrowedBuffer){input, length});
}
*/
import "C"

import (
	"bytes"
	"encoding/json"
	"errors"
	"unsafe"
)

var functions = map[string]unsafe.Pointer{
	"engine_new":               C.luaskills_ffi_engine_new_json,
	"engine_free":              C.luaskills_ffi_engine_free_json,
	"load_from_roots":          C.luaskills_ffi_load_from_roots_json,
	"list_entries":             C.luaskills_ffi_list_entries_json,
	"call_skill":               C.luaskills_ffi_call_skill_json,
	"run_lua":                  C.luaskills_ffi_run_lua_json,
	"is_skill":                 C.luaskills_ffi_is_skill_json,
	"skill_name_for_tool":      C.luaskills_ffi_skill_name_for_tool_json,
	"render_skill_help_detail": C.luaskills_ffi_render_skill_help_detail_json,
	"disable_skill":            C.luaskills_ffi_disable_skill_json,
	"enable_skill":             C.luaskills_ffi_enable_skill_json,
	"install_skill":            C.luaskills_ffi_install_skill_json,
}

// An engine may be called from any goroutine.
type engine struct{ id any }

func newEngine(options object) (engine, error) {
	result, err := send("engine_new", object{"options": options})
	if err != nil {
		return engine{}, err
	}
	return engine{result.(object)["engine_id"]}, nil
}

func (e engine) call(operation string, request object) (any, error) {
	request["engine_id"] = e.id
	return send(operation, request)
}

func send(operation string, request object) (any, error) {
	input, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	answer := C.invoke(functions[operation], (*C.uint8_t)(&input[0]), C.size_t(len(input)))
	defer C.luaskills_ffi_buffer_free(answer)

	var envelope struct {
		OK     bool
		Result any
		Error  string
	}
	decoder := json.NewDecoder(bytes.NewReader(C.GoBytes(unsafe.Pointer(answer.ptr), C.int(answer.len))))
	decoder.UseNumber() // Keeps all 64 bits of an integer.
	if err := decoder.Decode(&envelope); err != nil {
		return nil, err
	}
	if !envelope.OK {
		return nil, errors.New(envelope.Error)
	}
	return envelope.Result, nil
}
