# Written by: go run ./languages write redisson-spin
version: 4.8.0
marks: [✓, ✓, ✓*, ✓, ✓, ✓, ✗, ✗, ✗, ✗, ✗]
