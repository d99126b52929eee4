// The Node code that the catalogue shows as fixes for locks with several holders.

/** @typedef {import("ioredis").Redis} Redis */

// example: permits
const PERMIT = `
local id, ttl, permits = ARGV[1], ARGV[2], tonumber(ARGV[3])
local time = redis.call('time')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('zremrangebyscore', KEYS[1], '-inf', now) -- expired leases
if redis.call('zcard', KEYS[1]) >= permits then return 0 end
redis.call('zadd', KEYS[1], now + ttl, id) -- this holder's own deadline
redis.call('pexpire', KEYS[1], ttl)
return 1`;

/** @type {(redis: Redis, key: string, id: string, ttl: number, permits: number) => Promise<boolean>} */
export async function takePermit(redis, key, id, ttl, permits) {
  return (await redis.eval(PERMIT, 1, key, id, ttl, permits)) === 1; // id is new for every acquire
}

/** @type {(redis: Redis, key: string, id: string) => Promise<void>} */
export async function returnPermit(redis, key, id) {
  await redis.zrem(key, id); // only this holder, so a second call changes nothing
}
// end of example

// example: read-write
const READ_WRITE = `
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
return 1`;

/**
 * Tries once. A waiting writer tries again within a second.
 * @type {(redis: Redis, key: string, id: string, ttl: number, mode: "read" | "write") => Promise<boolean>}
 */
export async function enter(redis, key, id, ttl, mode) {
  const keys = [`{${key}}:readers`, key, `{${key}}:waiting`];
  return (await redis.eval(READ_WRITE, 3, ...keys, id, ttl, mode)) === 1;
}
// end of example
