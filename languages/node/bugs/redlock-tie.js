// redlock and its fork: with two servers, one yes and one no make acquire hang.
import { Redis } from "ioredis";
import { conclude, key, sleep, url } from "./setup.js";

/** @param {string} name */
async function show(name) {
  const library = await import(name);
  /** @type {typeof import("@sesamecare-oss/redlock").Redlock} */
  const Redlock = library.Redlock ?? library.default;
  // Two prefixes on one server stand for two servers.
  const servers = [1, 2].map((n) => new Redis(url, { keyPrefix: `${key}:${name}:${n}:` }));
  await servers[1].set("lock", "a rival", "PX", 1000);

  console.log(`${name}: a rival has the key on one of two servers for 1 s. A asks for the lock.`);
  const outcome = await Promise.race([
    new Redlock(servers).acquire(["lock"], 1000).then(
      () => "succeeded",
      () => "failed",
    ),
    sleep(5000, "not returned"), // its ten retries take 3 s at most
  ]);
  console.log(`  After 5 s, A's call has ${outcome}.`);
  return outcome === "not returned";
}

const shown = [await show("redlock"), await show("@sesamecare-oss/redlock")];
conclude(!shown.includes(false), "the vote was tied, and the call neither fails nor tries again.");
