name: vectors
version: 1.0.0
lancedb: { enable: true }
entries:
  - name: eval
    lua_entry: runtime/main.lua
    lua_module: vectors.eval
