import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { repository } from "../lab.js";
import { firefox, inBrowsers, inChromium, inView, lab, open, sees } from "./browsers.js";

/** @typedef {import("playwright-core").Page} Page */

const exported = join(lab.folder, "slides on a stick", "index.html");
lab.locklab(["export", "slides on a stick"]);

/** @param {Page} page @param {string} route @param {string} [site] */
async function present(page, route, site) {
  await open(page, route, site);
  await page.locator(".reveal.ready").waitFor();
}

/** @param {Page} page @param {string} title @returns {Promise<number>} */
const numberOf = async (page, title) => (await page.locator(".deck .slide h2").allTextContents()).findIndex((t) => t.includes(title)) + 1;

/** @param {Page} page @param {string} title */
async function turnTo(page, title) {
  await present(page, `${page.url().split("#/")[1].replace(/&?(slide|step)=\d+/g, "")}&slide=${await numberOf(page, title)}`, page.url().split("#")[0]);
  await sees(page, ".present h2", title);
}

test("the slide library is the one that package.json names, and an export has its licence", () => {
  const [ours, theirs] = [join(repository, "internal/web/third_party/reveal.js"), join(repository, "e2e/node_modules/reveal.js")];
  for (const name of readdirSync(ours)) {
    assert.ok(readFileSync(join(ours, name)).equals(readFileSync(join(theirs, name === "LICENSE" ? "" : "dist", name))), `copy ${name} again`);
  }
  assert.ok(readFileSync(exported, "utf8").includes(readFileSync(join(ours, "LICENSE"), "utf8")));
});

/** Runs in the page: goes through the deck by its key, and measures each slide once all of it is shown. */
async function measureEverySlide() {
  history.replaceState = () => {}; // browsers limit how often a page may call it
  const slides = [];
  for (const section of document.querySelectorAll(".slides > section")) {
    while (!section.matches(".present") || section.querySelector(".fragment:not(.visible)")) {
      document.dispatchEvent(new KeyboardEvent("keydown", { keyCode: 39 }));
      await Promise.resolve();
    }
    const outside = [...section.querySelectorAll("h2, .words > *, .row, .says, .status")].filter((element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
    });
    const clipped = [...section.querySelectorAll(".slide, .room, .rows, pre, .lock")]
      .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1);
    const sizes = [...section.querySelectorAll(".row, .says, .words > p, td")].map((text) =>
      parseFloat(getComputedStyle(text).fontSize) * Number(/** @type {HTMLElement} */ (text.closest(".room > *")).style.zoom));
    slides.push({ title: section.querySelector("h2")?.textContent, overflows: outside.length + clipped.length > 0, tooSmall: sizes.some((px) => px < 18) });
  }
  Reflect.deleteProperty(history, "replaceState");
  return slides;
}

// The longer plan has every slide of the shorter one.
inBrowsers("no slide overflows at 1280×720, or has small print, in either language", async (page) => {
  const decks = page.context().browser() === firefox ? ["zh java"] : ["en go", "en java", "zh go", "zh java"];
  for (const [lang, code] of decks.map((deck) => deck.split(" "))) {
    await present(page, `slides/180?code=${code}`, `${lab.url}?lang=${lang}`);
    const slides = await page.evaluate(measureEverySlide);
    assert.ok(slides.length > 60);
    assert.deepEqual(slides.filter((slide) => slide.overflows || slide.tooSmall), [], `${lang} ${code}`);
  }
});

inChromium("both plans have their segments in order, with the same times and slides in both languages", async (page) => {
  /** @param {string} lang @param {string} plan */
  async function outline(lang, plan) {
    await open(page, `handout/${plan}?notes=on`, `${lab.url}?lang=${lang}`);
    return page.locator(".slide").evaluateAll((slides) => slides.map((slide) => ({
      start: slide.querySelector(".asides > b")?.textContent.slice(0, 4),
      parts: [".answer", "blockquote", "pre", ".rows li"].map((part) => slide.querySelectorAll(part).length),
    })));
  }
  for (const [plan, end] of [["90", "1:30"], ["180", "3:00"]]) {
    const english = await outline("en", plan);
    const starts = english.flatMap(({ start }) => start ?? []);
    assert.deepEqual(starts, starts.toSorted());
    assert.deepEqual([starts[0], starts.at(-1)], ["0:00", end]);
    assert.match(await page.locator(".handout").innerText(), /Ship none of the stages[^]*prodlock/);
    assert.equal(await page.getByRole("heading", { name: "Redlock", exact: true }).count(), plan === "90" ? 0 : 1);
    assert.deepEqual(await outline("zh", plan), english);
  }
});

