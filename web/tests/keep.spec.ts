import { statSync } from "node:fs";

import { command, expect, inProject, STUDIO, test, type Studio } from "./studio";

const HOSTILE = "<img src=x onerror=alert(1)></script>";

test("the file is under 7 MB", () => {
  expect(statSync(inProject("web/dist/brownopoly.html")).size).toBeLessThan(7e6);
});

test("work and its history survive a reload", async ({ studio, page }) => {
  await studio.fill("Name", "Home");
  await expect(studio.square("Home")).toBeVisible();
  await page.reload();
  await studio.rulesHave('advance_to = "Home"', "# The classic property game");
  await studio.click("Undo");
  await expect(studio.square("Go (0)")).toBeVisible();
});

test("a link carries the rules, and a damaged one loses nothing", async ({ studio, page }) => {
  await studio.openPreset("Goose", "Game of the Goose");
  await studio.click("Save", "Copy a link");
  const link = await studio.field("The link").inputValue();
  await studio.click("Close");
  await studio.openPreset("Blank board", "My game");
  await studio.fill("Name", "Mine");
  await expect(studio.square("Mine")).toBeVisible();

  await page.goto(link.slice(0, -20));
  await studio.sees("This link is damaged");
  await expect(studio.square("Mine")).toBeVisible();
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.locator(".title")).toHaveText("Game of the Goose");
  expect(page.url()).toBe(STUDIO);
  await studio.click("Open", /^My game, /);
  await expect(studio.square("Mine")).toBeVisible();
});

test("files open as on the command line, and wrong ones are explained", async ({
  studio,
  page,
}) => {
  await studio.drop(["photo.gif", "GIF89a"]);
  await studio.sees("photo.gif cannot be opened here");
  await studio.dropFiles("examples/lagoon/game.toml");
  await studio.sees("choose both files together");
  await expect(page.locator(".title")).toHaveText("Classic (US)");

  const text = "\ufeff# Mine\r\nextends = 'euler84'\r\nname = 'Café'\r\ndice = '2d4'\r\n";
  await studio.drop(["windows.toml", Buffer.from(text, "utf16le")]);
  await studio.sees("JAIL (10) at 7.02%, R2 (15)");
  await studio.fill("Name", "Home");
  await studio.rulesHave("# Mine", "Café", '"Home"');

  await studio.drop(["huge.toml", "dice = '100d60'\nsize = 1000000\nsquares = []"]);
  await studio.sees("too large to solve", 120_000);
  await studio.click("Undo");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the picture and the report are exported", { tag: "@long" }, async ({ studio }) => {
  await studio.openPreset("Snakes and ladders", "Snakes and ladders");
  await studio.click("Save");
  expect((await studio.download("Picture (.svg)")).toString()).toBe(
    command("board snakes-and-ladders --output /dev/stdout"),
  );
  expect((await studio.download("Picture (.png)")).subarray(1, 4).toString()).toBe("PNG");
  expect((await studio.download("Report with every answer (.html)")).toString()).toContain(
    "Is it balanced?",
  );
});

async function savedName(studio: Studio): Promise<string> {
  await studio.click("Save");
  const file = await studio.downloaded("Save the rules (.toml)");
  await studio.click("Close");
  return file.suggestedFilename();
}

test("a faulty file is saved under its own name, and shows no other game's board", async ({
  studio,
  page,
}) => {
  for (const [text, name] of [
    ["name = 'Harbour'\ndice = 'many'", "harbour.toml"],
    ["name = 'Forest'\nsquares = [{", "forest.toml"],
    ["dice = = 3", "draft-2.toml"],
  ]) {
    await studio.openPreset("Goose", "Game of the Goose");
    await studio.drop(["Draft 2.toml", text]);
    await studio.sees("Undo the change");
    expect(await savedName(studio)).toBe(name);
    await expect(page.locator(".square")).toHaveCount(0);
  }
  await page.reload();
  expect(await savedName(studio)).toBe("draft-2.toml");
  await studio.click("Save");
  await expect(studio.button("Picture (.png)")).toBeDisabled();
});

test("the name of a download keeps the letters of any language", async ({ studio }) => {
  await studio.click("Game");
  for (const [title, name] of [
    ["Cafe\u0301 Zoë", "café-zoë"],
    ["व्यापार का खेल", "व्यापार-का-खेल"],
    ["เกมเศรษฐี", "เกมเศรษฐี"],
    ["東京 🎲: a/b", "東京-🎲-a-b"],
    ["𠮷".repeat(90), "𠮷".repeat(40)],
  ]) {
    await studio.fill("Name", title);
    expect(await savedName(studio)).toBe(`${name}.toml`);
  }
});

test(
  "a PNG shows each letter and emoji, or the page names it",
  { tag: "@long" },
  async ({ studio, page }) => {
    const picture = async (name: string) => {
      await studio.drop(["a.toml", `dice = '1d2'\nsquares = [{ name = '${name}' }, {}, {}, {}]`]);
      await expect(studio.square(name)).toBeVisible();
      await studio.click("Save");
      const png = await studio.download("Picture (.png)");
      await expect(page.getByRole("progressbar")).toHaveCount(0);
      const said = (await page.getByRole("alert").allTextContents()).join();
      await studio.click("Close");
      return { png, said };
    };
    // Unicode has given this number to no letter, so no font has it.
    const missing = await picture("\u{3FFFD}");
    expect(missing.said).toContain("U+3FFFD");
    expect((await picture("é")).said).toBe("");
    for (const letter of ["🎲", "東", "ก"]) {
      const { png, said } = await picture(letter);
      expect(said.includes(letter), letter).toBe(png.equals(missing.png));
    }
  },
);

test("names stay text", async ({ studio, page }) => {
  const name = JSON.stringify(HOSTILE);
  const deed = `{ name = ${name}, group = ${name}, price = 60, rents = [9, 90] }`;
  await studio.drop([
    `${HOSTILE.slice(0, 28)}.toml`,
    `name = ${name}\ndice = "1d2"\nmoney.start = 300\nsquares = [{}, ${deed}, {}]\ngroups.${name}.house_cost = 50`,
  ]);
  await expect(page.locator(".title")).toHaveText(HOSTILE);
  await studio.click("Answers", "Paybacks");
  await expect(page.locator(".lead")).toContainText(HOSTILE);
  await expect(page.locator("td").first()).toHaveText(HOSTILE);
  await studio.startGame(1);
  for (let move = 0; move < 4; move++) await studio.playOneMove();
  await expect(page.getByRole("log")).toContainText(HOSTILE);
  await expect(page.locator("img")).toHaveCount(0);
});
