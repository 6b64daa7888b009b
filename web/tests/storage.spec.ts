// Work stays: across tabs, reloads and other games, and in a browser that cannot store it.
import type { Page } from "@playwright/test";

import { expect, test, type Studio } from "./studio";

async function nameTheGame(studio: Studio, name: string) {
  await studio.click("Game");
  await studio.fill("Name", name);
  await studio.shows(name);
  await studio.click("Square");
}

/** Opens one of the other games. A kept version may have the same name. */
async function openStored(studio: Studio, name: string) {
  await studio.click("Open");
  const games = studio.page.getByLabel("Your other games");
  await games
    .getByRole("button", { name: RegExp(`^${name}, `) })
    .first()
    .click();
}

/** Counts what a tab writes from now on. */
async function countWrites(page: Page): Promise<() => Promise<number>> {
  const counter = await page.evaluateHandle(() => {
    const [{ setItem }, count] = [Storage.prototype, { writes: 0 }];
    Storage.prototype.setItem = function (key, value) {
      count.writes += Number(this === localStorage);
      setItem.call(this, key, value);
    };
    return count;
  });
  return () => counter.evaluate(({ writes }) => writes);
}

test(
  "a second tab follows the typing in the first, and writes nothing back",
  { tag: "@long" },
  async ({ studio, page }) => {
    await studio.field("Show the rules as text").check();
    const other = await studio.newTab();
    const writes = await countWrites(other.page);
    const line = "# The quick brown fox jumps over the lazy dog, 0123456789.";
    await page.getByRole("textbox", { name: "The rules as text" }).click();
    await page.keyboard.press("Control+Home");
    await page.keyboard.type(`${line}\n`);
    await studio.rename("Home");
    await expect(other.square("Home")).toBeVisible();
    expect(await writes()).toBe(0);

    await other.square("Baltic").click();
    await other.rename("Quay");
    await studio.rulesHave(`${line}\n`, '"Home"', '"Quay"');
    await studio.click("Open");
    await expect(page.getByText("Your other games")).toHaveCount(0);
  },
);

test(
  "of two changes that are made at once, neither is lost",
  { tag: "@long" },
  async ({ studio, context }) => {
    // A tab that never hears of the other is one whose change crosses the other's.
    await context.addInitScript(() =>
      addEventListener("storage", (event) => event.stopImmediatePropagation()),
    );
    const deaf = await studio.newTab();
    await studio.rename("First");
    await expect
      .poll(() => deaf.page.evaluate(() => JSON.stringify(localStorage)))
      .toContain("First");
    await deaf.rename("Second");
    await deaf.sees("Both are kept");
    await studio.page.reload();
    await expect(studio.square("First")).toBeVisible();
    await openStored(studio, "Classic \\(US\\)");
    await expect(studio.square("Second")).toBeVisible();
  },
);

test("a change that another tab has written over is kept as a copy", async ({ studio, page }) => {
  const before = await page.evaluate(() => ({ ...localStorage }));
  await studio.rename("Mine");
  const other = await studio.newTab();
  await other.page.evaluate((keys) => Object.assign(localStorage, keys), before);
  await studio.sees("Both are kept");
  await page.reload();
  await expect(studio.square("Mine")).toBeVisible();
});

for (const closedFirst of [0, 1]) {
  test(
    `two tabs design different games, and tab ${closedFirst + 1} is closed first`,
    { tag: "@long" },
    async ({ studio }) => {
      const tabs = [studio, await studio.newTab()];
      const names = ["Harbour", "Forest"];
      for (const tab of tabs) await tab.openPreset("Blank board", "My game");
      for (const [at, tab] of tabs.entries()) await nameTheGame(tab, names[at]);
      for (const tab of tabs) await tab.click("Save", "Keep this version", "Close");
      for (const [at, tab] of tabs.entries()) await tab.rename(`${names[at]} Gate`);
      for (const [at, tab] of tabs.entries()) {
        await tab.page.reload();
        await expect(tab.square(`${names[at]} Gate`)).toBeVisible();
      }
      await tabs[closedFirst].page.close();
      await tabs[1 - closedFirst].page.close();

      const later = await studio.newTab();
      await expect(later.square("Forest Gate")).toBeVisible();
      await openStored(later, "Harbour");
      await expect(later.square("Harbour Gate")).toBeVisible();
      await later.click("Open");
      await expect(later.page.getByLabel("Versions that are kept").locator("li")).toHaveCount(2);
    },
  );
}

test("a tab keeps its game and its position when another turns to something else", async ({
  studio,
  page,
}) => {
  const other = await studio.newTab();
  await other.openPreset("Goose", "Game of the Goose");
  for (const [tab, round] of [
    [studio, "7"],
    [other, "9"],
  ] as const) {
    await tab.click("Play", "Who wins from here?");
    await tab.fill("Round", round);
  }
  await page.reload();
  await studio.click("Who wins from here?");
  await expect(studio.field("Round")).toHaveValue("7");
  await expect(studio.square("Boardwalk")).toBeVisible();
});

test(
  "two tabs play one game, and then each its own",
  { tag: "@long" },
  async ({ studio, page }) => {
    await studio.startGame(3);
    const other = await studio.newTab();
    await other.click("Play");
    for (const [mover, watcher] of [
      [studio, other],
      [other, studio],
    ]) {
      await mover.playOneMove();
      const moved = await mover.game();
      await expect.poll(() => watcher.game()).toEqual(moved);
    }
    const first = await studio.game();

    await other.click("New game");
    await other.startGame(5);
    await other.playOneMove();
    const second = await other.game();
    await page.reload();
    expect(await studio.game()).toEqual(first);
    await other.page.close();
    await page.close();

    const later = await studio.newTab();
    await later.click("Play");
    expect(await later.game()).toEqual(second);
    await later.click(/^Classic \(US\) with Player 1/);
    expect(await later.game()).toEqual(first);
  },
);

