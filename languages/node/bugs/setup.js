// What the programs in this folder share: the server's address, a key of their own, and a link
// that can spoil one command. Each is run as `node FILE HOST:PORT`.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { connect, createServer } from "node:net";

export { setTimeout as sleep } from "node:timers/promises";

if (process.argv.length !== 3) {
  console.error(`usage: node ${process.argv[1]} HOST:PORT`);
  process.exit(2);
}
export const url = `redis://${process.argv[2]}`;
export const key = `bug:${randomUUID()}`;
const { hostname, port } = new URL(url);
await once(connect(Number(port), hostname), "connect"); // some clients would try for ever

/**
 * Ends the program, with 0 if the defect showed and 3 if it did not.
 * @param {boolean} shown
 * @param {string} defect
 * @returns {never}
 */
export function conclude(shown, defect) {
  console.log(shown ? `DEFECT: ${defect}` : "The defect did not show.");
  process.exit(shown ? 0 : 3);
}

/** @typedef {import("node:net").Socket} Socket */
/** @typedef {(command: Buffer, client: Socket, server: Socket) => void} Fault */

/** @type {Fault} Answers as Redis does while a slow script runs. */
export const busy = (_, client) => {
  client.write("-BUSY Redis is busy running a script.\r\n");
};

/** @type {(ms: number) => Fault} */
export const lateCommand = (ms) => (command, client, server) => {
  client.pause();
  setTimeout(() => server.write(command, () => client.resume()), ms);
};

/** @type {(ms: number) => Fault} */
export const lateReply = (ms) => (command, _, server) => {
  server.pause().write(command);
  setTimeout(() => server.resume(), ms);
};

/** Opens a way to the server. After spoil, the next command that matches meets the fault. */
export async function openLink() {
  /** @type {{ pattern: RegExp, fault: Fault } | undefined} */
  let next;
  const listener = createServer((client) => {
    const server = connect(Number(port), hostname);
    server.on("data", (reply) => client.write(reply));
    client.on("data", (command) => {
      if (!next?.pattern.test(String(command))) return server.write(command);
      next.fault(command, client, server);
      next = undefined;
    });
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (listener.address());
  return {
    url: `redis://127.0.0.1:${address.port}`,
    /** @type {(pattern: RegExp, fault: Fault) => void} */
    spoil(pattern, fault) {
      next = { pattern, fault };
    },
  };
}
