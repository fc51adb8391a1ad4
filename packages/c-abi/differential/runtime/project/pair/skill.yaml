name: pair
version: 1.0.0
entries:
  - name: a-b
    lua_entry: runtime/main.lua
    lua_module: pair.a-b
