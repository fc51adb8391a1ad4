cases:
  - name: starts empty
    steps:
      - { entry: read, expect: { content: No notes found. } }
      - { entry: search, args: { query: bread }, expect: { content: No notes found. } }
      - { entry: similar, args: { text: bread }, expect: { content: No notes found. } }

  - name: replaces a note with the same title
    steps:
      - { entry: save, args: { title: Bread, text: Buy flour }, expect: { content: Saved Bread } }
      - { entry: save, args: { title: Bread, text: Bake }, expect: { content: Replaced Bread } }
      - { entry: read, args: { title: Bread }, expect: { content: Bake } }
      - { entry: read, expect: { content: "- Bread" } }

  - name: finds notes by their words, and in spite of a typing error
    steps:
      - { entry: save, args: { title: Bread, text: Feed the sourdough } }
      - { entry: save, args: { title: Trip, text: 周五去北京开会 } }
      - entry: search
        args: { query: feed }
        expect: { content: "- Bread: **Feed** the sourdough" }
      - entry: search
        args: { query: 北京 }
        expect: { content: "- Trip: 周五去**北京**开会" }
      - entry: similar
        args: { text: sourdogh, limit: 1 }
        expect: { matches: '^- Bread \(\d+% alike\)$' }

  - name: deletes a note from both databases
    steps:
      - { entry: save, args: { title: Bread, text: Feed the sourdough } }
      - { entry: save, args: { title: Trip, text: Pack a bag } }
      - { entry: delete, args: { title: Bread }, expect: { content: Deleted Bread } }
      - { entry: read, args: { title: Bread }, expect: { error: There is no note called Bread } }
      - { entry: similar, args: { text: sourdough }, expect: { contains: Trip, excludes: Bread } }

  - name: refuses a blank title
    entry: save
    args: { title: " ", text: Bake }
    expect:
      error: title must be a string that is not blank
