name: base
version: 1.0.0
entries:
  - name: eval
    lua_entry: runtime/main.lua
    lua_module: base.eval
