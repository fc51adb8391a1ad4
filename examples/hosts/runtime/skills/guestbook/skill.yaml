name: Guestbook
version: 1.0.0
permissions: {}
sqlite:
  enable: true
help:
  main:
    description: Keeps a list of guests.
    file: help/main.md
entries:
  - name: sign
    description: Adds a guest.
    lua_entry: runtime/sign.lua
    lua_module: guestbook.sign
    parameters:
      - { name: name, type: string, description: The guest's name, required: true }