test("a link leaves one's own game its name", async ({ studio, page }) => {
  await studio.openPreset("Goose", "Game of the Goose");
  await studio.click("Save", "Copy a link");
  const link = await studio.field("The link").inputValue();
  await studio.click("Close");
  await studio.openPreset("Blank board", "My game");
  await nameTheGame(studio, "Harbour");
  await page.close();
  const linked = await studio.newTab(link);
  await linked.shows("Game of the Goose");
  await openStored(linked, "Harbour");
  await linked.shows("Harbour");
});

test(
  "an imported sheet, a file and any number of versions stay",
  { tag: "@long" },
  async ({ studio, page }) => {
    await studio.drop(["stadt.csv", "Name;Farbe;Preis;Miete\nLos;;;\nBadweg;rot;120;9"]);
    await studio.choose("Farbe", "Group");
    await studio.choose("Preis", "Price");
    await page.reload();
    await studio.choose("Miete", "Rent, bare");
    await studio.click("Use this board");
    await studio.shows("stadt");
    await studio.drop(["loop.toml", "dice = '1d2'\nsquares = [{ name = 'Ring' }, {}, {}]"]);
    await expect(studio.square("Ring")).toBeVisible();
    await studio.openPreset("Blank race", "My race");
    for (let number = 1; number <= 22; number++) {
      await studio.fill("Name", `Start ${number}`);
      await studio.click("Save", "Keep this version", "Close");
    }
    await page.reload();

    await openStored(studio, "stadt");
    await studio.rulesHave('group = "rot", price = 120, rents = [9]');
    await openStored(studio, "loop");
    await expect(studio.square("Ring")).toBeVisible();
    await studio.click("Open");
    const versions = page.getByLabel("Versions that are kept").getByRole("button", { name: /^My/ });
    await expect(versions).toHaveCount(22);
    await versions.last().click();
    await expect(studio.square("Start 1 (0)")).toBeVisible();
  },
);

test("Undo and Redo turn between games, and presets that were only looked at are not kept", async ({
  studio,
  page,
}) => {
  await studio.rename("Home");
  await studio.openPreset("Goose", "Game of the Goose");
  await studio.openPreset("Blank race", "My race");
  await studio.click("Undo", "Undo");
  await expect(studio.square("Home")).toBeVisible();
  await studio.click("Undo");
  await expect(studio.square("Go (0)")).toBeVisible();
  await studio.click("Redo", "Redo");
  await studio.shows("Game of the Goose");
  await studio.click("Open");
  await expect(page.locator(".versions li")).toHaveText([/^Classic/]);
});

test("what is being typed goes to its own game when another is opened", async ({ studio }) => {
  await studio.field("Name").fill("Home");
  await studio.drop(["ring.toml", "name = 'Ring'\ndice = '1d2'\nsquares = [{}, {}, {}]"]);
  await studio.shows("Ring");
  expect(await studio.rules()).not.toContain("Home");
  await studio.click("Undo");
  await expect(studio.square("Home")).toBeVisible();
});

test("a full storage is reported, loses nothing, and is used again once it has room", async ({
  studio,
  page,
}) => {
  await page.evaluate(() => {
    for (let size = 2 ** 22, count = 0; size >= 1;) {
      try {
        localStorage.setItem(`filler ${count++}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await studio.rename("Home");
  await studio.sees("cannot store your work");
  await studio.click("Save", "Keep this version");
  await studio.sees("only until the page is closed");
  await studio.click("Close");
  await studio.openPreset("Goose", "Game of the Goose");
  await openStored(studio, "Classic \\(US\\)");
  await expect(studio.square("Home")).toBeVisible();

  await page.evaluate(() => localStorage.removeItem("filler 0"));
  await studio.rename("Home again");
  await expect(page.getByText("cannot store your work")).toHaveCount(0);
  await page.reload();
  await expect(studio.square("Home again")).toBeVisible();
  await studio.click("Open");
  await studio.sees("Versions that are kept");
});

test("without any storage the studio works, says so, and asks before it closes", async ({
  studio,
  page,
}) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  });
  await page.reload();
  await studio.click("Design");
  await studio.square("Baltic").click();
  await studio.rename("Quay");
  await studio.sees("cannot store your work");
  await studio.startGame(3);
  await studio.playOneMove();
  await expect(page.getByRole("log")).toContainText("Player 1 throws");
  const [question] = await Promise.all([page.waitForEvent("dialog"), page.reload()]);
  expect(question.type()).toBe("beforeunload");
});

test("damaged work is set aside, and the rest opens", async ({ studio, page }) => {
  await studio.rename("Home");
  await studio.openPreset("Blank race", "My race");
  await page.evaluate(() => {
    for (const [key, text] of Object.entries(localStorage))
      if (text.includes("My race")) localStorage.setItem(key, text.slice(0, -9));
  });
  await page.reload();
  await studio.sees("It has been set aside");
  await expect(studio.square("Home")).toBeVisible();
  expect(await page.evaluate(() => JSON.stringify(localStorage))).toContain("My race");
});
