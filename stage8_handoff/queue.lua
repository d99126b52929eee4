-- queue is a list of the waiters' ids, in order of arrival.
-- places is a hash from each id to "deadline channel turn".
local queue, places = KEYS[4], KEYS[5]

-- Takes a place in line, or renews it. Like the lock, a place lasts for one TTL.
local function join(id, ttl, address)
  local place = string.format('%.0f %s', micros() + ttl * 1000, address)
  if redis.call('hset', places, id, place) == 1 then redis.call('rpush', queue, id) end
  if redis.call('pttl', queue) < tonumber(ttl) then
    redis.call('pexpire', queue, ttl)
    redis.call('pexpire', places, ttl)
  end
end

local function leave(id)
  redis.call('hdel', places, id)
  redis.call('lrem', queue, 1, id)
end

-- Gives the free lock to the first live waiter, and returns its id. The waiter gets only the
-- time that its place had left, so all the dead waiters together delay the line by one TTL.
local function hand_off()
  while true do
    local waiter = redis.call('lpop', queue)
    if not waiter then return false end
    local place = redis.call('hget', places, waiter) or '0 - -'
    redis.call('hdel', places, waiter)

    local deadline, channel, turn = string.match(place, '(%S+) (%S+) (%S+)')
    local left = math.ceil((deadline - micros()) / 1000)
    if left > 0 then
      local token = grant(waiter, left)
      redis.pcall('publish', channel, string.format('%s %.0f', turn, token))
      return waiter
    end
  end
end

-- In time to keep the place, or as soon as a dead holder's lock can expire. In milliseconds.
local function ask_again_in(ttl)
  local third, expiry = math.ceil(ttl / 3), redis.call('pttl', lock)
  return expiry >= 0 and math.min(expiry + 1, third) or third
end
