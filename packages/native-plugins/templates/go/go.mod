module luaskills-plugin

go 1.21

require luaskills v0.0.0

replace luaskills => ../../sdk/go
