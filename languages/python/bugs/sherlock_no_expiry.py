"""sherlock: a lock with expire=None keeps nobody out."""

from common import KEY, URL, conclude
from redis import Redis
from sherlock import RedisLock

a = RedisLock(KEY, client=Redis.from_url(URL), expire=None)
b = RedisLock(KEY, client=Redis.from_url(URL), expire=None)

held_a = a.acquire(blocking=False)
print(f"A asks for a lock that should never expire. Held: {held_a}.")
held_b = b.acquire(blocking=False)
print(f"B asks for the same lock. Held: {held_b}.")
conclude(held_a and held_b, "both hold the lock. Its key was deleted as soon as it was set.")
