// simple-redis-mutex: refreshTimeout can set the expiry of the next holder's lock.
import { createClient } from "redis";
import { tryLock } from "simple-redis-mutex";
import { conclude, key, lateCommand, openLink, sleep, url } from "./setup.js";

const link = await openLink();
// The prefix keeps the library's global counter of tokens among this program's keys.
/** @type {(url: string) => Promise<any>} */
const open = (url) => createClient({ url, keyPrefix: key }).connect();
const [a, b, c] = [await open(link.url), await open(url), await open(url)];

const [, releaseA] = await tryLock(a, "lock", { timeout: 1000 });
console.log("A takes the lock for 1 s, and refreshes it. The PEXPIRE takes 2 s to arrive.");
link.spoil(/PEXPIRE/, lateCommand(2000));
const refreshing = releaseA.refreshTimeout();
await sleep(1500);
const [heldB] = await tryLock(b, "lock", { timeout: 30_000 });
console.log(`B asks for 30 s, after A's key has expired. Held: ${heldB}.`);
await refreshing;
await sleep(1500);
const [heldC] = await tryLock(c, "lock", { timeout: 1000 });
console.log(`C asks 2 s later. Held: ${heldC}.`);

await c.del("@simple-redis-mutex:fencing-tokens");
conclude(heldB && heldC, "A's refresh cut B's 30 s to 1 s, and C holds the lock together with B.");
