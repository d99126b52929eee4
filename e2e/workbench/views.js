import assert from "node:assert/strict";
import { test } from "node:test";
import { inBrowsers, inChromium, inView, lab, open, press, sample, sees, survey } from "./browsers.js";

/** @typedef {import("playwright-core").Page} Page */

inBrowsers("step through a run", async (page) => {
  await open(page, "");
  await page.getByLabel("Stage 4 breaks in check-then-delete").click();
  await sees(page, ".question", "Will it survive?");
  await press(page, "ArrowRight", "PageDown", "PageDown", "PageUp");
  await sees(page, "li[aria-current]", "reads stock: 10");
  await sees(page, ".lock", /A holds the lock.*TTL 180s/);
  await sees(page, ".line.here.A", "work(ctx)");

  await press(page, "n");
  await sees(page, "#spoken", /Stage 4: .*reads stock.*Stage 5: .*reads stock/);
  await press(page, "n");
  assert.match(page.url(), /step=2$/);

  await press(page, "End", "ArrowLeft");
  await sees(page, ".line.here.A", "Del(ctx, key)");
  await sees(page, ".line.here.B", "work(ctx)");
  assert.equal(await page.locator(".verdict").count(), 0, "the verdict waits for the end");
  await page.reload();
  await sees(page, "li[aria-current]", "A deleted B's lock");
  await press(page, "ArrowRight", "n");
  await sees(page, ".verdict.bad", "Breaks");
  await sees(page, ".verdict.good", "Survives");
  await sees(page, "#spoken", /Stage 4: Breaks.*Stage 5: Survives/);
});

/** @param {Page} page @returns {Promise<string[]>} */
async function everyCell(page) {
  await open(page, "");
  const cells = await page.locator(".cell").evaluateAll((links) => links.map((a) => a.getAttribute("href") ?? ""));
  assert.ok(cells.length > 88 && cells.includes("#/run/redlock/clock-jump"));
  return cells;
}

