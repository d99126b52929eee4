package examples

import "context"

// example: permits

const permitScript = `
local id, ttl, permits = ARGV[1], ARGV[2], tonumber(ARGV[3])
local time = redis.call('time')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('zremrangebyscore', KEYS[1], '-inf', now) -- expired leases
if redis.call('zcard', KEYS[1]) >= permits then return 0 end
redis.call('zadd', KEYS[1], now + ttl, id) -- this holder's own deadline
redis.call('pexpire', KEYS[1], ttl)
return 1`

// TakePermit reports whether a permit was free. The id is new for every acquire.
func (l Lock) TakePermit(ctx context.Context, key, id string, permits int) (bool, error) {
	return l.rdb.Eval(ctx, permitScript, []string{key}, id, l.ttl.Milliseconds(), permits).Bool()
}

// ReturnPermit removes only this holder, so a second call changes nothing.
func (l Lock) ReturnPermit(ctx context.Context, key, id string) error {
	return l.rdb.ZRem(ctx, key, id).Err()
}

// end of example

// example: read-write

const readWriteScript = `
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
return 1`

// Enter tries once to "read" or to "write". A waiting writer tries again within a second.
func (l Lock) Enter(ctx context.Context, key, id, mode string) (bool, error) {
	keys := []string{"{" + key + "}:readers", key, "{" + key + "}:waiting"}
	return l.rdb.Eval(ctx, readWriteScript, keys, id, l.ttl.Milliseconds(), mode).Bool()
}

// end of example
