# The folder's name is the skill's id, and each tool is called <id>-<entry name>.
name: "new-skill"
version: 0.1.0

# The skill gets only what is listed here: read, write, net, run, env, call, host, native.
permissions: {}

help:
  main:
    description: Greets people in a few languages.
    file: help/main.md

entries:
  - name: greet
    description: Greet a person by name, in English, French or Spanish.
    lua_entry: runtime/greet.lua
    lua_module: "new-skill.greet"
    input_schema_file: schemas/greet.json
