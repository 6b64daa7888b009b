// Measures the studio for docs/how-it-works/figures.md. It needs web/build and `cargo build --release`.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { chromium } from "@playwright/test";

import { launchOptions, startWith, STUDIO } from "./browser.js";

const BINARY = fileURLToPath(new URL("../../target/release/brownopoly", import.meta.url));
const RUNS = 5;
const GAMES = 100_000;

async function median(measure) {
  const all = [];
  for (let run = 0; run < RUNS; run++) all.push(await measure(run));
  return all.sort((a, b) => a - b)[RUNS >> 1];
}

/** Runs in the page: the time at which an element's text has changed, and been drawn. */
function watchText() {
  window.drawnWhenChanged = (selector) => {
    const text = () => document.querySelector(selector)?.textContent;
    const before = text();
    return new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (text() === before) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
      });
      observer.observe(document, { subtree: true, childList: true, characterData: true });
    });
  };
  window.firstBoard = window.drawnWhenChanged(".board, .shelf");
}

/** In a new browser each time, so that nothing is compiled already. */
async function withStudio(workers, work, area = "Design") {
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(watchText);
  await page.addInitScript(startWith, { "brownopoly-studio-area": area });
  await page.addInitScript(
    (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }),
    workers,
  );
  await page.goto(STUDIO);
  const result = await work(page, await page.evaluate(() => window.firstBoard));
  await browser.close();
  return result;
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function msForAnEdit(page) {
  await press(page, "Dice");
  const dice = page.getByLabel("Dice", { exact: true });
  return median(async (run) => {
    await page.waitForTimeout(500);
    return dice.evaluate(
      async (input, value) => {
        const drawn = window.drawnWhenChanged(".board [role=group]");
        const start = performance.now();
        input.value = value;
        input.dispatchEvent(new Event("change"));
        return (await drawn) - start;
      },
      `2d${7 + run}`,
    );
  });
}

async function gamesASecond(page) {
  await press(page, "Answers");
  await press(page, "Tournament");
  await page.getByLabel("Games").fill(String(GAMES));
  return median(() =>
    page.getByRole("button", { name: "Play the games" }).evaluate(async (button, games) => {
      const drawn = window.drawnWhenChanged(".explanation");
      const start = performance.now();
      button.click();
      return (1000 * games) / ((await drawn) - start);
    }, GAMES),
  );
}

function nativeGamesASecond() {
  const start = performance.now();
  const { status } = spawnSync(BINARY, [
    "play",
    "classic",
    "--games",
    String(GAMES),
    "--threads",
    "1",
  ]);
  if (status !== 0) throw new Error("run `cargo build --release` first");
  return (1000 * GAMES) / (performance.now() - start);
}

const native = await median(nativeGamesASecond);
const [one, two] = [await withStudio(1, gamesASecond), await withStudio(2, gamesASecond)];
console.log(`File: ${(statSync(fileURLToPath(STUDIO)).size / 1e6).toFixed(2)} MB`);
for (const area of ["Games", "Design"]) {
  const ms = await median(() => withStudio(2, (_, ms) => ms, area));
  console.log(`First board, under ${area}: ${ms.toFixed(0)} ms`);
}
console.log(`An edit to classic: ${(await withStudio(2, msForAnEdit)).toFixed(0)} ms`);
console.log(`Command line, one thread: ${native.toFixed(0)} games a second`);
console.log(`One worker: ${(one / native).toFixed(2)} of that`);
console.log(`Two workers: ${(two / one).toFixed(2)} times one`);
