"""pottery's Redlock."""

from pottery import Redlock
from redis import Redis

from adapter import ADDRS, TTL, serve, work

masters = {Redis.from_url(f"redis://{addr}") for addr in ADDRS}


def call(key: str, wait: bool) -> bool:
    lock = Redlock(key=key, masters=masters, auto_release_time=TTL)
    if not lock.acquire(blocking=wait):
        return False
    try:
        work()
    finally:
        lock.release()
    return True


serve(call)
