import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { CHROMIUM, launchChromium } from "./chromium.js";
import { pageOf } from "./record.js";

const home = mkdtempSync(join(tmpdir(), "cape-page-"));
afterAll(() => rmSync(home, { recursive: true }));

const MARKUP = `"'></title></style></pre></code><script>window.ran=1</script><img src=x onerror="window.ran=1">&lt;<!--`;
const SCHEMES = ["light", "dark"];

/** Runs in the page: the lowest contrast of any text with what lies behind it, and the page's own luminance. */
function measureContrast() {
  const luminance = (colour) =>
    colour
      .match(/[\d.]+/g)
      .slice(0, 3)
      .map((value) => (value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4))
      .reduce((sum, value, index) => sum + value * [0.2126, 0.7152, 0.0722][index], 0);
  const behind = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour.endsWith(", 0)") ? behind(element.parentElement) : luminance(colour);
  };
  const hasText = ({ childNodes }) => [...childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const ratios = [...document.querySelectorAll("main *")].filter(hasText).map((element) => {
    const pair = [luminance(getComputedStyle(element).color), behind(element)];
    return (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05);
  });
  return { lowest: Math.min(...ratios), texts: ratios.length, page: behind(document.body) };
}

describe.skipIf(!CHROMIUM)("in Chromium", () => {
  let browser: Browser, plain: string;
  beforeAll(async () => {
    [browser, plain] = await Promise.all([launchChromium(), pageOf((name) => `the ${name}`)]);
    return () => browser.close();
  });

  async function open(html: string, options = {}) {
    const file = join(mkdtempSync(join(home, "page-")), "report.html");
    writeFileSync(file, html);
    const page = await browser.newPage({ offline: true, ...options });
    onTestFinished(() => page.close());
    const [requests, complaints] = [[], []];
    page.on("request", (request) => requests.push(request.url())).on("console", (note) => complaints.push(note.text()));
    await page.goto(pathToFileURL(file).href);
    const texts = async (selector) =>
      (await page.locator(selector).allTextContents()).map((text) => text.replace(/\s+/g, " ").trim());
    const unfold = () => page.$$eval("details", (all) => all.map((each) => each.setAttribute("open", "")));
    return { page, requests, complaints, texts, unfold };
  }

  it("shows the contract, every transaction and the proof, with scripts off and nothing fetched", async () => {
    const { page, requests, complaints, texts } = await open(plain, { javaScriptEnabled: false });
    expect([await page.title(), await texts(".ending")]).toEqual([
      "Mission 1: the goal",
      ["complete written to the tree"],
    ]);
    expect((await texts("#contract"))[0]).toMatch(
      /the command.*the constraint.*billing\/\*\*.*30 transactions · left to the mode: repairs, candidates/,
    );
    expect((await texts(".transaction .step b")).join(" ")).toBe(
      "READ SEARCH TOOL QUERY STATE_UPDATE EDIT EDIT EDIT FINAL ABSTAIN",
    );
    expect(await texts("#transaction-7 .row > span")).toEqual([
      ...["7", "EDIT area in the path.js", "rejected", "L1", "12 of 64", "75%"],
      expect.stringMatching(/^\d+ ms$|^[\d.]+ s$/),
    ]);
    expect(await texts("#transaction-7 :is(mark, .reason)")).toEqual(["+", "-", "check-failed the reason"]);
    expect((await texts("#transaction-7 .workings"))[0]).toMatch(
      /700 read and 56 written.*20 tokens, through 21 layers/s,
    );
    expect(await texts("#transaction-8 :is(.step, .verdict)")).toEqual(["EDIT the path.js", "committed"]);
    expect(await texts(".totals b")).toEqual(["10", expect.any(String), "4,000", "200"]);
    expect(await texts(".shares p")).toEqual([
      "qwen.gguf read 3,600 tokens (300 cached) and wrote 180, in 8.1 s",
      "the second model read 400 tokens (0 cached) and wrote 20, in 900 ms",
    ]);
    expect((await texts("#transaction-8 .workings"))[0]).toMatch(/the proposer.*the second model/s);
    expect(await texts("#proof :is(h2, td, ins)")).toEqual([
      "Proof",
      "failed 2 of 3 tests passed",
      "passed 3 of 3 tests passed",
      "const area = (w, h) => w * h;",
    ]);

    const result = page.getByText("the read result");
    expect(await result.isVisible()).toBe(false);
    await page.locator("#transaction-1 summary.row").press("Enter");
    expect(await result.isVisible()).toBe(true);
    expect([requests.length, complaints, plain.includes("/private/folder")]).toEqual([1, [], false]);
  });

  it.each(SCHEMES)("is readable in %s, where all text has a contrast of 4.5", async (colorScheme) => {
    const { page } = await open(plain, { colorScheme });
    const { lowest, texts, page: luminance } = await page.evaluate(measureContrast);
    expect([luminance > 0.5 ? "light" : "dark", texts > 100]).toEqual([colorScheme, true]);
    expect(lowest).toBeGreaterThanOrEqual(4.5);
  });

  it.each(SCHEMES)("keeps markup as text in %s, even without its content policy", async (colorScheme) => {
    const names = new Set();
    const html = await pageOf((name) => names.add(name) && `${name}:${MARKUP}`);
    const { page, requests, unfold } = await open(html, { colorScheme, bypassCSP: true });
    await unfold();
    const text = await page.locator("main").innerText();
    const shown = (name) => `${name}:${name === "path" ? MARKUP.replaceAll("/", "") : MARKUP}`;
    expect([...names].filter((name) => !text.includes(shown(name)))).toEqual([]);
    expect([names.size > 20, await page.title()]).toEqual([true, `Mission 1: goal:${MARKUP}`]);
    expect([await page.evaluate("window.ran"), requests.length]).toEqual([undefined, 1]);

    const shape = (of) =>
      of.$$eval("*", (all) =>
        all.map((each) => [each.tagName, ...each.getAttributeNames().filter((name) => name !== "open")].join()),
      );
    expect(await shape(page)).toEqual(await shape((await open(plain)).page));
  });

  it.each([360, 1280])("needs no sideways scrolling at %i pixels, however long a word is", async (width) => {
    const { page, unfold } = await open(await pageOf((name) => name + "W".repeat(200)), {
      viewport: { width, height: 800 },
    });
    await unfold();
    const overflowing = (all) =>
      all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.className);
    expect(await page.$$eval("html, .card, .diff", overflowing)).toEqual([]);
  });

  it.each([
    ["failed", "failed nothing written"],
    ["running", "not ended nothing written"],
  ])("claims no proof for a mission that is %s", async (status, ending) => {
    const { texts } = await open(await pageOf((name) => name, status));
    expect(await texts(".ending, #proof :is(h2, td:last-child)")).toEqual([ending, "Where it stands", "not checked"]);
  });
});
