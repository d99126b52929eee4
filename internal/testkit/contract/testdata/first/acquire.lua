-- acquire: returns the fencing token, or 0 if the lock is busy.
-- A caller that gives an address joins the queue, or keeps its place there,
-- and gets minus the milliseconds after which to ask again.
local ttl, address = ARGV[2], ARGV[3]

-- If the lock has expired, the queue comes first.
local holder = redis.call('get', lock) or hand_off()
if not holder then return grant(id, ttl) end

-- Our own id: the client lost the reply, or the lock was handed to it.
if holder == id then
  redis.call('pexpire', lock, ttl)
  return tonumber(redis.call('get', fence) or grant(id, ttl))
end
if not address then return 0 end

local place = digits(micros() + ttl * 1000) .. ' ' .. address
if redis.call('hset', places, id, place) == 1 then
  redis.call('rpush', queue, id)
end
-- The queue lasts as long as its longest-lived place.
if redis.call('pttl', queue) < tonumber(ttl) then
  redis.call('pexpire', queue, ttl)
  redis.call('pexpire', places, ttl)
end

-- Ask again in time to keep the place, or as soon as the lock can expire.
local wait, expiry = math.ceil(ttl / 3), redis.call('pttl', lock)
if expiry >= 0 and expiry < wait then wait = expiry + 1 end
return -wait
