// node-redisson's lock, with its watchdog.
import { Redisson } from "node-redisson";
import { host, port, serve, ttl, work } from "./adapter.js";

const redisson = new Redisson({
  redis: { options: { host, port } },
  lockWatchdogTimeout: BigInt(ttl),
});

await serve(async (key, wait) => {
  const lock = redisson.getLock(key);
  if (wait) await lock.lock();
  else if (!(await lock.tryLock(0, true))) return false; // true leaves the watchdog on
  try {
    await work();
  } finally {
    await lock.unlock();
  }
  return true;
});
