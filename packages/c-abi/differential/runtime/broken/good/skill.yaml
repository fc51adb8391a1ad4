name: good
version: 1.0.0
entries:
  - name: main
    lua_entry: runtime/main.lua
    lua_module: good.main
