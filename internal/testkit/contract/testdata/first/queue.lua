-- What acquire.lua and release.lua both start with.
-- queue lists the waiters' ids in order of arrival.
-- places maps an id to "deadline channel ticket".
local lock, fence, queue, places = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local id = ARGV[1]

-- The clock keeps tokens rising after the counter has expired or been lost.
local function grant(to, ttl)
  local last, time = redis.call('get', fence) or 0, redis.call('time')
  local token = math.max(last + 1, time[1] * 1000000 + time[2])
  redis.call('set', fence, string.format('%.0f', token), 'px', ttl)
  redis.call('set', lock, to, 'px', ttl)
  return token
end

local function micros()
  local time = redis.call('time')
  return time[1] * 1000000 + time[2]
end

local function digits(n) return string.format('%.0f', n) end

-- Gives the free lock to the first live waiter, and returns its id.
-- A place in line is a lease too. The waiter gets only what is left of it,
-- so any number of dead waiters block the lock for one TTL at most.
local function hand_off()
  while true do
    local waiter = redis.call('lpop', queue)
    if not waiter then return false end
    local place = redis.call('hget', places, waiter) or '0 - -'
    redis.call('hdel', places, waiter)
    local deadline, channel, ticket = string.match(place, '(%S+) (%S+) (%S+)')
    local left = math.ceil((deadline - micros()) / 1000)
    if left > 0 then
      local token = grant(waiter, digits(left))
      -- A waiter that is not told finds the lock its own when it next asks.
      redis.pcall('publish', channel, ticket .. ' ' .. digits(token))
      return waiter
    end
  end
end
