// simple-redis-mutex, with its fencing token. With the argument "refresh", the work keeps its lock
// by calling refreshTimeout.
import { createClient } from "redis";
import { lock, tryLock } from "simple-redis-mutex";
import { host, port, serve, ttl, work } from "./adapter.js";

/** @type {any} The library's types are those of node-redis 5. */
const redis = await createClient({ socket: { host, port } }).on("error", console.error).connect();
const options = { timeout: ttl, pollingInterval: ttl / 3 }; // as 30 s is to 10 s in its defaults

await serve(async (key, wait) => {
  const [held, release] = wait
    ? [true, await lock(redis, key, options)]
    : await tryLock(redis, key, options);
  if (!held) return false;
  const refresh = () => release.refreshTimeout().catch(console.error);
  const timer = process.argv[2] === "refresh" ? setInterval(refresh, ttl / 3) : undefined;
  try {
    await work(release.fencingToken);
  } finally {
    clearInterval(timer);
    await release();
  }
  return true;
});
