-- acquire: returns the fencing token, or 0 if the lock is busy.
-- A caller that gives an address joins the queue, or keeps its place there,
-- and gets minus the milliseconds after which to ask again.
local id, ttl, address = ARGV[1], ARGV[2], ARGV[3]

-- If the lock has expired, the queue comes first.
local holder = redis.call('get', lock)
if not holder then
  stop_if_full(lock)
  holder = hand_off()
end
if not holder then return grant(id, ttl, micros()) end

-- Our own id: the client lost the reply, or the lock was handed to it.
if holder == id then
  redis.call('pexpire', lock, ttl)
  return last_token(fence, micros()) or grant(id, ttl, micros())
end
if not address then return 0 end

first_waiter(queue, places) -- fails unless both keys are ours
local place = string.format('%.0f %s', micros() + ttl * 1000, address)
if redis.call('hset', places, id, place) == 1 then
  redis.call('rpush', queue, id)
end
extend_queue(ttl)
return -next_ask(ttl)
