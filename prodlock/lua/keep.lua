-- Renews the places of the ids from ARGV[2] on. It returns when to call again,
-- in milliseconds, and for each id 1, or 0 if it has no place.
local ttl = ARGV[1]

local usable = queue_is_usable(ttl)
if usable and redis.call('exists', lock) == 0 then hand_off_unless_full() end
local holder, expiry = redis.pcall('get', lock), redis.call('pttl', lock)
if holder and not is_lock(holder, expiry, ttl) then in_the_way(lock) end

local deadline = string.format('%.0f', micros() + ttl * 1000)
local reply, renewed = {next_keep(ttl, expiry)}, {}
for i, place in ipairs(redis.call('hmget', places, unpack(ARGV, 2))) do
  reply[i + 1] = 0
  if usable and place and place ~= gone then
    reply[i + 1] = 1
    table.insert(renewed, ARGV[i + 1])
    table.insert(renewed, deadline .. string.match(place, ' .*'))
  end
end
if #renewed > 0 then
  redis.call('hset', places, unpack(renewed))
  extend_queue(ttl)
end
return reply
