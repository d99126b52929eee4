// @sesamecare-oss/redlock: after a wait with no limit, a lost lock is never reported.
import { Redlock } from "@sesamecare-oss/redlock";
import { Redis } from "ioredis";
import { conclude, key, sleep, url } from "./setup.js";

const redis = new Redis(url);
const [a, b] = [new Redlock([new Redis(url)]), new Redlock([redis])];

let aborted = false;
const call = a.using([key], 1000, { retryCount: -1 }, async (signal) => {
  console.log("A has the lock for 1 s at a time, from a call with retryCount: -1.");
  await redis.del(key);
  await b.acquire([key], 10_000);
  console.log("Redis loses the key, as in a failover. B takes the lock for 10 s.");
  await sleep(5000);
  aborted = signal.aborted;
  console.log(`A's work ends 5 s later. signal.aborted is ${aborted}.`);
});

const returned = await Promise.race([call.catch(String).then(() => true), sleep(9000, false)]);
conclude(!aborted && !returned, "A was never told, and its call to using() does not return.");
