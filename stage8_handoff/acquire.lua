-- Runs after grant.lua and queue.lua.
-- Returns the fencing token, or 0 if the lock is busy.
-- -n means "you are in line; ask again in n ms".
local id, ttl = ARGV[1], ARGV[2]
local address = ARGV[3] -- 'channel attempt', or ''

-- If the lock has expired, the queue comes first.
local holder = redis.call('get', lock) or hand_off()
if not holder then return grant(id, ttl) end

-- Our own id: a lost reply, or a hand-off.
if holder == id then
  -- A hand-off gives less than a full TTL.
  redis.call('pexpire', lock, ttl)
  -- The same token, unless fence is gone.
  return tonumber(redis.call('get', fence)) or grant(id, ttl)
end
if address == '' then return 0 end -- TryDo
join(id, ttl, address)
return -ask_again_in(ttl)
