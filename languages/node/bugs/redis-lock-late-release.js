// redis-lock: a release that is slow to arrive deletes the next holder's lock.
// @ts-expect-error The package has no types.
import redisLock from "redis-lock";
import { createClient } from "redis4";
import { conclude, key, lateCommand, openLink, sleep, url } from "./setup.js";

const link = await openLink();
/** @param {string} url */
const locker = async (url) => redisLock(await createClient({ url }).connect());
const [a, b, c] = [await locker(link.url), await locker(url), await locker(url)];

const doneA = await a(key, 1000);
console.log("A takes the lock for 1 s, and releases it at once. The release takes 2 s to arrive.");
link.spoil(/DEL/, lateCommand(2000));
const releasing = doneA();

await b(key, 10_000);
console.log("A's key expires, and B takes the lock for 10 s.");
await releasing;
const entered = await Promise.race([c(key, 1000).then(() => true), sleep(1000, false)]);
conclude(entered, "A's release deleted B's lock, and C holds the lock together with B.");
