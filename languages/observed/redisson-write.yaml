# Written by: go run ./languages write redisson-write
version: 4.8.0
marks: [✓, ✓, ✓*, ✓, ✓, ✓, ✗, ✗, ✗, ✗, ✗]
