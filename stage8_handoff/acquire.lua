-- Returns the fencing token, or 0 if the lock is busy.
local id, ttl = ARGV[1], ARGV[2]
local address = ARGV[3] -- '' unless the caller waits

-- If the lock has expired, the queue comes first.
local holder = redis.call('get', lock) or hand_off()
if not holder then return grant(id, ttl) end

-- Our own id: a reply or a message was lost.
if holder == id then
  redis.call('pexpire', lock, ttl)
  return tonumber(redis.call('get', fence)) or grant(id, ttl)
end
if address == '' then return 0 end

-- A number below 0 means "you are in line".
join(id, ttl, address)
return -ask_again_in(ttl)
