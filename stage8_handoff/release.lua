-- Runs after grant.lua.
-- Returns 1 if the lock was ours to the end.
local id = ARGV[1]

if redis.call('get', lock) == id then
  -- The key becomes a receipt, so that a resent
  -- release gives the same answer.
  redis.call('rename', lock, receipt)
else
  leave(id) -- a waiter gives up; see queue.lua
end
if redis.call('exists', lock) == 0 then hand_off() end
return redis.call('exists', receipt)
