import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { repository } from "../lab.js";
import { click, firefox, inBrowsers, inChromium, lab, open, press, sample, sees, survey } from "./browsers.js";

const [plain, game] = [join(lab.folder, "plain"), join(lab.folder, "game")];
lab.locklab(["export", plain]);
lab.locklab(["export", "--game", game], repository);
/** @param {string} folder */
const onDisk = (folder) => pathToFileURL(join(folder, "index.html")).href;

// A static host that does not compress. Under /flaky/, a browser's first download
// of the game stops halfway, and waits there until it is cut.
/** @type {Map<string | undefined, () => void>} by user agent */
const cut = new Map();
const host = createServer(({ url = "", headers }, response) => {
  const [path] = url.split("?");
  const name = path.endsWith("/") ? "index.html" : basename(path);
  if (!readdirSync(game).includes(name)) return response.writeHead(404).end();
  const file = readFileSync(join(game, name));
  response.writeHead(200, {
    "content-type": name === "index.html" ? "text/html" : "application/octet-stream",
    "content-length": file.length,
  });
  if (!url.startsWith("/flaky/game") || cut.has(headers["user-agent"])) return response.end(file);
  response.write(file.subarray(0, file.length / 2));
  cut.set(headers["user-agent"], () => response.destroy());
}).listen(0, "127.0.0.1");
await once(host, "listening");
after(() => host.close().closeAllConnections());
const hostURL = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (host.address()).port}`;

test("the plain export is one file, and the one with the game is under 6 MB", () => {
  assert.deepEqual(readdirSync(plain), ["index.html"]);
  const sizes = readdirSync(game).map((name) => statSync(join(game, name)).size);
  assert.equal(sizes.length, 2);
  assert.ok(sizes[0] + sizes[1] < 6e6, String(sizes));
});

test("an export is the same every time", () => {
  lab.locklab(["export", "again"]);
  assert.ok(readFileSync(join(lab.folder, "again", "index.html")).equals(readFileSync(join(plain, "index.html"))));
});

inBrowsers("an export works from disk, and says what the game needs", async (page) => {
  await open(page, "run/4/check-then-delete?step=99", onDisk(plain));
  await sees(page, ".verdict", "Breaks");
  await page.getByRole("link", { name: "Diff to 5" }).click();
  await sees(page, ".flips", "fixes check-then-delete");
  await page.getByRole("link", { name: "Lessons" }).click();
  await sees(page, "figure .damage", "overlap");
  await page.locator(".reading a[href$='faq.md']").click();
  await sees(page, "article", "Redlock");
  await page.getByRole("link", { name: "Break it" }).first().click();
  await sees(page, "main .notice", "locklab serve");

  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await paper();
  await press(page, "t");
  assert.notEqual(await paper(), light);

  await open(page, "break/pause", onDisk(game));
  await sees(page, "[role=alert]", /opened from disk.*web server/);
});

inBrowsers(
  "the game loads only when it is opened, with progress, and again after a failure",
  async (page) => {
    await open(page, "break", `${hostURL}/flaky/`);
    const browser = await page.evaluate(() => navigator.userAgent);
    assert.equal(cut.has(browser), false);

    await page.getByText("The key that stays").click();
    await sees(page, "#banner", "Loading the game");
    await page.locator("#banner progress:not([value='0'])").waitFor();
    cut.get(browser)?.();
    await sees(page, "[role=alert]", "could not be loaded");
    await page.getByRole("button", { name: "Try again" }).click();
    await click(page, "A-try A-send A-crash end");
    await sees(page, ".verdict", "you broke it in 4 moves");
  },
  /Failed to load resource|Error in input stream/,
);

inChromium("the game of an export speaks Chinese too", async (page) => {
  await open(page, "break/crash-holding", `${hostURL}/?lang=zh`);
  await click(page, "A-try A-send A-crash end");
  await sees(page, ".verdict", "A 的 key 没有 TTL");
});

inChromium("a search that takes too long says so, and the game goes on", async (page) => {
  await open(page, "break/pause/v1.A-try.B-try", `${hostURL}/`);
  await page.evaluate(() => {
    const real = setTimeout;
    Object.assign(window, {
      setTimeout: (/** @type {() => void} */ act, ms = 0) => real(act, ms >= 30_000 ? 0 : ms),
      real,
    });
  });
  await press(page, "s");
  await sees(page, "#banner", "The search for a win took too long. You can play on.");
  await page.evaluate("setTimeout = real; 0");
  await click(page, "A-send");
  await sees(page, ".lock", "A holds the lock");
});

const look = () => `${location.hash}\n${document.querySelector("main")?.textContent}`;

/** @type {Promise<{ routes: string[], served: string[] }> | undefined} */
let fromTheServer;

/** @param {import("playwright-core").Page} page */
async function askTheServer(page) {
  await open(page, "break");
  const all = await page.locator("a.card").evaluateAll((cards) => cards.map((a) => a.getAttribute("href") ?? ""));
  assert.ok(all.length >= 22);
  const levels = sample(all);
  const plans = await survey(
    page,
    levels.map((level) => `${level}/v1?help=show`),
    () => location.hash.match(/then=([^&]*)/)?.[1],
  );
  const routes = levels.flatMap((level, i) => [
    `${level}/v1?help=show`,
    `${level}/v1.${plans[i]}?beside=next`,
    `${level}/v1.A-try.B-try.B-send?help=show`,
  ]);
  routes.push(
    "#/play/8/v1.A-wait.A-send.B-skew.B-wait.B-send.B-send.A-crash.end",
    "#/play/redlock/v1.down-r1.A-try.A-lost-reply2",
    "#/break/pause/v1.A-send",
  );
  return { routes, served: await survey(page, routes, look) };
}

inBrowsers(
  "every level, hint, rematch and shared URL is the same with no server",
  async (page) => {
    const { routes, served } = await (fromTheServer ??= askTheServer(page));
    const stride = page.context().browser() === firefox ? 7 : 1; // it runs the same module, so a few will do
    /** @param {string[]} list */
    const some = (list) => list.filter((_, i) => i % stride === 0);
    await open(page, "break", `${hostURL}/a/sub/path/`);
    assert.deepEqual(await survey(page, some(routes), look), some(served));
  },
  /status of 400/,
);
