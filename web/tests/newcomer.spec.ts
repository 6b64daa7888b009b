// What helps somebody who has read no manual.
import { readdirSync } from "node:fs";

import { command, expect, inProject, test } from "./studio";

test.describe("a new browser", () => {
  test.use({ isNewcomer: true });

  test("opens on a gallery with every preset and example", async ({ studio, page }) => {
    const files = readdirSync(inProject("examples")).filter((name) => name.endsWith(".toml"));
    // Positions, a strategy and a file of faults are no games.
    const games = files.filter((name) => !/endgame|table|saver|faulty/.test(name));
    const presets = JSON.parse(command("rules list --format json"));
    // Lagoon has a folder, and Euler 84 comes with both kinds of dice.
    await expect(page.locator(".shelf .sketch")).toHaveCount(games.length + presets.length + 2);
    await studio.click("Euler 84 with 2d4");
    await studio.sees("JAIL (10) at 7.02%, R2 (15)");
  });

  test("starts the game that was chosen, however quickly", async ({ studio, page }) => {
    await studio.click("Play Ludo");
    await studio.sees("Play Ludo");
    await studio.click("Games");
    await studio.button("Play Garden").evaluate((button: HTMLElement) => {
      const start = () => document.querySelector<HTMLElement>("form button.primary")?.click();
      const everything = { subtree: true, childList: true, attributes: true };
      new MutationObserver(start).observe(document.body, everything);
      button.click();
    });
    await page.locator(".decision").waitFor();
    await expect(page.getByRole("group", { name: "The board of Garden" })).toBeAttached();
  });
});

test("a fault names its field and leads to it", async ({ studio, page }) => {
  await studio.square("Baltic").click();
  await studio.choose("Add an effect", "Go to jail");
  await studio.click("Money");
  const fault = page.getByRole("alert");
  await expect(fault).toContainText("A deed cannot have “Go to jail”");
  await expect(fault).not.toContainText(/go_to_jail|Line \d/);
  await studio.click("Go to Baltic Avenue (3)");
  await expect(studio.field("Name")).toHaveValue("Baltic Avenue");
});

test("a square named Jail becomes the jail, and the ends keep their places", async ({ studio }) => {
  await studio.openPreset("Blank race", "My race");
  await studio.square("Square 12,").click();
  await studio.rename("Jail");
  await studio.square("Square 20,").click();
  await studio.choose("Add an effect", "Go to jail");
  await studio.rulesHave("square = 12");
  await studio.square("Finish").click();
  await studio.click("Add a square before it");
  await expect(studio.square("Finish (30)")).toBeVisible();
  await expect(studio.button("Move on")).toBeDisabled();
  await studio.square("Jail").dragTo(studio.square("Start"));
  await studio.sees("The start stays the first square");
});

test("a new payment suits the game's money", async ({ studio }) => {
  for (const [game, amount] of [
    ["Change Classic", "50"],
    ["Change Funfair", "1"],
  ]) {
    await studio.click("Games", game);
    await studio.shows(game === "Change Funfair" ? "Funfair" : "Classic (US)");
    await studio.choose("Add an effect", "Pay each player");
    await expect(studio.field("Pay each player")).toHaveValue(amount);
  }
});

test("a reload keeps what is being typed", async ({ studio, page }) => {
  await studio.square("Baltic").click();
  await studio.field("Name").fill("Half a na");
  await page.reload();
  await expect(studio.field("Name")).toHaveValue("Half a na");
  await page.keyboard.press("End");
  await page.keyboard.type("me\n");
  await expect(studio.square("Half a name (3)")).toBeVisible();
  await studio.field("Name").fill("Whole");
  await page.reload();
  await expect(studio.field("Name")).toHaveValue("Whole");
  await page.keyboard.press("Enter");
  await expect(studio.square("Whole (3)")).toBeVisible();
});

test("two versions are told apart by what they hold", async ({ studio, page }) => {
  await studio.click("Dice");
  for (const dice of ["2d4", "2d5"]) {
    await studio.fill("Dice", dice);
    await studio.click("Save", "Keep this version", "Close");
  }
  await studio.fill("Dice", "2d7");
  await studio.click("Open");
  await expect(page.locator(".versions small")).toHaveText([/2d5/, /2d4/]);
});

test("a tournament that is stopped shows the games that it has played", async ({ studio }) => {
  await studio.openPreset("Blank race", "My race");
  await studio.click("Answers", "Tournament");
  await studio.fill("Games", "1000000000");
  await studio.click("Play the games");
  await studio.sees(/Games: \d{2,3},\d{3} of/);
  await studio.click("Stop");
  await studio.sees("Wins by seat");
  await studio.sees(/stopped/i);
});

test("a new design is played in place of an older game, which is kept", async ({ studio }) => {
  await studio.openPreset("Blank board", "My game");
  await studio.startGame(1);
  await studio.openPreset("Blank board", "My game");
  await studio.page.locator(".square").nth(7).click();
  await studio.rename("Jail");
  await studio.page.locator(".square").nth(15).click();
  await studio.choose("Add an effect", "Go to jail");
  await studio.click("Fill it with streets");
  await expect(studio.square("Brown Lane")).toBeVisible();
  await expect(studio.square("Jail")).not.toContainText("$");
  await studio.click("Play");
  await studio.decision();
  await expect(studio.button("Play the new rules")).toBeHidden();
  await studio.click("Design", "Step 4: Play");
  await studio.sees("Start the game");
  await studio.sees("Other games in progress");
});
