-- What acquire.lua would do if nobody holds the lock, nobody waits, and the last
-- token is a recent time. It runs first, since even defining functions takes time.
if not ARGV[4] and redis.call('exists', KEYS[1], KEYS[3], KEYS[4], KEYS[5]) == 0 then
  local time, last = redis.call('time'), redis.pcall('get', KEYS[2])
  local now = time[1] * 1000000 + time[2]
  local age = last and now - (tonumber(last) or 0)
  if not last or age > 0 and age < ARGV[2] * 1000 then
    redis.call('set', KEYS[2], time[1] .. string.sub('00000' .. time[2], -6), 'px', ARGV[2])
    redis.call('set', KEYS[1], ARGV[1], 'px', ARGV[2])
    return now
  end
end
