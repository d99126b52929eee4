// Redlock's `using`. The argument names the package: redlock, or its fork @sesamecare-oss/redlock.
import { Redis } from "ioredis";
import { addrs, say, serve, ttl, work } from "./adapter.js";

const library = await import(process.argv[2]);
/** @type {typeof import("@sesamecare-oss/redlock").Redlock} */
const Redlock = library.Redlock ?? library.default;
const redlock = new Redlock(addrs.map((addr) => new Redis(addr)));

await serve(async (key, wait) => {
  let began = false;
  try {
    await redlock.using([key], ttl, { retryCount: wait ? -1 : 0 }, (signal) => {
      began = true;
      if (signal.aborted) say("lost");
      signal.onabort = () => say("lost");
      return work().finally(() => (signal.onabort = null));
    });
  } catch (error) {
    // The manual says to take a failed acquire as "unavailable", whatever its cause.
    if (began || !(error instanceof library.ExecutionError)) throw error;
  }
  return began;
});
