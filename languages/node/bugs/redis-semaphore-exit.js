// redis-semaphore: an error during a renewal cannot be caught, and ends the process.
import { Redis } from "ioredis";
import { Mutex } from "redis-semaphore";
import { busy, conclude, key, openLink, sleep } from "./setup.js";

const link = await openLink();
const redis = new Redis(link.url).on("error", (error) => console.log(`The client: ${error}`));
const mutex = new Mutex(redis, key, {
  lockTimeout: 1000,
  onLockLost: (error) => console.log(`onLockLost: ${error}`),
});

// Without this handler, Node would end the process.
process.on("unhandledRejection", (error) =>
  conclude(true, `the error passed both handlers, as an unhandled rejection: ${error}`),
);

await mutex.acquire();
console.log("A holds the lock, with onLockLost and a handler for the client's errors.");
console.log("Redis answers one renewal with an error.");
link.spoil(/eval/i, busy);
await sleep(3000);
conclude(false, "");
