import java.time.Duration;
import java.util.List;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;

/** The Java code that the catalogue shows as fixes for locks with several holders. */
record ExampleShared(StringRedisTemplate redis, Duration ttl) {
  // example: permits
  static final RedisScript<Long> PERMIT = RedisScript.of("""
      local id, ttl, permits = ARGV[1], ARGV[2], tonumber(ARGV[3])
      local time = redis.call('time')
      local now = time[1] * 1000 + math.floor(time[2] / 1000)
      redis.call('zremrangebyscore', KEYS[1], '-inf', now) -- expired leases
      if redis.call('zcard', KEYS[1]) >= permits then return 0 end
      redis.call('zadd', KEYS[1], now + ttl, id) -- this holder's own deadline
      redis.call('pexpire', KEYS[1], ttl)
      return 1""", Long.class);

  /** Returns whether a permit was free. The id is new for every acquire. */
  boolean takePermit(String key, String id, int permits) {
    return redis.execute(PERMIT, List.of(key), id, "" + ttl.toMillis(), "" + permits) == 1;
  }

  /** Removes only this holder, so a second call changes nothing. */
  void returnPermit(String key, String id) {
    redis.opsForZSet().remove(key, id);
  }
  // end of example

  // example: read-write
  static final RedisScript<Long> READ_WRITE = RedisScript.of("""
      local readers, writer, waiting = KEYS[1], KEYS[2], KEYS[3]
      local id, ttl, mode = ARGV[1], ARGV[2], ARGV[3]
      local time = redis.call('time')
      local now = time[1] * 1000 + math.floor(time[2] / 1000)
      redis.call('zremrangebyscore', readers, '-inf', now) -- expired leases
      if mode == 'read' then
        if redis.call('exists', writer, waiting) > 0 then return 0 end
        redis.call('zadd', readers, now + ttl, id)
        redis.call('pexpire', readers, ttl)
      elseif redis.call('exists', writer, readers) > 0 then
        redis.call('set', waiting, id, 'px', 1000) -- each try renews this mark
        return 0
      else
        redis.call('set', writer, id, 'px', ttl)
        redis.call('del', waiting)
      end
      return 1""", Long.class);

  /** Tries once to "read" or to "write". A waiting writer tries again within a second. */
  boolean enter(String key, String id, String mode) {
    var keys = List.of("{" + key + "}:readers", key, "{" + key + "}:waiting");
    return redis.execute(READ_WRITE, keys, id, "" + ttl.toMillis(), mode) == 1;
  }
  // end of example
}
