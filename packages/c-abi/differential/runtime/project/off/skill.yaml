name: off
version: 1.0.0
enable: false
entries:
  - name: main
    lua_entry: runtime/main.lua
    lua_module: off.main
