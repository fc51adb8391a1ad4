name: store
version: 1.0.0
sqlite: { enable: true }
entries:
  - name: eval
    lua_entry: runtime/main.lua
    lua_module: store.eval
