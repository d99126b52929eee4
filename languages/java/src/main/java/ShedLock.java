import java.time.Duration;
import java.time.Instant;
import net.javacrumbs.shedlock.core.DefaultLockingTaskExecutor;
import net.javacrumbs.shedlock.core.LockConfiguration;
import net.javacrumbs.shedlock.core.LockingTaskExecutor;
import net.javacrumbs.shedlock.provider.redis.spring.RedisLockProvider;
import org.springframework.data.redis.core.StringRedisTemplate;

/** ShedLock's provider for Spring. It skips a task whose lock is busy, and cannot wait. */
record ShedLock(LockingTaskExecutor tasks, Duration ttl) implements Lock {
  static Lock of(StringRedisTemplate redis, Duration ttl, boolean safeUpdate) {
    var provider = new RedisLockProvider.Builder(redis).safeUpdate(safeUpdate).build();
    return new ShedLock(new DefaultLockingTaskExecutor(provider), ttl);
  }

  @Override
  public boolean tryDo(String key, Work work) {
    boolean[] ran = {false};
    Runnable task =
        () -> {
          ran[0] = true;
          work.run(null);
        };
    tasks.executeWithLock(task, new LockConfiguration(Instant.now(), key, ttl, Duration.ZERO));
    return ran[0];
  }

  @Override
  public boolean run(String key, boolean wait, Work work) {
    if (wait) throw new Adapter.Unsupported();
    return tryDo(key, work);
  }
}
