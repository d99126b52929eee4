# Written by: go run ./languages write redisson-fenced
version: 4.8.0
marks: [✓, ✓, ✓*, ✓, ✓, ✓, ✗, ✓, ✓, ✗, ✗]
