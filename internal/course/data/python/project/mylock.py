"""Your lock. It starts as no lock at all. To see what breaks it next, run "locklab check"."""

import threading
from collections.abc import Callable

from redis import Redis

# The work stops early once the event that it is given is set. You need that at level 6.
Work = Callable[[threading.Event], None]


class LockLost(Exception):
    """From level 4, try_do raises this if the key was not yours to the end."""


class MyLock:
    def __init__(self, redis: Redis, ttl_ms: int) -> None:
        """Keep this signature: the checker calls it."""
        self.redis = redis  # its replies are str, not bytes
        self.ttl_ms = ttl_ms  # how long a dead holder may keep others out

    def try_do(self, key: str, work: Work) -> bool:
        """Should run the work while holding the key, or return False if someone else holds it."""
        work(threading.Event())
        return True
