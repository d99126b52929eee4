// simple-redis-mutex: an error during lock() cannot be caught, and ends the process.
import { createClient } from "redis";
import { lock } from "simple-redis-mutex";
import { busy, conclude, key, openLink } from "./setup.js";

const link = await openLink();
/** @type {any} The prefix keeps the library's counter of tokens among this program's keys. */
const redis = await createClient({ url: link.url, keyPrefix: key }).connect();

// Without this handler, Node would end the process.
process.on("unhandledRejection", (error) =>
  conclude(true, `the error passed the caller's catch, as an unhandled rejection: ${error}`),
);

console.log("A calls lock() inside try and catch. Redis answers its SET with an error.");
link.spoil(/\nSET\r/, busy);
try {
  await lock(redis, "lock", { timeout: 1000 });
} catch (error) {
  console.log(`A catches ${error}`);
}
conclude(false, "");
