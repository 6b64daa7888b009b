// What released studios have stored opens whole. See samples/README.md.
import { readdirSync, readFileSync } from "node:fs";

import { expect, inProject, QUIET, STUDIO, test, type Studio } from "./studio";

type Keys = Record<string, string>;

const pathOf = (name: string) => inProject(`web/tests/samples/${name}`);
const sample = (name: string) => JSON.parse(readFileSync(pathOf(name), "utf8"));

/** Opens the studio in a browser that holds just these keys. */
async function openWith({ page }: Studio, keys: { local: Keys; session: Keys }) {
  await page.evaluate(
    ({ local, session }) => {
      localStorage.clear();
      sessionStorage.clear();
      Object.assign(localStorage, local);
      Object.assign(sessionStorage, session);
    },
    { ...keys, session: { ...keys.session, ...QUIET } },
  );
  await page.reload();
}

const oldKeys = ({ page }: Studio) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("studio-1:")));

for (const format of ["storage-1", "storage-2"]) {
  for (const file of readdirSync(pathOf(`${format}/games`))) {
    const tag = /^(people-offer|champion-offer)/.test(file) ? [] : "@long";
    test(
      `${format}: the game ${file} opens as it stood, and goes on`,
      { tag },
      async ({ studio, page }) => {
        const stored = sample(`${format}/games/${file}`);
        await openWith(studio, stored);
        await studio.showsGame(stored.shown);
        await page.reload();
        await studio.showsGame(stored.shown);
        const before = await studio.game();
        if (await studio.playOneMove()) {
          expect(await studio.game()).not.toEqual(before);
          await studio.click("Take a move back");
          await studio.showsGame(stored.shown);
        }
        await studio.click("Take a move back");
        await studio.showsGame(stored.shownAMoveBack);
      },
    );
  }

  test(`${format}: rules, history, versions, position and settings open whole`, async ({
    studio,
    page,
  }) => {
    const { shown, ...stored } = sample(`${format}/desk.json`);
    await openWith(studio, stored);
    await studio.sees("What is wrong with my simulator?");
    expect(await oldKeys(studio)).toEqual([]);
    await page.reload();
    await expect(studio.field("What the program printed")).toHaveValue("10 620\n24 318\n");
    await studio.click("A dice log");
    await expect(studio.field("The dice log")).toHaveValue("1\n2\n1 2 3 4\n");

    await studio.click("Play");
    await expect(studio.field("Name of player 3")).toHaveValue("Zoë");
    await expect(studio.field("Who plays seat 2").locator(":checked")).toHaveText(/^Trader/);
    await studio.click("Who wins from here?");
    expect((await studio.download("Save it (.toml)")).toString()).toBe(shown.position);
    await studio.click("Answers", "Compare");
    await expect(studio.field("Compare with").locator(":checked")).toHaveText(/as it was opened/);

    await studio.click("Design");
    await expect(studio.field("Show the rules as text")).toBeChecked();
    expect(await studio.rules()).toBe(shown.rules);
    await studio.click("Redo");
    expect(await studio.rules()).toBe(shown.redone);
    await studio.click("Undo", "Undo");
    expect(await studio.rules()).toBe(shown.undone);
    await studio.click("Undo");
    expect(await studio.rules()).toBe(shown.original);

    for (const { name, rules } of shown.versions) {
      await studio.click("Open");
      // The time of a game that is not open is shown to the second.
      const shownName = new RegExp(`^${name.replace(/\d:\d\d/, "$&(:\\d\\d)?")}$`);
      await page.getByRole("button", { name: shownName }).last().click();
      expect(await studio.rules(), name).toBe(rules);
    }
  });

  test(`${format}: faulty rules open with the last board that worked`, async ({ studio }) => {
    const { shown, ...stored } = sample(`${format}/faulty-rules.json`);
    await openWith(studio, stored);
    await studio.sees("The board shows the last rules that worked");
    await studio.shows(shown.board);
    expect(await studio.rules()).toBe(shown.rules);
  });
}

test("storage-1: every kind of link opens", async ({ studio, page }) => {
  const links: Record<string, { hash: string; rules: string }> = sample("storage-1/links.json");
  for (const [kind, { hash, rules }] of Object.entries(links)) {
    await page.goto("about:blank");
    await page.goto(STUDIO + hash);
    await expect(async () => expect(await studio.rules(), kind).toBe(rules)).toPass();
  }
});

test("storage-1: a game that no longer comes out the same is refused, and stays stored", async ({
  studio,
  page,
}) => {
  const { local, session } = sample("storage-1/games/trader-debt.json");
  const key = "brownopoly-studio-1:game";
  await openWith(studio, {
    session,
    local: { ...local, [key]: local[key].replaceAll('"bot":"trader"', '"bot":"random"') },
  });
  await studio.sees("cannot be set up just as it was");
  await page.reload();
  await studio.sees("cannot be set up just as it was");
  await studio.click("Play a similar game");
  expect((await studio.game()).question).toMatch(/^Ann, /);
  await studio.sees("Other games in progress");
});

test("storage-1: nothing is removed while its new form cannot be stored", async ({
  studio,
  page,
}) => {
  const { shown, ...stored } = sample("storage-1/desk.json");
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await openWith(studio, stored);
  await studio.sees("cannot store your work");
  expect(await studio.rules()).toBe(shown.rules);
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(stored.local);
});

test("storage-1: a damaged history takes neither the rules nor the position with it", async ({
  studio,
}) => {
  const { shown, local, session } = sample("storage-1/desk.json");
  await openWith(studio, { session, local: { ...local, "brownopoly-studio-1:rules": "{" } });
  await studio.sees("It has been set aside");
  expect(await studio.rules()).toBe(shown.rules);
  await studio.click("Play", "Who wins from here?");
  await expect(studio.field("Round")).toHaveValue("12");
});

test("storage-2: a game opens as it stood although its bots now play otherwise", async ({
  studio,
}) => {
  const stored = sample("storage-2/games/champion-offer.json");
  const local = JSON.parse(JSON.stringify(stored.local).replaceAll("champion", "random"));
  await openWith(studio, { ...stored, local });
  await studio.showsGame(stored.shown);
  await studio.click("Take a move back");
  await studio.showsGame(stored.shownAMoveBack);
});
