package main

// Just enough of the system's SQLite to keep this example free of modules.
// A real host would use database/sql.

/*
#cgo LDFLAGS: -lsqlite3
#include <sqlite3.h>
#include <stdlib.h>
*/
import "C"

import (
	"errors"
	"fmt"
	"unsafe"
)

var database *C.sqlite3

func openDatabase() {
	name := C.CString(":memory:")
	defer C.free(unsafe.Pointer(name))
	C.sqlite3_open(name, &database)
}

func rowsWritten() int { return int(C.sqlite3_total_changes(database)) }

func lastError() error { return errors.New(C.GoString(C.sqlite3_errmsg(database))) }

func runSQL(sql string, params []any) ([]object, error) {
	source := C.CString(sql)
	defer C.free(unsafe.Pointer(source))
	var statement *C.sqlite3_stmt
	if C.sqlite3_prepare_v2(database, source, -1, &statement, nil) != C.SQLITE_OK {
		return nil, lastError()
	}
	defer C.sqlite3_finalize(statement)
	for i, param := range params {
		switch value := param.(type) {
		case float64:
			C.sqlite3_bind_double(statement, C.int(i+1), C.double(value))
		case string:
			C.sqlite3_bind_text(statement, C.int(i+1), C.CString(value), C.int(len(value)), (*[0]byte)(C.free))
		default:
			return nil, fmt.Errorf("this host cannot bind %v", value)
		}
	}
	rows := []object{}
	status := C.sqlite3_step(statement)
	for ; status == C.SQLITE_ROW; status = C.sqlite3_step(statement) {
		rows = append(rows, readRow(statement))
	}
	if status != C.SQLITE_DONE {
		return nil, lastError()
	}
	return rows, nil
}

func readRow(statement *C.sqlite3_stmt) object {
	row := object{}
	for i := C.int(0); i < C.sqlite3_column_count(statement); i++ {
		name := C.GoString(C.sqlite3_column_name(statement, i))
		switch C.sqlite3_column_type(statement, i) {
		case C.SQLITE_INTEGER, C.SQLITE_FLOAT:
			row[name] = float64(C.sqlite3_column_double(statement, i))
		case C.SQLITE_TEXT:
			row[name] = C.GoString((*C.char)(unsafe.Pointer(C.sqlite3_column_text(statement, i))))
		}
	}
	return row
}
