// How long a page of frames takes to follow its slider: `node scrub.js PAGE`, with the browser in `CHROMIUM`.

import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
const page = await browser.newPage({ offline: true });
await page.goto(pathToFileURL(process.argv[2]).href);
await page.waitForSelector("body[aria-busy=false]");
const times = await page.evaluate(async () => {
  const slider = /** @type {HTMLInputElement} */ (document.getElementById("scrub"));
  const all = [];
  for (let jump = 1; jump <= 200; jump++) {
    const start = performance.now();
    slider.valueAsNumber = Math.round((Number(slider.max) * jump) / 200);
    slider.dispatchEvent(new Event("input"));
    while (document.body.ariaBusy === "true") await new Promise((done) => setTimeout(done));
    all.push(performance.now() - start);
  }
  return all.toSorted((one, other) => one - other);
});
console.log(`200 jumps: ${times[100].toFixed(0)} ms at the median, and ${times[199].toFixed(0)} ms at worst`);
await browser.close();
