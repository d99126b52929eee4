"""The Python code that the catalogue shows as fixes for locks with several holders."""

from redis import Redis

# example: permits
PERMIT = """
local id, ttl, permits = ARGV[1], ARGV[2], tonumber(ARGV[3])
local time = redis.call('time')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('zremrangebyscore', KEYS[1], '-inf', now) -- expired leases
if redis.call('zcard', KEYS[1]) >= permits then return 0 end
redis.call('zadd', KEYS[1], now + ttl, id) -- this holder's own deadline
redis.call('pexpire', KEYS[1], ttl)
return 1"""


def take_permit(redis: Redis, key: str, owner: str, ttl_ms: int, permits: int) -> bool:
    """The owner is a random id, new for every acquire."""
    return bool(redis.eval(PERMIT, 1, key, owner, ttl_ms, permits))


def return_permit(redis: Redis, key: str, owner: str) -> None:
    redis.zrem(key, owner)  # only this holder, so a second call changes nothing


# end of example

# example: read-write
READ_WRITE = """
local readers, writer, waiting = KEYS[1], KEYS[2], KEYS[3]
local id, ttl, mode = ARGV[1], ARGV[2], ARGV[3]
local time = redis.call('time')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('zremrangebyscore', readers, '-inf', now) -- expired leases
if mode == 'read' then
  if redis.call('exists', writer, waiting) > 0 then return 0 end
  redis.call('zadd', readers, now + ttl, id)
  redis.call('pexpire', readers, ttl)
elseif redis.call('exists', writer, readers) > 0 then
  redis.call('set', waiting, id, 'px', 1000) -- each try renews this mark
  return 0
else
  redis.call('set', writer, id, 'px', ttl)
  redis.call('del', waiting)
end
return 1"""


def enter(redis: Redis, key: str, owner: str, ttl_ms: int, mode: str) -> bool:
    """Tries once to "read" or to "write". A waiting writer tries again within a second."""
    keys = ["{" + key + "}:readers", key, "{" + key + "}:waiting"]
    return bool(redis.eval(READ_WRITE, 3, *keys, owner, ttl_ms, mode))


# end of example
