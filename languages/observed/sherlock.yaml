# Written by: go run ./languages write sherlock
version: 0.4.1
runs: 312
stage: 5
limits:
  - unfair, by no fault (waiting)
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
  - late-release, by lost-reply
  - lost-update, by partition
  - overlap, by partition
  - lost-update, by slow
  - overlap, by slow
  - lost-update, by stall
  - overlap, by stall
