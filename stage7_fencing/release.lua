-- Runs after grant.lua.
-- Returns 1 if the lock was ours to the end.
local id = ARGV[1]

if redis.call('get', lock) == id then
  -- The key becomes a receipt, so that a resent
  -- release gives the same answer.
  redis.call('rename', lock, receipt)
end
return redis.call('exists', receipt)
