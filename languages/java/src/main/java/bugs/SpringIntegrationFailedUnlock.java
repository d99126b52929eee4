package bugs;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.time.Duration;
import org.springframework.dao.DataAccessException;
import org.springframework.integration.redis.util.RedisLockRegistry;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/**
 * Spring Integration: after an unlock that fails, the lock is renewed for as long as its JVM runs.
 */
final class SpringIntegrationFailedUnlock {
  /** An unlock is a DELEX, or on an older server a script that is sent as five words. */
  static final String UNLOCK = "DELEX|^\\*5\r\n\\$7\r\nEVALSHA";

  public static void main(String[] args) throws Exception {
    Setup setup = Setup.from(args);
    var b = new RedisLockRegistry(setup.connect(), Setup.KEY, Duration.ofSeconds(1));
    Setup.Fault busy =
        client -> {
          client.getOutputStream().write("-BUSY Redis is busy running a script.\r\n".getBytes());
          return false;
        };
    var a = new RedisLockRegistry(setup.connect(UNLOCK, busy), Setup.KEY, Duration.ofSeconds(1));
    var scheduler = new ThreadPoolTaskScheduler();
    scheduler.initialize();
    a.setRenewalTaskScheduler(scheduler);

    var lock = a.obtain("lock");
    lock.lock();
    System.out.println(
        "A has the lock, with a TTL of 1 s. Redis answers its unlock with an error.");
    try {
      lock.unlock();
    } catch (DataAccessException e) {
      System.out.println("A's unlock throws: " + e.getMostSpecificCause().getMessage());
    }
    try {
      lock.unlock();
    } catch (IllegalStateException e) {
      System.out.println("A tries to unlock again. That throws: " + e.getMessage());
    }

    boolean held = b.obtain("lock").tryLock(5, SECONDS);
    System.out.println("B waits for five TTLs. Held: " + held + ".");
    Setup.conclude(!held, "A goes on renewing a lock that it has left.");
  }
}
