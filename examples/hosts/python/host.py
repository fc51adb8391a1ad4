"""A host on the JSON functions. LUASKILLS_LIB names the library.

Usage: host.py RUNTIME_DIR OWNER/REPO GITHUB_API_URL
"""

import ctypes
import json
import os
import sqlite3
import sys
from collections.abc import Callable
from typing import Any


class Buffer(ctypes.Structure):
    _fields_ = [("ptr", ctypes.c_void_p), ("len", ctypes.c_size_t)]


OUT = ctypes.POINTER(Buffer)
CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int32, Buffer, ctypes.c_void_p, OUT, OUT)

library = ctypes.CDLL(os.environ["LUASKILLS_LIB"])
library.luaskills_ffi_buffer_free.argtypes = [Buffer]
library.luaskills_ffi_buffer_clone.argtypes = [ctypes.c_char_p, ctypes.c_size_t, OUT, OUT]


def call(operation: str, **request: Any) -> Any:
    function = library[f"luaskills_ffi_{operation}_json"]
    function.restype = Buffer
    text = json.dumps(request).encode()
    answer = function(Buffer(ctypes.cast(text, ctypes.c_void_p), len(text)))
    envelope = json.loads(ctypes.string_at(answer.ptr, answer.len))
    library.luaskills_ffi_buffer_free(answer)
    if not envelope["ok"]:
        sys.exit(f"error: {envelope['error']}")
    return envelope["result"]


def to_callback(serve: Callable[[dict], Any]) -> Any:
    """Keep the result alive for as long as an engine may call it."""

    def callback(request: Buffer, _user_data: int, response_out: Any, error_out: Any) -> int:
        try:
            reply = serve(json.loads(ctypes.string_at(request.ptr, request.len)))
            status, target, text = 0, response_out, json.dumps(reply).encode()
        except Exception as error:  # noqa: BLE001 (no exception may cross into C)
            status, target, text = 1, error_out, str(error).encode()
        library.luaskills_ffi_buffer_clone(text, len(text), target, None)
        return status

    return CALLBACK(callback)


# Callbacks run on the calling thread, which is what sqlite3 asks of a connection.
# A host with several skills would keep one for each request["binding"]["binding_tag"].
database = sqlite3.connect(":memory:", isolation_level=None)
database.row_factory = sqlite3.Row


def serve_sqlite(request: dict) -> dict:
    if request["action"] not in ("execute_script", "query_json"):
        raise ValueError(f"this host does not serve {request['action']}")
    cursor = database.execute(request["input"]["sql"], request["input"].get("params", []))
    rows = [dict(row) for row in cursor]
    return {"success": True, "rows": rows, "row_count": len(rows)}


def main(runtime_dir: str, repository: str, api_url: str) -> None:
    # An engine keeps the provider that is set when it is created.
    provider = to_callback(serve_sqlite)
    library.luaskills_ffi_set_sqlite_provider_json_callback(provider, None, None)
    options = {
        "pool_config": {"min_size": 1, "max_size": 4, "idle_ttl_secs": 60},
        "host_options": {
            "allow_network_download": True,
            "github_api_base_url": api_url,
            "sqlite_provider_mode": "host_callback",
            "sqlite_callback_mode": "json",
        },
    }
    engine = call("engine_new", options=options)
    roots = [
        {"name": "ROOT", "skills_dir": f"{runtime_dir}/system-skills"},
        {"name": "USER", "skills_dir": f"{runtime_dir}/skills"},
    ]
    query = {**engine, "authority": "delegated_tool"}
    change = {**engine, "skill_roots": roots}
    tool = "guestbook-sign"

    call("load_from_roots", **change)
    print("call:", call("call_skill", **engine, tool_name=tool, args={"name": "Ada"})["content"])
    print("lua:", call("run_lua", **engine, code="return args.n * 2", args={"n": 21}))
    print("owner:", call("skill_name_for_tool", **query, tool_name=tool)["skill_id"])
    page = call("render_skill_help_detail", **query, skill_id="guestbook", flow_name="main")
    print("help:", page["content"], end="")

    for action in ("disable", "enable"):
        call(f"{action}_skill", **change, skill_id="guestbook")
        present = call("is_skill", **query, tool_name=tool)["value"]
        print(f"{action}d:", "present" if present else "absent")

    installed = call("install_skill", **change, request={"source": repository})
    print("install:", installed["skill_id"], installed["status"])
    for entry in call("list_entries", **query):
        print("tool:", entry["canonical_name"])
    print("rows written to the host's database:", database.total_changes)
    call("engine_free", **engine)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
