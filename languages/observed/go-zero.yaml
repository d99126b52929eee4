# Written by: go run ./languages write go-zero
version: 1.11.0
runs: 176
stage: 5
limits:
  - lost-update, by clock-jump
  - overlap, by clock-jump
  - lost-update, by evict
  - overlap, by evict
  - lost-update, by failover
  - overlap, by failover
  - lost-update, by held-reply
  - overlap, by held-reply
  - lost-update, by lag
  - overlap, by lag
  - lost-update, by partition
  - overlap, by partition
  - lost-update, by slow
  - overlap, by slow
  - lost-update, by stall
  - overlap, by stall
