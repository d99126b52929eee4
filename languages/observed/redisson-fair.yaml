# Written by: go run ./languages write redisson-fair
version: 4.8.0
marks: [✓, ✓, ✓*, ✓, ✓, ✓, ✗, ✗, ✗, ✗, ✓]
