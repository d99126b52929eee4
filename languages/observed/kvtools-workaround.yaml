# Written by: go run ./languages write kvtools-workaround
version: 1.2.1
runs: 44
scope: [evict, slow, waiting]
