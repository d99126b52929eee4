import java.time.Duration;
import org.springframework.data.redis.core.StringRedisTemplate;

/** Your lock. It starts as no lock at all. To see what breaks it next, run "locklab check". */
final class MyLock {
  private final StringRedisTemplate redis;
  private final Duration ttl; // how long a dead holder may keep others out

  /** Keep this signature: the checker calls it. */
  MyLock(StringRedisTemplate redis, Duration ttl) {
    this.redis = redis;
    this.ttl = ttl;
  }

  /** Should run the work while holding the key, or return false if someone else holds it. */
  boolean tryDo(String key, Runnable work) {
    work.run();
    return true;
  }

  /** From level 4, tryDo throws this if the key was not yours to the end. */
  static final class LockLostException extends RuntimeException {
    private static final long serialVersionUID = 1;
  }
}
