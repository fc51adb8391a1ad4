# Run with `luaskills test`. Each case gets empty databases and settings.
cases:
  - name: greets in English by default
    entry: greet
    args: { name: Ada }
    expect:
      content: Hello, Ada!

  - name: follows the language setting
    config: { language: fr }
    entry: greet
    args: { name: Ada }
    expect:
      contains: Bonjour

  - name: needs a name
    entry: greet
    expect:
      error: name is required
