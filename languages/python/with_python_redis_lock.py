"""python-redis-lock's Lock, with its renewing thread. It counts in whole seconds."""

import math

from redis_lock import Lock

from adapter import TTL, client, serve, work


def call(key: str, wait: bool) -> bool:
    lock = Lock(client, key, expire=math.ceil(TTL), auto_renewal=True)
    if not lock.acquire(blocking=wait):
        return False
    try:
        work()
    finally:
        lock.release()
    return True


serve(call)
