package bugs;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import net.javacrumbs.shedlock.core.LockConfiguration;
import net.javacrumbs.shedlock.core.LockProvider;
import net.javacrumbs.shedlock.core.SimpleLock;
import net.javacrumbs.shedlock.provider.redis.spring.RedisLockProvider;

/** ShedLock: an unlock that is slow to arrive deletes the next holder's lock. */
final class ShedLockLateUnlock {
  public static void main(String[] args) throws Exception {
    Setup setup = Setup.from(args);
    LockProvider others = new RedisLockProvider.Builder(setup.connect()).build();
    Setup.Fault late =
        client -> {
          Thread.sleep(1500);
          return true;
        };
    LockProvider a = new RedisLockProvider.Builder(setup.connect("DEL|EVAL", late)).build();

    SimpleLock lock = lock(a, 500).orElseThrow();
    System.out.println(
        "A takes the lock for 0.5 s, and unlocks at once. That takes 1.5 s to arrive.");
    var unlocking = Setup.THREADS.submit(lock::unlock);
    Thread.sleep(800);
    boolean heldB = lock(others, 10_000).isPresent();
    System.out.println("B asks for 10 s, after A's key has expired. Held: " + heldB + ".");
    unlocking.get();
    boolean heldC = lock(others, 1000).isPresent();
    System.out.println("C asks, after A's unlock has arrived. Held: " + heldC + ".");
    Setup.conclude(heldB && heldC, "A deleted B's lock, and C holds the lock together with B.");
  }

  static Optional<SimpleLock> lock(LockProvider provider, long millis) {
    return provider.lock(
        new LockConfiguration(Instant.now(), Setup.KEY, Duration.ofMillis(millis), Duration.ZERO));
  }
}
