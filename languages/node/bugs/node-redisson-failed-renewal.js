// node-redisson: one renewal that fails ends the renewals, for later locks of that name too.
import { Redisson } from "node-redisson";
import { busy, conclude, key, openLink, sleep, url } from "./setup.js";

/** @param {URL} url */
const open = ({ hostname: host, port }) =>
  new Redisson({ redis: { options: { host, port: Number(port) } }, lockWatchdogTimeout: 1000n });
const link = await openLink();
const [a, b] = [open(new URL(link.url)), open(new URL(url))];

/** Lets A hold the lock for two TTLs, and returns whether B then gets it as well. */
async function overlaps() {
  const [lockA, lockB] = [a.getLock(key), b.getLock(key)];
  await lockA.lock();
  await sleep(2000);
  const held = await lockB.tryLock(0, true);
  console.log(`  B asks while A works. Held: ${held}.`);
  if (held) await lockB.unlock();
  await lockA.unlock().catch((error) => console.log(`  A's unlock throws ${error}`));
  return held;
}

console.log("A takes the lock, with a TTL of 1 s. Redis answers one renewal with an error.");
setTimeout(() => link.spoil(/eval/i, busy), 500);
const first = await overlaps();
console.log("A takes a new lock of the same name. Nothing fails this time.");
const second = await overlaps();
conclude(first && second, "after one error, neither of A's locks was renewed.");
