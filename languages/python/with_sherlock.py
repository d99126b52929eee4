"""sherlock's RedisLock. The argument, "None" or a number of seconds, replaces the TTL."""

import ast
import math
import sys

from sherlock import RedisLock

from adapter import TTL, client, serve, work

EXPIRE = ast.literal_eval(sys.argv[1]) if len(sys.argv) > 1 else math.ceil(TTL)


def call(key: str, wait: bool) -> bool:
    lock = RedisLock(key, client=client, expire=EXPIRE, timeout=math.inf)
    if not lock.acquire(blocking=wait):
        return False
    try:
        work()
    finally:
        lock.release()
    return True


serve(call)
