-- release: returns 1 if the lock was ours to the end.
local id, receipt = ARGV[1], KEYS[5]

local holder = redis.call('get', lock)
if holder == id then
  -- The key becomes a receipt, and expires when the lock would have. If the
  -- client loses the reply and sends this again, the answer is still 1.
  redis.call('rename', lock, receipt)
  pcall(hand_off) -- if it fails, the release still stands
  return 1
end
-- A waiter that gives up leaves the queue.
redis.pcall('hdel', places, id)
redis.pcall('lrem', queue, 1, id)
if not holder then pcall(hand_off) end
return redis.call('exists', receipt)
