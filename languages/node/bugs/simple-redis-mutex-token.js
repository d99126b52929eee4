// simple-redis-mutex: a holder whose lock has expired gets the higher fencing token.
import { createClient } from "redis";
import { tryLock } from "simple-redis-mutex";
import { conclude, key, lateCommand, openLink, sleep, url } from "./setup.js";

const link = await openLink();
// The prefix keeps the library's global counter of tokens among this program's keys.
/** @type {(url: string) => Promise<any>} */
const open = (url) => createClient({ url, keyPrefix: key }).connect();
const [a, b] = [await open(link.url), await open(url)];

console.log("A takes the lock for 1 s. Its request for a token takes 2 s to arrive.");
link.spoil(/INCR/, lateCommand(2000));
const first = tryLock(a, "lock", { timeout: 1000 });
await sleep(1500);
const [heldB, releaseB] = await tryLock(b, "lock");
console.log(`B asks after A's key has expired. Held: ${heldB}, token ${releaseB.fencingToken}.`);
const [heldA, releaseA] = await first;
console.log(`A's call returns. Held: ${heldA}, token ${releaseA.fencingToken}.`);

await releaseB();
await b.del("@simple-redis-mutex:fencing-tokens");
conclude(
  heldA && heldB && releaseA.fencingToken > releaseB.fencingToken,
  "A's lock is gone, but A has the higher token. A store will accept A and refuse B.",
);
