"""python-redis-lock's Lock, with its renewing thread. It counts in whole seconds."""

import math

from redis_lock import Lock

from adapter import TTL, client, serve
from holding import hold


def call(key: str, wait: bool) -> bool:
    return hold(Lock(client, key, expire=math.ceil(TTL), auto_renewal=True), wait)


serve(call)
