# Written by: go run ./languages write redisson-lease
version: 4.8.0
marks: [✓, ✓, ✓, ✓, ✓, ✗, ✗, ✗, ✗, ✗, ✗]
