"""pottery's Redlock."""

from pottery import Redlock
from redis import Redis

from adapter import ADDRS, TTL, serve
from holding import hold

masters = {Redis.from_url(f"redis://{addr}") for addr in ADDRS}


def call(key: str, wait: bool) -> bool:
    return hold(Redlock(key=key, masters=masters, auto_release_time=TTL), wait)


serve(call)