inChromium("a question comes before its answer, and a timeline appears step by step", async (page) => {
  await open(page, "");
  await page.getByRole("link", { name: "Slides" }).click();
  await page.getByRole("link", { name: "90 minutes, in Java" }).click();
  await page.locator(".reveal.ready").waitFor();
  await turnTo(page, "When would you kill A");
  const shown = () => page.locator(".present .fragment.visible").allTextContents();
  assert.equal(await page.locator(".present .answer").isVisible(), false);
  await sees(page, ".present .lock", "free");

  await page.keyboard.press("PageDown");
  await sees(page, ".present .lock", "A holds the lock");
  assert.match(String(await shown()), /^0sA: SETNX lock 1111 → 1A$/);
  assert.equal(await page.locator(".present .head small").count(), 0, "A is not dead yet");
  await page.keyboard.press("Space");
  await page.reload();
  await sees(page, ".present .head.A", "dead");
  assert.equal((await shown()).length, 2);

  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await sees(page, ".present .answer", "Between SETNX and EXPIRE");
  await page.goBack();
  await page.goBack();
  await sees(page, "h1", "Slides");
  await page.keyboard.press("ArrowRight");
  assert.match(page.url(), /#\/slides$/, "the deck has let go of the keys");
});

inChromium("stages 1 to 6 and the ledger can be shown in Java or in Go", async (page) => {
  await present(page, "slides/90?code=java");
  /** @param {string} title */
  const code = async (title) => (await page.locator(".slide", { has: page.locator("h2", { hasText: title }) }).locator("pre").allTextContents()).join("");
  const wanted = {
    "Stage 1": [/setIfAbsent/, /"setnx"/], "Stage 2": [/\+ +redis\.expire/, /\+.*l\.rdb\.Expire/], "Stage 3": [/\+.*"1111", ttl/, /\+.*SetNX/],
    "Stage 4": [/randomUUID/, /uuid\.NewString/], "Stage 5": [/finally/, /defer/], "Stage 6": [/new Watchdog/, /Watch\(/],
    "A lock and a transaction": [/@Transactional/, /db\.Transaction/], "one failure at a time": [/init java/, /go install/],
  };
  for (const side of [0, 1]) {
    for (const [title, patterns] of Object.entries(wanted)) {
      assert.match(await code(title), patterns[side]);
      assert.doesNotMatch(await code(title), patterns[1 - side]);
    }
    await page.keyboard.press("c");
    await sees(page, ".tools button", side ? "Show Go" : "Show Java");
  }
});

inBrowsers("from disk, the speaker's window has the notes and timings, and keeps in step", async (page) => {
  const site = `${pathToFileURL(exported).href}?lang=zh`;
  await present(page, "slides/90?code=java", site);
  await turnTo(page, "自己写锁：第 6 关");
  const [notes] = await Promise.all([page.context().waitForEvent("page"), page.keyboard.press("s")]);
  await sees(notes, ".speaker", /0:50–1:00，只做第一步.*给 key 续期.*下一页：阶段 6：看门狗/s);
  assert.doesNotMatch(await page.locator("main").innerText(), /只做第一步|这一关分成几步/);
  await notes.getByRole("button", { name: "从 0:50 开始计时" }).click();
  await sees(notes, ".time", /0:50本环节还剩 10 分钟/);
  await inView(notes, ".speaker h1", ".time", ".asides", ".speaker .lead");

  await page.keyboard.press("ArrowRight");
  await sees(notes, ".speaker h1", "1:00–1:10");
  await notes.keyboard.press("ArrowRight");
  await notes.keyboard.press("ArrowRight");
  await sees(page, ".present li[aria-current]", "SET lock");
  await notes.keyboard.press("c");
  await sees(page, ".tools button", "改看 Java");
  await sees(page, ".present li[aria-current]", "SET lock");

  await page.reload();
  await sees(page, ".present li[aria-current]", "SET lock");
  await notes.keyboard.press("ArrowRight");
  await sees(page, ".present li[aria-current]", "reads stock");
  await page.keyboard.press("ArrowRight");
  await sees(notes, ".present li[aria-current]", "slow");
});

inChromium("the deck prints as a handout, with its answers and whole timelines, and no notes", async (page) => {
  await present(page, "slides/90?code=java");
  const slides = await page.locator(".deck .slide").count();
  const pages = (await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g)?.length ?? 0;
  assert.ok(pages > 4 && pages < slides / 2, `${pages} pages`);

  await page.emulateMedia({ media: "print" });
  assert.equal(await page.locator(".slide:visible").count(), slides);
  const printed = await page.locator("body").innerText();
  assert.match(printed, /Why not a mutex\?\s+The sellers are separate[^]*A deleted B's lock[^]*@Transactional/);
  assert.doesNotMatch(printed, /Remember the count|Show Go/);
});

inChromium("a slide's URL may be wrong", async (page) => {
  await present(page, "slides/90?slide=999&step=-4");
  await sees(page, ".present h2", "The end");
  await open(page, "slides/45");
  await sees(page, "[role=alert]", "no plan “45”");
});
