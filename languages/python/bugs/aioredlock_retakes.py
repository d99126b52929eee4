"""aioredlock: the watchdog takes a lost lock back after a rival has used it, and says nothing."""

import asyncio

from aioredlock import Aioredlock
from common import KEY, URL, conclude
from redis import Redis


async def show() -> bool:
    redis = Redis.from_url(URL)
    a, b = Aioredlock([URL], internal_lock_timeout=2), Aioredlock([URL])

    async with await a.lock(KEY) as lock:
        print("A has the lock, with its watchdog. Redis loses the key, as in a failover.")
        redis.delete(KEY)
        async with await b.lock(KEY):
            print("B takes the lock, does its work, and releases it.")
        await asyncio.sleep(3)
        retaken = redis.get(KEY) == lock.id.encode()
        print(f"3 s later the key is A's again: {retaken}. lock.valid is {lock.valid}.")
        unaware: bool = retaken and lock.valid
    print("A's release succeeds.")

    await a.destroy()
    await b.destroy()
    return unaware


conclude(asyncio.run(show()), "B worked in the middle of A's work, and A has no way to know.")
