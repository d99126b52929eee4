// Runs a test in Chromium and in Firefox, and has the steps that the tests share.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startFirefox, startLab } from "../lab.js";

/** @typedef {import("playwright-core").Page} Page */

export const [lab, firefox] = await Promise.all([startLab(), startFirefox()]);
after(() => Promise.all([firefox.close(), lab.stop()]));

/**
 * Returns a way to run a test in a fresh page of each of the browsers. The test fails on
 * a console error, or a request that leaves this machine.
 * @param {Record<string, import("playwright-core").Browser>} browsers
 * @returns {(name: string, steps: (page: Page) => Promise<void>, expected?: RegExp) => void} expected matches the errors that it provokes
 */
const testIn = (browsers) => (name, steps, expected) => {
  test(name, { concurrency: true }, (t) =>
    Promise.all(
      Object.entries(browsers).map(([brand, browser]) =>
        t.test(brand, async () => {
          const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
          context.setDefaultTimeout(20_000);
          /** @type {string[]} */
          const problems = [];
          context.on("page", (page) => {
            page.on("console", (m) => m.type() === "error" && problems.push(m.text()));
            page.on("pageerror", (error) => problems.push(error.message));
            page.on("request", (r) => /^http(?!:\/\/127\.0\.0\.1:)/.test(r.url()) && problems.push(r.url()));
          });
          await steps(await context.newPage()).finally(() => context.close());
          assert.deepEqual(
            problems.filter((problem) => !expected?.test(problem)),
            [],
          );
        }),
      ),
    ).then(() => {}),
  );
};

/** For what browsers may do differently: layout, history, storage, windows and workers. */
export const inBrowsers = testIn({ Chromium: lab.browser, Firefox: firefox });

/** For the page's own logic, and for what Firefox's driver cannot do, such as a double click. */
export const inChromium = testIn({ Chromium: lab.browser });

/**
 * Returns every fifth item of a long list, or all of them if LOCKLAB_LONG is set.
 * @template T
 * @param {T[]} list
 */
export const sample = (list) => list.filter((_, i) => process.env.LOCKLAB_LONG || i % 5 === 0);

/** @param {Page} page */
export const settled = (page) => page.locator("main[aria-busy=false]").waitFor();

/** @param {Page} page @param {string} route @param {string} [site] */
export async function open(page, route, site = lab.url) {
  await (page.url().startsWith(site) ? page.evaluate(show, `#/${route}`) : page.goto(`${site}#/${route}`));
  await settled(page);
}

/**
 * Runs in the page: shows a URL, and waits for all that it asks.
 * @param {string} hash
 */
export async function show(hash) {
  history.pushState(null, "", hash);
  dispatchEvent(new Event("popstate"));
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const waiting = () =>
    main.ariaBusy === "true" || [...main.querySelectorAll(".score b, .notes")].some((e) => e.textContent.endsWith("…"));
  for (await Promise.resolve(); waiting();) await new Promise((resolve) => setTimeout(resolve));
}

/**
 * Shows each URL in turn, and returns what a function that runs in the page makes of it.
 * @template T
 * @param {Page} page
 * @param {string[]} hashes
 * @param {() => T} look
 * @returns {Promise<T[]>}
 */
export const survey = (page, hashes, look) =>
  page.evaluate(`(async () => {
  const seen = [];
  history.pushState = history.replaceState; // browsers limit how fast a page may add to its history
  for (const hash of ${JSON.stringify(hashes)}) {
    await (${show})(hash);
    seen.push((${look})());
  }
  delete history.pushState;
  return seen;
})()`);

/** @param {Page} page @param {string} selector @param {string | RegExp} text */
export const sees = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();

/** @param {Page} page @param {string[]} keys */
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  await settled(page);
}

/** @param {Page} page @param {string} moves */
export async function click(page, moves) {
  for (const move of moves.split(" ")) {
    await page.locator(`[data-move="${move}"]`).click();
    await settled(page);
  }
}

/** @param {Page} page */
export async function scores(page) {
  await open(page, "break");
  return page.locator(".won").allTextContents();
}

/**
 * Checks that nothing hides the elements, from their first line to their last.
 * @param {Page} page
 * @param {string[]} selectors
 */
export async function inView(page, ...selectors) {
  for (const selector of selectors) {
    const visible = await page
      .locator(selector)
      .first()
      .evaluate((element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        return [top + 4, bottom - 4].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
      });
    assert.ok(visible, `${selector} at ${JSON.stringify(page.viewportSize())} in ${page.url()}`);
  }
}
