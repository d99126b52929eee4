// redlock: the time spent waiting is taken off the lease, so a waiter is granted and then aborted.
import { Redis } from "ioredis";
// @ts-expect-error The package does not export its types.
import Redlock from "redlock";
import { conclude, key, sleep, url } from "./setup.js";

const [a, b] = [new Redlock([new Redis(url)]), new Redlock([new Redis(url)])];

console.log("A holds the lock for 1.5 s. B waits, and wants it for 1 s.");
await a.acquire([key], 1500);
await b.using([key], 1000, { retryCount: 30 }, async (/** @type {AbortSignal} */ signal) => {
  await sleep(100);
  const left = await new Redis(url).pttl(key);
  console.log(`B has worked for 100 ms. Its key has ${left} ms left. Aborted: ${signal.aborted}.`);
  conclude(signal.aborted && left > 0, "nothing failed, but B is told that its new lock is gone.");
});
