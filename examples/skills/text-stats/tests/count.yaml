cases:
  - name: reports on a short text
    entry: count
    args: { text: "The cat sat.\nThe cat ran!\n\nIt’s well-fed — really.\n", top: 2 }
    expect:
      content: |-
        Words:        9
        Characters:   51
        Sentences:    3
        Lines:        4
        Paragraphs:   2
        Reading time: 0 min 3 s
        Top words:    cat (2), it's (1)

  - name: counts each Chinese character as a word
    entry: count
    args: { text: 你好，世界。你好！, top: 1, format: json }
    expect:
      json:
        words: 6
        characters: 9
        sentences: 2
        lines: 1
        paragraphs: 1
        reading_seconds: 2
        top_words: [{ word: 你, count: 2 }]

  - name: counts nothing in an empty text
    entry: count
    args: { text: "" }
    expect:
      contains: ["Words:        0", "Lines:        0"]
      excludes: Top words

  - name: needs a text
    entry: count
    expect:
      error: text must be a string
