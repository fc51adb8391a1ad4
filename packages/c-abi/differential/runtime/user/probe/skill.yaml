name: Probe
version: 1.2.3
help:
  main: { description: "  Runs what it is given.  ", file: help/main.md }
  topics:
    - { name: echoing, description: About echo, file: help/main.md }
    - { name: live, description: Made by Lua, file: help/live.lua }
    - { name: absent, description: Has no file, file: help/absent.md }
entries:
  - name: eval
    description: " Runs code. "
    lua_entry: runtime/eval.lua
    lua_module: probe.eval
    parameters:
      - { name: code, type: string, description: A function body, required: true }
      - { name: extra, type: object, description: "" }
  - { name: echo, help: echoing, lua_entry: runtime/echo.lua, lua_module: probe.echo }
