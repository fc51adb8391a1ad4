module luaskills

go 1.21
