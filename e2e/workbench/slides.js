import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { extractText } from "unpdf";
import { repository } from "../lab.js";
import { firefox, inBrowsers, inChromium, inView, lab, open, sample, sees } from "./browsers.js";

/** @typedef {import("playwright-core").Page} Page */

const exported = join(lab.folder, "slides on a stick", "index.html");
lab.locklab(["export", "slides on a stick"]);

/** @param {Page} page @param {string} route @param {string} [site] */
async function present(page, route, site) {
  await open(page, route, site);
  await page.locator(".reveal.ready").waitFor();
}

/** @param {Page} page @param {string} title @returns {Promise<number>} */
const numberOf = async (page, title) =>
  (await page.locator(".deck .slide h2").allTextContents()).findIndex((t) => t.includes(title)) + 1;

/** @param {Page} page @param {string} title */
async function turnTo(page, title) {
  await present(
    page,
    `${page
      .url()
      .split("#/")[1]
      .replace(/&?(slide|step)=\d+/g, "")}&slide=${await numberOf(page, title)}`,
    page.url().split("#")[0],
  );
  await sees(page, ".present h2", title);
}

test("the slide library is the one that package.json names, and an export has its licence", () => {
  const [ours, theirs] = [
    join(repository, "internal/web/third_party/reveal.js"),
    join(repository, "e2e/node_modules/reveal.js"),
  ];
  for (const name of readdirSync(ours)) {
    assert.ok(
      readFileSync(join(ours, name)).equals(readFileSync(join(theirs, name === "LICENSE" ? "" : "dist", name))),
      `copy ${name} again`,
    );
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
    const parts = section.querySelectorAll("h2, .words > *, .row, li[aria-current], .status, .stations li, footer > *");
    const outside = [...parts].filter((element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
    });
    const clipped = [...section.querySelectorAll(".slide, .room, pre, .lock")].filter(
      (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1,
    );
    const sizes = [...section.querySelectorAll(".row, .says, .words > p, td")].map((text) => {
      const { zoom } = /** @type {HTMLElement} */ (text.closest(".room > *")).style;
      return parseFloat(getComputedStyle(text).fontSize) * Number(zoom);
    });
    const heading = section.getElementsByTagName("h2")[0];
    const { left, top } = heading.getBoundingClientRect();
    slides.push({
      title: heading.textContent,
      heading: `${getComputedStyle(heading).fontSize} at ${Math.round(left)}, ${Math.round(top)}`,
      overflows: outside.length + clipped.length > 0,
      tooSmall: sizes.some((px) => px < 18),
    });
  }
  Reflect.deleteProperty(history, "replaceState");
  return slides;
}

// The longer plan has every slide of the shorter one.
inBrowsers("no slide overflows or has small print, and headings keep their size and place", async (page) => {
  const decks = page.context().browser() === firefox ? ["zh java"] : sample(["en go", "en java", "zh go"]);
  for (const [lang, code] of decks.map((deck) => deck.split(" "))) {
    await present(page, `slides/180?code=${code}`, `${lab.url}?lang=${lang}`);
    const slides = await page.evaluate(measureEverySlide);
    assert.ok(slides.length > 60);
    const faulty = slides.filter((slide) => slide.overflows || slide.tooSmall);
    assert.deepEqual(faulty, [], `${lang} ${code}`);
    assert.equal(new Set(slides.slice(1).map((slide) => slide.heading)).size, 1, "all but the title's");
  }
});

/** Runs in the page: names what each slide of a handout lacks. */
function lacks() {
  return [...document.querySelectorAll(".slide")].flatMap((slide, i) => {
    const has = (/** @type {string} */ selector) => !!slide.querySelector(selector);
    const hasCode = has(".words pre:not([data-info^=sh])");
    const needs = {
      notes: (slide.querySelector("blockquote")?.textContent.length ?? 0) > 60,
      "its number": !!slide.querySelector(".slide-count")?.textContent.startsWith(`${i + 1} / `),
      "a marked line": !hasCode || has(".marked"),
      "syntax colour": !hasCode || has(".row span"),
      "the code of its stage": !slide.matches(".asking") || !has(".badge") || has("pre"),
      "its time": !slide.matches(".exercise") || Number(slide.querySelector(".allowed b")?.textContent) > 0,
      "English only": !/\p{Script=Han}/u.test(slide.textContent),
    };
    const title = slide.querySelector("h2")?.textContent;
    return Object.entries(needs).flatMap(([need, met]) => (met ? [] : [`${title}: ${need}`]));
  });
}

inChromium("every slide has its notes, its number, and code that points to a line", async (page) => {
  for (const code of ["go", "java"]) {
    await open(page, `handout/180?code=${code}&notes=on`);
    assert.deepEqual(await page.evaluate(lacks), [], code);
  }
  await sees(page, ".slide:has-text('levels 1 to 3') .allowed", "12minutes");
});

inChromium(
  "both plans have their segments in order, with the same times and slides in both languages",
  async (page) => {
    /** @param {string} lang @param {string} plan */
    async function outline(lang, plan) {
      await open(page, `handout/${plan}?notes=on`, `${lab.url}?lang=${lang}`);
      return page.locator(".slide").evaluateAll((slides) =>
        slides.map((slide) => ({
          start: slide.querySelector(".asides > b")?.textContent.slice(0, 4),
          parts: [".answer", "blockquote", "pre", ".rows li", ".marked", ".badge", ".allowed", "[aria-current]"].map(
            (part) => slide.querySelectorAll(part).length,
          ),
        })),
      );
    }
    for (const [plan, end] of [
      ["90", "1:30"],
      ["180", "3:00"],
    ]) {
      const english = await outline("en", plan);
      const starts = english.flatMap(({ start }) => start ?? []);
      assert.deepEqual(starts, starts.toSorted());
      assert.deepEqual([starts[0], starts.at(-1)], ["0:00", end]);
      assert.match(await page.locator(".handout").innerText(), /Ship none of the stages[^]*prodlock/);
      assert.equal(await page.getByRole("heading", { name: "Redlock", exact: true }).count(), plan === "90" ? 0 : 1);
      assert.deepEqual(await outline("zh", plan), english);
    }
  },
);

inChromium("a question comes before its answer, and a timeline appears step by step", async (page) => {
  await open(page, "");
  await page.getByRole("link", { name: "Slides", exact: true }).click();
  await page.getByRole("link", { name: "90 minutes, in Java" }).click();
  await page.locator(".reveal.ready").waitFor();
  await turnTo(page, "When would you kill A");
  const shown = () => page.locator(".present .fragment.visible").allTextContents();
  assert.equal(await page.locator(".present .answer").isVisible(), false);
  await sees(page, ".present .badge", "Stage 2");
  await sees(page, ".present .track [aria-current]", "EXPIRE");
  await sees(page, ".present .marked", "redis.expire");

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
  const code = async (title) =>
    (
      await page
        .locator(".slide", { has: page.locator("h2", { hasText: title }) })
        .locator("pre")
        .allTextContents()
    ).join("");
  const wanted = {
    "Stage 1": [/setIfAbsent/, /"setnx"/],
    "Stage 2": [/\+ +redis\.expire/, /\+.*l\.rdb\.Expire/],
    "Stage 3": [/\+.*"1111", ttl/, /\+.*SetNX/],
    "Stage 4": [/randomUUID/, /uuid\.NewString/],
    "Stage 5": [/finally/, /defer/],
    "Stage 6": [/new Watchdog/, /Watch\(/],
    "A lock and a transaction": [/@Transactional/, /db\.Transaction/],
    "Before we start": [/init java/, /go install/],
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

/** @param {Page} page the projector's @param {string[]} keys to press while the window opens */
async function openNotes(page, ...keys) {
  const opened = page.context().waitForEvent("page");
  for (const key of ["s", ...keys]) await page.keyboard.press(key);
  return opened;
}

/** @param {Page} page @param {number} number */
const isOn = (page, number) => sees(page, ".present .slide-count", new RegExp(`^${number} /`));

inBrowsers("the two windows keep one state, in full screen, when black, and when the notes reopen", async (page) => {
  await present(page, "slides/90");
  let notes = await openNotes(page, "ArrowRight");
  for (const window of [notes, page]) await isOn(window, 2);
  await notes.keyboard.press("r");
  await sees(notes, ".time", /0:0\d[78] min left/);

  await page.bringToFront();
  await page.keyboard.press("f");
  await page.waitForFunction(() => document.fullscreenElement);
  await page.keyboard.press("c");
  for (const window of [notes, page]) await sees(window, ".deck:has(.ready) .tools", "Show Go");
  assert.ok(await page.evaluate(() => document.fullscreenElement?.contains(document.querySelector(".deck"))));

  await notes.keyboard.press("b");
  await page.locator(".reveal.paused").waitFor();
  await page.keyboard.press("b");
  await notes.locator(".reveal:not(.paused)").waitFor();

  // The projector's process learns of the closing a moment after the driver does.
  await page.evaluate(() => void Reflect.set(window, "notes", window.open("", "locklab-notes")));
  await notes.close();
  await page.waitForFunction(() => Reflect.get(window, "notes").closed);
  await page.keyboard.press("ArrowRight");
  notes = await openNotes(page);
  await isOn(notes, 3);
  await sees(notes, ".time", /0:0\d[5-8] min left/);
});

inChromium("the overview and the jump box give away no answer", async (page) => {
  await present(page, "slides/90?code=java");
  await turnTo(page, "Why not a mutex");
  const number = await numberOf(page, "Why not a mutex");
  for (const key of ["o", "ArrowRight", "ArrowRight", "ArrowLeft", "ArrowLeft"]) await page.keyboard.press(key);
  await page.locator(".overview .answer:visible").first().waitFor({ state: "detached" });
  await page.keyboard.press("Enter");
  await isOn(page, number);
  assert.equal(await page.locator(".present .visible").count(), 0);

  /** @param {string} text */
  async function jump(text) {
    await page.keyboard.press("g");
    await page.locator(".jump-to-slide-input").pressSequentially(text);
    await page.keyboard.press("Enter");
  }
  await page.keyboard.press("End");
  await jump(String(number));
  await isOn(page, number);
  assert.equal(await page.locator(".present .visible").count(), 0);
  await jump("crash");
  await sees(page, ".present .words", "a crash");
  assert.match(page.url(), /code=java/, "the letters were text, and not shortcuts");
  assert.equal(page.context().pages().length, 1);
});

inChromium("each click on the deck's arrow is a step, and the slide's number is no link", async (page) => {
  await present(page, "slides/90?code=go");
  await turnTo(page, "With no lock");
  await page.locator(".navigate-right").click({ clickCount: 6 });
  await page.waitForURL(/step=6$/);
  await page.locator(".present .slide-count").click();
  await sees(page, ".present h2", "With no lock");
  assert.match(page.url(), /step=6$/);
});

inBrowsers("from disk, the speaker's window has the notes and timings, and keeps in step", async (page) => {
  const site = `${pathToFileURL(exported).href}?lang=zh`;
  await present(page, "slides/90?code=java", site);
  await turnTo(page, "自己写锁：第 6 关");
  const notes = await openNotes(page);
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
  await sees(page, ".present li[aria-current]", "读库存");
  await page.keyboard.press("ArrowRight");
  await sees(notes, ".present li[aria-current]", "业务执行得慢");
});

inBrowsers(
  "the deck prints as a numbered handout, with its answers and whole timelines, and no notes",
  async (page) => {
    await present(page, "slides/90?code=java");
    const slides = await page.locator(".deck .slide").count();
    // Firefox's driver takes a number of inches for a number of centimetres.
    const a4 = page.context().browser() === firefox ? { width: "21in", height: "29.7in" } : { format: "A4" };
    const data = new Uint8Array(await page.pdf(a4));
    const { text, totalPages } = await extractText(data, { mergePages: true });
    const printed = text.replace(/\s+/g, " ");
    assert.ok(totalPages > 4 && totalPages < slides / 2, `${totalPages} pages`);
    assert.match(printed, /Why not a mutex\?.*The sellers are separate.*A deleted B's lock.*@Transactional/);
    for (let number = 1; number <= slides; number++) assert.ok(printed.includes(`${number} / ${slides}`), `${number}`);
    assert.doesNotMatch(printed, /Remember the count|Show Go/);
  },
);

inChromium("a slide's URL may be wrong", async (page) => {
  await present(page, "slides/90?slide=999&step=-4");
  await sees(page, ".present h2", "Thank you");
  await open(page, "slides/45");
  await sees(page, "[role=alert]", "no plan “45”");
});
