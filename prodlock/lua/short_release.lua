-- The lock is ours, or was: a receipt gives a resent release the same answer.
if redis.call('get', KEYS[1]) ~= ARGV[1] then return redis.call('exists', KEYS[5]) end
redis.call('del', KEYS[1]) -- first, so that a full server allows the next write
redis.call('set', KEYS[5], '1', 'px', ARGV[2])
if redis.call('exists', KEYS[3]) == 0 then return 1 end
