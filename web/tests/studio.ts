// Opens the studio from its file. Every test fails on a console error or a request to a network.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { test as base, expect, type Download, type Locator, type Page } from "@playwright/test";

import { startWith, STUDIO } from "../scripts/browser.js";

export { expect, STUDIO };

export const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** What the command line prints. It needs `cargo build`. */
export function command(line: string, input = ""): string {
  const binary = process.env.BROWNOPOLY ?? inProject("target/debug/brownopoly");
  const done = spawnSync(binary, line.split(" "), { input, cwd: inProject(""), encoding: "utf8" });
  expect(done.status, done.stderr).toBeLessThan(2);
  return done.stdout;
}

const MS_BETWEEN_TAPS = 500;

/** Most tests need neither the show of a move nor advice. */
export const QUIET = {
  "brownopoly-studio-2:speed": "0",
  "brownopoly-studio-2:shows-advice": "false",
};

export class Studio {
  constructor(
    readonly page: Page,
    private readonly hasTouch = false,
  ) {}

  press(target: Locator): Promise<void> {
    return this.hasTouch ? target.tap() : target.click();
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true }).first();
  }

  field(label: string): Locator {
    return this.page.getByLabel(label, { exact: true }).first();
  }

  square(name: string): Locator {
    return this.page.locator(`.square[title^="${name}"]`).first();
  }

  async click(...names: (string | RegExp)[]) {
    for (const name of names) {
      // A second tap on one spot would count as a double tap, which presses nothing.
      if (this.hasTouch) await sleep(MS_BETWEEN_TAPS);
      await this.press(this.button(name));
    }
  }

  async fill(label: string, text: string) {
    await this.field(label).fill(text);
    await this.field(label).blur();
  }

  async choose(label: string, option: string) {
    await this.field(label).selectOption({ label: option });
  }

  async sees(text: string | RegExp, timeout?: number) {
    await expect(this.page.getByText(text).filter({ visible: true }).first()).toBeVisible({
      timeout,
    });
  }

  /** The studio in another tab of the same browser. */
  async newTab(address = STUDIO): Promise<Studio> {
    const page = await this.page.context().newPage();
    page.on("dialog", (dialog) => void dialog.accept());
    await page.goto(address);
    await page.locator(".square").first().waitFor();
    return new Studio(page);
  }

  async shows(title: string) {
    await expect(this.page.locator(".title")).toHaveText(title);
  }

  /** Renames the selected square, and waits until the board shows that. */
  async rename(name: string) {
    await this.fill("Name", name);
    await expect(this.square(name)).toBeVisible();
  }

  async openPreset(title: string, name: string) {
    await this.click("Games", title);
    await this.shows(name);
  }

  async drop(...files: [string, string | Buffer][]) {
    const list = files.map(([name, content]) => [name, [...Buffer.from(content)]] as const);
    await this.page.evaluate((all) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of all)
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
      );
    }, list);
  }

  async dropFiles(...paths: string[]) {
    await this.drop(
      ...paths.map((path): [string, Buffer] => [
        path.replace(/.*\//, ""),
        readFileSync(inProject(path)),
      ]),
    );
  }

  async downloaded(button: string): Promise<Download> {
    const [file] = await Promise.all([
      this.page.waitForEvent("download", { timeout: 120_000 }),
      this.click(button),
    ]);
    return file;
  }

  async download(button: string): Promise<Buffer> {
    return readFileSync(await (await this.downloaded(button)).path());
  }

  /** The rules as they are saved. */
  async rules(): Promise<string> {
    await this.click("Save");
    const file = await this.download("Save the rules (.toml)");
    await this.click("Close");
    return file.toString();
  }

  async rulesHave(...parts: string[]) {
    await expect(async () => {
      const rules = await this.rules();
      for (const part of parts) expect(rules).toContain(part);
    }).toPass({ timeout: 10_000 });
  }

  /** The table of the last answer on the page. */
  async table(): Promise<string> {
    const details = this.page.locator(".explanation > details").last();
    await details.evaluate((element) => element.setAttribute("open", ""));
    const save = details.getByRole("button", { name: "Save the table" });
    const [file] = await Promise.all([this.page.waitForEvent("download"), save.click()]);
    return readFileSync(await file.path(), "utf8");
  }

  /** The question of a game, once it takes an answer. The moment for reading it is skipped. */
  async decision(): Promise<Locator> {
    const decision = this.page.locator(".decision[aria-busy=false]");
    await expect(async () => {
      await this.page.clock.fastForward(500);
      expect(await decision.count()).toBe(1);
    }).toPass({ intervals: [20], timeout: 60_000 });
    return decision;
  }

  /** All that a game's screen says. */
  async game() {
    await this.decision();
    const all = async (selector: string) =>
      (await this.page.locator(selector).allTextContents()).map((text) => text.trim());
    return {
      question: (await all(".decision h2 > span:last-child"))[0],
      players: await all(".players li"),
      houses: await this.page.locator(".buildings .house").count(),
      hotels: await this.page.locator(".buildings .hotel").count(),
      log: (await all("[role=log]")).join(),
    };
  }

  /** Compares the screen with what a release showed, whose log had a sentence for each thing. */
  async showsGame({ log: sentences, ...expected }: { log: string[]; players: string[] }) {
    const { log, ...shown } = await this.game();
    expect(shown).toEqual(expected);
    const names = await this.page.locator(".players li > b").allTextContents();
    let read = 0;
    for (const sentence of sentences.filter((it) => it.endsWith("."))) {
      const name = names.find((it) => sentence.startsWith(`${it} `));
      const phrase = sentence.slice(name ? name.length + 1 : 0, -1);
      read = log.indexOf(phrase, read) + phrase.length;
      expect(read, sentence).toBeGreaterThanOrEqual(phrase.length);
    }
  }

  async seatChampions() {
    await this.click("Play");
    for (const seat of [2, 3, 4])
      await this.choose(`Who plays seat ${seat}`, "Champion: the strongest");
  }

  /** Takes the first answer, or else the first way to raise cash. False if the game is over. */
  async playOneMove(): Promise<boolean> {
    const decision = await this.decision();
    const buttons = decision.locator("button.primary, details[open] button");
    if ((await buttons.count()) === 0) return false;
    await this.press(buttons.first());
    return true;
  }

  async startGame(seed: number) {
    await this.click("Play");
    await this.fill("Seed, to repeat the dice", String(seed));
    await this.click("Start the game");
    await this.page.locator(".decision").waitFor();
  }
}

export const test = base.extend<{ studio: Studio; isNewcomer: boolean }>({
  // Anybody else starts on the design, and plays quietly.
  isNewcomer: [false, { option: true }],
  studio: async ({ page, context, hasTouch, isNewcomer }, use) => {
    const faults: string[] = [];
    context.on("console", (message) => faults.push(message.text()));
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(STUDIO) && !/^(blob|data):/.test(url)) faults.push(url);
    });
    page.on("dialog", (dialog) => void dialog.accept());
    // Where the page would pick a fresh seed, a test gets the same one each time.
    await context.addInitScript(() => {
      Math.random = () => 0.25;
    });
    if (!isNewcomer)
      await context.addInitScript(startWith, { ...QUIET, "brownopoly-studio-area": "Design" });
    await context.clock.install();
    await page.goto(STUDIO);
    await page.locator(".square, .shelf").first().waitFor();
    await use(new Studio(page, hasTouch));
    expect(faults).toEqual([]);
  },
});
