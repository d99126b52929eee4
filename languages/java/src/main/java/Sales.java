import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionTemplate;

/** The exercises "ledger" and "lastone" as a Spring service, for the workshop's slides. */
class Sales {
  interface Stock {
    int read(String item);

    void write(String item, int quantity);
  }

  private final RedissonClient redisson;
  private final TransactionTemplate transaction;
  private final Stock stock;

  Sales(RedissonClient redisson, TransactionTemplate transaction, Stock stock) {
    this.redisson = redisson;
    this.transaction = transaction;
    this.stock = stock;
  }

  @Transactional
  public void sell(String item) {
    RLock lock = redisson.getLock("stock:" + item);
    lock.lock();
    try {
      stock.write(item, stock.read(item) - 1);
    } finally {
      lock.unlock();
    }
  }

  public void sellAndCommit(String item) {
    RLock lock = redisson.getLock("stock:" + item);
    lock.lock();
    try {
      transaction.executeWithoutResult(tx -> stock.write(item, stock.read(item) - 1));
    } finally {
      lock.unlock();
    }
  }

  public boolean sellIfAny(String item) {
    int quantity = stock.read(item);
    if (quantity < 1) return false;
    stock.write(item, quantity - 1);
    return true;
  }
}
