-- Returns the fencing token, or 0 if the lock is busy. A caller that gives an
-- address joins the queue, and gets minus the milliseconds until keep.lua is due.
local id, ttl, address, check = ARGV[1], ARGV[2], ARGV[3], ARGV[4]

-- A user that cannot publish would keep every waiter asleep after its release.
local refusal = check and redis.pcall('publish', 'locklab:check', '')
if type(refusal) == 'table' then
  return redis.error_reply('NOPERM the Redis user needs +publish and the channels &locklab:*: ' .. refusal.err)
end

-- This is a late copy, and its call has ended.
if redis.call('exists', receipt) == 1 then return 0 end

-- If the lock has expired, the queue comes first.
local holder = redis.pcall('get', lock) or queue_is_usable(ttl) and hand_off_unless_full()
if not holder then return grant(id, ttl, micros()) end

-- Our own id: the client lost the reply, or the lock was handed to it.
if holder == id then
  redis.call('pexpire', lock, ttl)
  local now = micros()
  return last_token(now) or grant(id, ttl, now)
end

local expiry = redis.call('pttl', lock)
if not is_lock(holder, expiry, ttl) then in_the_way(lock) end
if address == '' then return 0 end

if queue_is_usable(ttl) then
  local place = string.format('%.0f %s', micros() + ttl * 1000, address)
  if redis.call('hset', places, id, place) == 1 then redis.call('rpush', queue, id) end
  extend_queue(ttl)
end
return -next_keep(ttl, expiry)
