// The lock that is made of the Node fixes in docs/mistakes.md.
import { Redis } from "ioredis";
import * as example from "../../internal/audit/catalogue/examples/lock.js";
// These two are imported so that they are loaded and type-checked.
import "../../internal/audit/catalogue/examples/shared.js";
import "../../internal/audit/catalogue/examples/usage.js";
import { host, port, say, serve, ttl, work } from "./adapter.js";

const redis = new Redis({ host, port });

/** @param {AbortSignal} signal */
function watchedWork(signal) {
  signal.onabort = () => say("lost");
  return work().finally(() => (signal.onabort = null));
}

await serve(async (key, wait) => {
  if (!wait) return example.tryDo(redis, key, ttl, watchedWork);
  await example.wait(redis, key, ttl, watchedWork, Infinity);
  return true;
});
