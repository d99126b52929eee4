-- queue is a list of the waiters' ids, in order of arrival.
-- places is a hash from each id to "deadline channel attempt": when its place
-- expires, where the waiter listens, and the number of its latest request.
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

-- Gives the free lock to the first waiter whose place has not expired, and returns its id.
-- That waiter may have died, so it gets only the time that its place had left.
local function hand_off()
  while true do
    local waiter = redis.call('lpop', queue)
    if not waiter then return false end
    local place = redis.call('hget', places, waiter) or '0 - -' -- no place counts as expired
    redis.call('hdel', places, waiter)

    local deadline, channel, attempt = string.match(place, '(%S+) (%S+) (%S+)')
    local left = math.ceil((deadline - micros()) / 1000)
    if left > 0 then
      local token = grant(waiter, left)
      -- pcall: if the message cannot be sent, the grant still stands.
      redis.pcall('publish', channel, string.format('%s %.0f', attempt, token))
      return waiter
    end
  end
end

-- Returns the milliseconds to sleep: a third of the TTL, or less if the lock expires sooner.
local function ask_again_in(ttl)
  local third, expiry = math.ceil(ttl / 3), redis.call('pttl', lock)
  if expiry >= 0 and expiry < third then return expiry + 1 end
  return third
end
