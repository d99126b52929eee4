"""sherlock's RedisLock. The argument, "None" or a number of seconds, replaces the TTL."""

import ast
import math
import sys

from sherlock import RedisLock

from adapter import TTL, client, serve
from holding import hold

EXPIRE = ast.literal_eval(sys.argv[1]) if len(sys.argv) > 1 else math.ceil(TTL)


def call(key: str, wait: bool) -> bool:
    return hold(RedisLock(key, client=client, expire=EXPIRE, timeout=math.inf), wait)


serve(call)
