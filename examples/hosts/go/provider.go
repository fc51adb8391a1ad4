package main

/*
#include "luaskills_json_ffi.h"

int32_t serveSQLite(FfiBorrowedBuffer, void *, FfiOwnedBuffer *, FfiOwnedBuffer *);
*/
import "C"

import (
	"encoding/json"
	"fmt"
	"unsafe"
)

func useHostDatabase() {
	openDatabase()
	C.luaskills_ffi_set_sqlite_provider_json_callback(C.FfiJsonProviderCallback(C.serveSQLite), nil, nil)
}

//export serveSQLite
func serveSQLite(request C.FfiBorrowedBuffer, _ unsafe.Pointer, responseOut, errorOut *C.FfiOwnedBuffer) C.int32_t {
	response, err := answer(C.GoBytes(unsafe.Pointer(request.ptr), C.int(request.len)))
	if err != nil {
		fill(errorOut, []byte(err.Error()))
		return 1
	}
	fill(responseOut, response)
	return 0
}

func fill(target *C.FfiOwnedBuffer, data []byte) {
	C.luaskills_ffi_buffer_clone((*C.uint8_t)(unsafe.SliceData(data)), C.size_t(len(data)), target, nil)
}

// A host with several skills would keep a database for each binding.binding_tag.
func answer(text []byte) ([]byte, error) {
	var request struct {
		Action string
		Input  struct {
			SQL    string
			Params []any
		}
	}
	if err := json.Unmarshal(text, &request); err != nil {
		return nil, err
	}
	if request.Action != "execute_script" && request.Action != "query_json" {
		return nil, fmt.Errorf("this host does not serve %s", request.Action)
	}
	rows, err := runSQL(request.Input.SQL, request.Input.Params)
	if err != nil {
		return nil, err
	}
	return json.Marshal(object{"success": true, "rows": rows, "row_count": len(rows)})
}
