name: no-entries
version: 1.0.0
entries: []
