-- release: returns 1 if the lock was ours to the end.
local receipt = KEYS[5]

if redis.call('get', lock) == id then
  -- The key becomes a receipt, and expires when the lock would have. If the
  -- client loses the reply and sends this again, the answer is still 1.
  redis.call('rename', lock, receipt)
  hand_off()
  return 1
end
-- A waiter that gives up leaves the queue.
if redis.call('hdel', places, id) == 1 then redis.call('lrem', queue, 1, id) end
return redis.call('exists', receipt)
