// The viewer of frames in headless Chromium, on pages that the real program writes.
// `SLEIGH` names that program, and `CHROMIUM` the browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const MARKUP = "</script><img src=x onerror=alert(1)>";

/** A ball rolls along five columns, for as many steps as the input has letters. */
const FILES = {
  "Cargo.toml": '[package]\nname = "aoc-2022"\nedition = "2021"\n',
  "src/lib.rs": "pub mod day1;",
  "src/day1.rs": `pub fn part1(input: &str) -> usize {
    let steps = input.trim().len();
    for step in 0..steps {
        let (before, after) = (".".repeat(step % 5), ".".repeat(4 - step % 5));
        println!("Round {step} ${MARKUP}\\n{before}o{after}\\n.....\\n#####");
    }
    steps
  }`,
  "input/2022/day1.txt": "a".repeat(40),
  "input/2022/examples/day1.txt": "abc",
  "input/2022/day1.md": "First:\n\n```\no....\n.....\n#####\n```\n\nThen:\n\n```\n.o...\n..o..\n#####\n```\n",
};

const root = mkdtempSync(join(tmpdir(), "viewer-"));
for (const [name, text] of Object.entries(FILES)) {
  mkdirSync(dirname(join(root, name)), { recursive: true });
  writeFileSync(join(root, name), text);
}
for (const flags of [["--frames=input.html"], ["--frames=example.html", "-e"]]) {
  execFileSync(process.env.SLEIGH ?? "cargo-aoc", ["-d", "1", "--offline", ...flags], { cwd: root });
}
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(async () => {
  await browser.close();
  rmSync(root, { recursive: true });
});

/**
 * Opens a page, and fails the test if it has an error or asks for any other file.
 * @param {import("node:test").TestContext} context
 * @param {string} name
 * @param {import("playwright-core").BrowserContextOptions} options
 */
async function open(context, name, options = {}) {
  const page = await browser.newPage({ ...options, offline: true });
  const address = pathToFileURL(join(root, name)).href;
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url() === address || faults.push(request.url()));
  context.after(() => assert.deepEqual(faults, []));
  await page.goto(address);
  /** The text of the element `id`, once all is drawn. */
  const text = async (/** @type {string} */ id) => {
    await page.waitForSelector("body[aria-busy=false]");
    return page.textContent(`#${id}`);
  };
  return { page, text };
}

test("keys, the slider and the search go to frames", async (context) => {
  const { page, text } = await open(context, "input.html");
  assert.equal(await text("position"), "1 of 40");
  for (const [key, number] of [["ArrowRight", 2], ["Shift+ArrowRight", 12], ["End", 40], ["ArrowLeft", 39]]) {
    await page.keyboard.press(String(key));
    assert.equal(await text("position"), `${number} of 40`);
  }
  assert.equal(await text("changed"), "2 cells changed");
  await page.fill("#scrub", "6");
  assert.equal(await text("position"), "7 of 40");
  for (const [query, number] of [["round 1", 2], ["33", 33]]) {
    await page.fill("#goto", String(query));
    await page.keyboard.press("Enter");
    assert.equal(await text("position"), `${number} of 40`);
  }
  await page.keyboard.press(" ");
  await page.getByText("40 of 40", { exact: true }).waitFor();
});

test("what the solver printed stays text", async (context) => {
  const { page, text } = await open(context, "input.html");
  assert.equal(await text("caption"), `Round 0 ${MARKUP}`);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await text("legend"), "#5.9o1");
  await page.keyboard.press("t");
  assert.equal(await text("text"), "o....\n.....\n#####");
});

test("the pointer names its cell, and picks a frame from the sheet", async (context) => {
  const { page, text } = await open(context, "input.html");
  await text("position");
  await page.hover("#canvas");
  assert.equal(await text("pointer"), "row 1, column 2: .");
  await page.keyboard.press("s");
  await text("position");
  await page.click("#canvas", { position: { x: 300, y: 50 } });
  assert.notEqual(await text("position"), "1 of 40");
  assert.equal(await page.getAttribute("#view-frame", "aria-pressed"), "true");
});

test("an example opens at the first drawing that no frame equals", async (context) => {
  const { page, text } = await open(context, "example.html");
  assert.equal(await text("verdict"), "No frame equals the puzzle's drawing 2. The nearest is frame 2.");
  assert.equal(await text("position"), "2 of 3");
  await page.keyboard.press("Home");
  assert.equal(await text("equals"), "✓ equals drawing 1");
});

test("it fits a phone, and follows the scheme of colours", async (context) => {
  const pictures = new Set();
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    const { page, text } = await open(context, "example.html", { colorScheme, viewport: { width: 360, height: 700 } });
    await text("position");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    pictures.add(await page.evaluate(() => document.querySelector("canvas")?.toDataURL()));
  }
  assert.equal(pictures.size, 2);
});
