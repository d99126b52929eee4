"""The call for any lock that is used like threading.Lock."""

from typing import Protocol

from adapter import work


class Lock(Protocol):
    def acquire(self, *, blocking: bool) -> bool: ...
    def release(self) -> None: ...


def hold(lock: Lock, wait: bool) -> bool:
    if not lock.acquire(blocking=wait):
        return False
    try:
        work()
    finally:
        lock.release()
    return True
