name: Notes
version: 1.0.0
# Its own databases are all that it needs.
permissions: {}

sqlite:
  enable: true
  log_level: warning
lancedb:
  enable: true
  # The first save expects a failure, as the table is not there yet.
  log_level: "off"

help:
  main:
    description: Keeps notes in English or Chinese, and finds them by words or by likeness.
    file: help/main.md

entries:
  - name: save
    description: Save a note. One with the same title is replaced.
    lua_entry: runtime/save.lua
    lua_module: notes_save
    parameters:
      - { name: title, type: string, required: true, description: The name of the note. }
      - { name: text, type: string, required: true, description: What the note says. }

  - name: read
    description: Read one note, or list the titles of all.
    lua_entry: runtime/read.lua
    lua_module: notes_read
    parameters:
      - { name: title, type: string, description: The note to read. Leave it out for the list. }

  - name: search
    description: Find the notes that hold any of the given words, best first.
    lua_entry: runtime/search.lua
    lua_module: notes_search
    parameters:
      - { name: query, type: string, required: true, description: Words in English or Chinese. }
      - { name: limit, type: integer, description: The most notes to show. The default is 10. }

  - name: similar
    description: Find the notes whose spelling is most like a text. Typing errors do little harm.
    lua_entry: runtime/similar.lua
    lua_module: notes_similar
    parameters:
      - { name: text, type: string, required: true, description: The text to compare with. }
      - { name: limit, type: integer, description: The most notes to show. The default is 10. }

  - name: delete
    description: Delete a note.
    lua_entry: runtime/delete.lua
    lua_module: notes_delete
    parameters:
      - { name: title, type: string, required: true, description: The note to delete. }