test("the command under each cell agrees with it, and other damage is explained", async () => {
  const page = await lab.browser.newPage();
  const cells = sample(await everyCell(page));
  const seen = await survey(
    page,
    cells.map((cell) => `${cell}?step=999`),
    () => ({
      verdict: document.querySelector(".verdict")?.textContent ?? "",
      command: document.querySelector(".replay")?.textContent ?? "",
      red: document.querySelectorAll(".damage:not(.aside)").length,
      others: [...document.querySelectorAll(".aside .says")].map((says) => says.textContent.match(/[a-z-]+/)?.[0]),
    }),
  );
  await page.close();
  for (const { verdict, command, red, others } of seen) {
    const printed = lab.locklab(command.split(" ").slice(1)).replace(/\s+/g, " ");
    const [, mark, outcome, summary] = printed.match(/(✓\*?|✗) (Survives|Breaks|No [^:]*): (.*?\.)( |$)/) ?? [];
    assert.ok(verdict.startsWith(`${mark} ${outcome}. ${summary}`), `${command}: ${verdict}`);
    assert.match(verdict, /asks only about|The question was [a-z-]+ \((?!undefined)/);
    assert.equal(red > 0, outcome === "Breaks", command);
    if (outcome !== "Breaks") for (const other of others) assert.match(verdict, new RegExp(`The ${other} is`), command);
  }
});

inChromium("the marked row decides the verdict, and the marked line sent the command", async (page) => {
  for (const run of ["redlock/failover", "8/long-work", "redlock/node-down", "redlock/minority-cut"]) {
    await open(page, `run/${run}?step=99`);
    assert.match(await page.locator("li[aria-current]").innerText(), /B:\s+gets ErrBusy/, run);
  }

  const runs = ["redlock/late-replies", "prodlock/partition"].flatMap((run) =>
    Array.from({ length: 22 }, (_, i) => `#/run/${run}?step=${i + 1}`),
  );
  const seen = await survey(page, runs, () =>
    ["li[aria-current]", "[aria-pressed=true]", "[data-scroll].line"]
      .map((selector) => document.querySelector(selector)?.textContent)
      .join(" | "),
  );
  for (const [rows, line] of /** @type {RegExp[][]} */ ([
    [/A: .*(held up|hold-up ends|receives OK)/, /SetNX\(/],
    [/R1.*EVAL release/, /releaseScript/],
    [/EVAL (acquire|renew)/, /\| internal\/link\/.*(Process|Pipelined)\(/],
  ])) {
    const marked = seen.filter((text) => rows.test(text));
    assert.ok(marked.length > 0, String(rows));
    for (const text of marked) assert.match(text, line);
  }
});

inChromium("each step of prodlock marks a line of Go for the client that acts", async (page) => {
  await open(page, "");
  const steps = ["check-then-delete", "queue-jump"].flatMap((run) =>
    Array.from({ length: 10 }, (_, i) => `#/run/prodlock/${run}?step=${i + 1}`),
  );
  const seen = await survey(page, steps, () => ({
    step: location.hash,
    acts: document.querySelector("li[aria-current] .unseen")?.textContent[0],
    marked: [...document.querySelectorAll("[data-scroll].line .token")].map((token) => token.textContent),
    file: document.querySelector("[aria-pressed=true]")?.getAttribute("data-file") ?? "",
  }));
  for (const { step, acts, marked, file } of seen) {
    assert.ok(acts ? marked.includes(acts) : marked.length > 0, step);
    assert.match(file, /^prodlock\/.*\.go$/, step);
  }
  await inView(page, "[data-scroll].line");
});

inChromium(
  "the front page says what the site is for, and leads to the bugs, production and the index",
  async (page) => {
    await open(page, "");
    await sees(page, "h1", "Learn Redis distributed locks");
    await inView(page, ".doors a:first-child", ".doors a:last-child", ".cell");
    for (const [door, target] of [
      ["Library bugs", "article a[href*='languages/observed']"],
      ["Production", "article :text('prodlock')"],
      ["The manual", "article a[href*='reference/workbench.md']"],
    ]) {
      await open(page, "");
      await page.locator(".doors a", { hasText: door }).click();
      await page.locator(target).first().waitFor();
    }
    assert.ok((await page.evaluate(() => scrollY)) > 500, "the README opens at its index");
  },
);

inChromium("a diagram shows all the damage of a broken run, and who works during a fault", async (page) => {
  await open(page, "lesson/1");
  await sees(page, "figure .damage:not(.aside)", "lost-update");
  await open(page, "run/redlock/empty-restart?step=10");
  await sees(page, ".head.A", /working.*cut off/);
  await inView(page, ".head.A small:last-child");
});

inChromium("prodlock has its lesson after the side lessons, its runs and its code", async (page) => {
  await open(page, "lesson/rwlock");
  await page.locator(".stages [aria-current] + a").click();
  await sees(page, "article h1", "prodlock: the lock to ship");
  await page.getByRole("link", { name: "The code" }).click();
  await sees(page, ".listing", "package prodlock");
  await open(page, "");
  await page.getByLabel("prodlock survives failover").click();
  await press(page, "End");
  await sees(page, ".verdict.good", "locklab run prodlock failover");
});

inChromium("a key that follows a link at once acts on the view that the link opens", async (page) => {
  await open(page, "");
  await page.getByLabel("prodlock survives failover").evaluate((/** @type {HTMLElement} */ link) => {
    link.click();
    dispatchEvent(new KeyboardEvent("keydown", { key: "End" }));
  });
  await sees(page, ".verdict.good", "locklab run prodlock failover");
});

inBrowsers("what matters is in view on a projector and on a phone", async (page) => {
  await open(page, "run/6/pause?beside=next&step=99");
  await inView(page, ".damage", "li:has-text('write refused')");
  for (const [width, height] of [
    [390, 844],
    [390, 664],
    [844, 390],
    [667, 375],
  ]) {
    await page.setViewportSize({ width, height });
    for (const route of [
      "4/check-then-delete?step=9",
      "8/queue-jump?step=8",
      "7/failover?step=99",
      "redlock/clock-jump?step=6",
    ]) {
      await open(page, `run/${route}`);
      await inView(page, "li[aria-current]", "[data-scroll].line", "[data-keys~=ArrowLeft]", "[data-keys~=ArrowRight]");
    }
  }
});

inBrowsers("turning a phone keeps the current row and line in view", async (page) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open(page, "run/4/check-then-delete?step=10");
  for (const [width, height] of [
    [844, 390],
    [390, 844],
  ]) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    await inView(page, "li[aria-current]", "[data-scroll].line");
  }
});

function overlaps() {
  const texts = [...document.querySelectorAll(".head b, .head small, .matrix :is(b, small, .asks, .cell)")].flatMap(
    (element) => {
      const range = document.createRange();
      range.selectNodeContents(element);
      return [...range.getClientRects()].map((box) => ({ element, box }));
    },
  );
  return texts.flatMap(({ element, box: a }, i) =>
    texts
      .slice(0, i)
      .filter(
        ({ element: other, box: b }) =>
          other.parentElement !== element.parentElement &&
          a.left < b.right - 1 &&
          b.left < a.right - 1 &&
          a.top < b.bottom - 4 &&
          b.top < a.bottom - 4,
      )
      .map((other) => `${location.hash}: ${element.textContent} and ${other.element.textContent}`),
  );
}

inBrowsers("no labels overlap", async (page) => {
  await open(page, "");
  const steps = ["7/queue-jump?beside=next", "redlock/pause?beside=next", "redlock/empty-restart?"].flatMap((run) =>
    [3, 6, 9, 12, 15].map((step) => `#/run/${run}&step=${step}`),
  );
  for (const [width, height] of [
    [1280, 720],
    [844, 390],
    [360, 740],
  ]) {
    await page.setViewportSize({ width, height });
    assert.deepEqual((await survey(page, ["#/", ...steps], overlaps)).flat(), [], `at ${width}`);
  }
});

inBrowsers("the matrix takes arrow keys, and says what each row asks about", async (page) => {
  await open(page, "");
  await sees(page, "tr:has-text('failover') td.asks", "lost-update");
  await page.getByRole("link", { name: "locklab: the front page" }).waitFor();
  assert.equal(await page.locator(".matrix a[tabindex='0']").count(), 1);
  await press(page, "ArrowRight", "ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown", "Enter");
  await sees(page, "h1", "Stage 3 meets delete-after-expiry");
  await page.goBack();
  await sees(page, "h2", "Redis locks");
  await press(page, "ArrowLeft", "ArrowLeft", "Enter");
  await sees(page, "h1", "Stage 2 meets delete-after-expiry");
});

inChromium("Redlock has a lane for each server, a lesson and a diff", async (page) => {
  await open(page, "run/redlock/empty-restart?step=5");
  assert.deepEqual(await page.locator(".head b").allTextContents(), ["A", "R1", "R2", "R3", "Shop", "B"]);
  await sees(page, ".head.R2", "down");
  assert.equal(await page.locator("li:has-text('R1,R2: SET') .arrow").count(), 2);
  await open(page, "run/redlock/failover?step=99");
  await press(page, "n");
  await sees(page, ".world:has(.verdict.bad)", "Stage 6");
  await sees(page, ".world:has(.verdict.good)", "Redlock");
  await page.getByRole("link", { name: "Diff from 6" }).click();
  await sees(page, ".line.added", "q.acquire(ctx)");
  await sees(page, ".flips", "fixes failover");
  await open(page, "lesson/redlock");
  await sees(page, "article h1", "Redlock");
});

inChromium(
  "a short URL has defaults, and a bad one gets an error that stays text",
  async (page) => {
    await open(page, "");
    const titles = await survey(
      page,
      ["#/lesson", "#/diff", "#/run", "#/run/4", "#/code", "#/page", "#/play"],
      () => document.title,
    );
    for (const title of titles) assert.doesNotMatch(title, /undefined|cannot/);

    for (const [route, cause] of [
      ["break/pause/v1.<img src=x>", 'move 1, "<img src=x>": not a move'],
      ["break/pause/v1.A-send", "not possible now"],
      ["break/<b>", "no level “<b>”"],
      ["play/<b>", "no lock “<b>”"],
      ["run/9/pause", "no stage “9”"],
      ["run/1/constructor", "no scenario"],
      ["page/constructor", "no page"],
      ["code?file=constructor", "no file"],
      ["constructor", "no page"],
      ["lesson/%", "no stage “%”"],
      ["run/4/%", "no scenario “%”"],
    ]) {
      await open(page, route);
      await sees(page, "[role=alert]", cause);
      assert.equal(await page.locator("[role=alert] *").count(), 0);
      if (cause.startsWith("no ")) await sees(page, "h1", "Not found");
    }
  },
  /status of 400/,
);
