// node-redisson: after an unlock that fails, the watchdog keeps the lock for as long as it runs.
import { Redisson } from "node-redisson";
import { busy, conclude, key, openLink, sleep, url } from "./setup.js";

/** @param {URL} url */
const open = ({ hostname: host, port }) =>
  new Redisson({ redis: { options: { host, port: Number(port) } }, lockWatchdogTimeout: 1000n });
const link = await openLink();
const [a, b] = [open(new URL(link.url)).getLock(key), open(new URL(url)).getLock(key)];

await a.lock();
console.log("A has the lock, with a TTL of 1 s. Redis answers its unlock with an error.");
link.spoil(/unlock_latch/, busy);
await a.unlock().catch((error) => console.log(`A's unlock throws ${error}`));

const held = await Promise.race([b.lock().then(() => true), sleep(5000, false)]);
conclude(!held, "B is still waiting after five TTLs. A renews a lock that it has left.");
