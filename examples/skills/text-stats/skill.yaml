name: Text statistics
version: 1.0.0
permissions: {}

help:
  main:
    description: Counts words, lines and characters exactly, and finds a text's most frequent words.
    file: help/main.md

entries:
  - name: count
    description: >-
      Count the words, characters, sentences, lines and paragraphs of a text exactly, estimate its
      reading time and list its most frequent words.
    lua_entry: runtime/count.lua
    lua_module: text_stats_count
    input_schema_file: schemas/count.json
