module librarian

go 1.21

require luaskills v0.0.0

replace luaskills => ../../../packages/native-plugins/sdk/go
