"""redlock-py's Redlock. A lock says how long it is valid, and the work is told at that time."""

import sys
import threading

from redlock import Redlock

from adapter import ADDRS, TTL, say, serve, work

urls = [f"redis://{addr}" for addr in ADDRS]
trying, waiting = Redlock(urls, retry_count=1), Redlock(urls, retry_count=sys.maxsize)


def call(key: str, wait: bool) -> bool:
    manager = waiting if wait else trying
    lock = manager.lock(key, round(TTL * 1000))
    if not lock:
        return False
    alarm = threading.Timer(lock.validity / 1000, say, ["lost"])
    alarm.start()
    try:
        work()
    finally:
        alarm.cancel()
        manager.unlock(lock)
    return True


serve(call)
