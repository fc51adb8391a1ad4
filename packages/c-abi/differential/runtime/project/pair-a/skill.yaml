name: pair-a
version: 1.0.0
entries:
  - name: b
    lua_entry: runtime/main.lua
    lua_module: pair-a.b
