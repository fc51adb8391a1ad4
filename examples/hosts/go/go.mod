module luaskills-go-host

go 1.21
