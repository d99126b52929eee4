// redis-lock, on version 4 of node-redis as it requires. It can only wait.
// @ts-expect-error The package has no types.
import redisLock from "redis-lock";
import { createClient } from "redis4";
import { host, port, serve, ttl, work } from "./adapter.js";

const client = createClient({ socket: { host, port } }).on("error", console.error);
const lock = redisLock(await client.connect());

await serve(async (key, wait) => {
  if (!wait) return "unsupported";
  const done = await lock(key, ttl);
  try {
    await work();
  } finally {
    await done();
  }
  return true;
});
