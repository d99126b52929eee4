"""python-redis-lock: one renewal that gets an error ends the renewing thread."""

import threading
import time

from common import KEY, URL, Link, conclude
from redis import Redis
from redis_lock import Lock

threading.excepthook = lambda death: print(f"A's renewing thread ends with: {death.exc_value}")
a = Lock(Redis.from_url(Link(refused=b"EVALSHA").url), KEY, expire=3, auto_renewal=True)
b = Lock(Redis.from_url(URL), KEY, expire=3)

a.acquire()
print("A has the lock, with a TTL of 3 s. Redis answers one renewal with an error, with 1 s left.")
time.sleep(3.5)
held = b.acquire(blocking=False)
print(f"B asks while A works. Held: {held}.")
conclude(held, "A never tried to renew again, and B holds the lock together with A.")
