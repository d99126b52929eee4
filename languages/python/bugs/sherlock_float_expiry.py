"""sherlock: an expire that is a float throws, and leaves a key that never expires."""

from common import KEY, URL, conclude
from redis import Redis, ResponseError
from sherlock import RedisLock

redis = Redis.from_url(URL)

print("A asks for the lock, with expire=1.5.")
try:
    RedisLock(KEY, client=redis, expire=1.5).acquire()
except ResponseError as error:
    print(f"A's call throws: {error}")

ttl = redis.ttl(KEY)
held = RedisLock(KEY, client=redis, expire=2).acquire(blocking=False)
print(f"The key's TTL is {ttl}. B asks for the lock. Held: {held}.")
redis.delete(KEY)
conclude(ttl == -1 and not held, "nobody holds the lock, and its key would have stayed for ever.")
