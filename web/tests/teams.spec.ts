import { command, expect, test } from "./studio";

test(
  "a game of Ludo is played to its end, also by touching the tokens",
  { tag: "@long" },
  async ({ studio, page }) => {
    test.slow();
    await studio.openPreset("Ludo", "Ludo");
    await studio.click("Play", "Remove one", "Remove one");
    await studio.startGame(4);
    await expect(page.locator(".piece")).toHaveCount(8);
    // Two players sit opposite, and each has a lane of five and a square to enter on.
    await expect(page.locator(".square.lane.seat-1")).toHaveCount(6);
    await expect(studio.square("Square 63")).toHaveClass(/seat-1/);
    while ((await (await studio.decision()).innerText()).includes("your turn"))
      await studio.playOneMove();
    await studio.sees("Pick a token");
    const log = await page.getByRole("log").innerText();
    await page.locator("button.piece").last().click();
    await expect(page.getByRole("log")).not.toHaveText(log, { useInnerText: true });
    while (await studio.playOneMove());
    await expect(page.locator(".decision h2")).toHaveText(/ wins!$/);
    await expect(page.locator(".players")).toContainText("4 on Finish (73)");
  },
);

test(
  "a small game is solved in the page, and a large one is refused",
  { tag: "@long" },
  async ({ studio, page }) => {
    await studio.openPreset("Royal Game of Ur", "Royal Game of Ur");
    await studio.click("Answers", "Best play");
    await studio.sees("too many to solve");
    await studio.click("Design", "Tokens");
    await studio.fill("Tokens of each player", "2");
    await studio.click("Answers");
    await studio.sees("51.86% for seat 1");
    await studio.click("Play", "Who wins from here?");
    await studio.choose("Token 1", "Square 9");
    await studio.fill("What Player 1 has just thrown, for advice on the move", "3");
    await studio.click("What should Player 1 do?");
    await studio.sees("Move from square 9 to Rosette (12)");
    await expect(page.locator(".piece")).toHaveCount(4);
  },
);

test("routes are typed as squares and runs", async ({ studio }) => {
  await studio.click("Games", "Blank race", "Tokens");
  await studio.fill("Routes", "0, 1-14, 29 / 0, 28 to 10, 29");
  await studio.rulesHave("from = 28");
  await expect(studio.field("Routes")).toHaveValue("0, 1 to 14, 29 / 0, 28 to 10, 29");
  const { routes } = JSON.parse(command("rules show - --format json", await studio.rules()));
  expect(routes[0]).toEqual([0, { from: 1, to: 14 }, 29]);
});
