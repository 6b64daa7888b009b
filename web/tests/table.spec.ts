// What is seen to happen in a game, and what a player can do about it.
import type { Page } from "@playwright/test";

import { expect, test, type Studio } from "./studio";

/** Everybody throws 1 and 2. The first square reached deals a card that ruins whoever draws it. */
const RUIN = `dice = [[1], [2]]
players = 3
size = 12
money.start = 100
start = [0, 1, 5]
squares = [{}, { at = 3, draw = "fate" }, { at = 4, pay = 30 }, { at = 9, group = "a", price = 500, rents = [1] }]
decks.fate = { order = "cycle", cards = [{ text = "The roof falls in", pay = 900 }] }`;

async function start(studio: Studio, rules: string, people = 1) {
  await studio.drop(["game.toml", `name = "Trial"\n${rules}`]);
  await studio.shows("Trial");
  await studio.click("Play");
  for (let seat = 2; seat <= people; seat++)
    await studio.choose(`Who plays seat ${seat}`, "A person");
  await studio.startGame(1);
}

/** Presses a button, and gives all that is then held up or stepped on until the next question. */
async function watch({ page }: Studio, press: () => Promise<void>): Promise<string[]> {
  await page.evaluate(() => {
    const seen: string[] = ((window as unknown as { seen: string[] }).seen = []);
    new MutationObserver(() => {
      const piece = document.querySelector<HTMLElement>(".piece.moving");
      const text =
        document.querySelector(".held-up")?.textContent ??
        (piece && `step ${piece.textContent} ${piece.style.left} ${piece.style.top}`);
      if (text && seen.at(-1) !== text) seen.push(text);
    }).observe(document.body, { subtree: true, childList: true });
  });
  await press();
  await page.getByText("is playing…").waitFor();
  await page.locator(".decision[aria-busy=false]").waitFor();
  return page.evaluate(() => (window as unknown as { seen: string[] }).seen);
}

const steps = (seen: string[], seat: number) => seen.filter((it) => it.startsWith(`step ${seat}`));
const cash = (page: Page) => page.locator(".players .cash");

test("dice, steps, a card, a payment and a bankruptcy are seen", async ({ studio, page }) => {
  await start(studio, RUIN, 3);
  await studio.choose("Speed", "Fast");
  await studio.decision();
  const first = await watch(studio, () => studio.click("Roll"));
  expect(steps(first, 1)).toHaveLength(3);
  expect(first.slice(3).join("|")).toMatch(/^Fate ?The roof falls in\|.*Player 1 is bankrupt!$/);
  await expect(page.getByRole("img", { name: "The dice show 1 and 2" })).toBeVisible();
  await studio.sees("Player 1 is bankrupt, and out of the game");

  await page.emulateMedia({ reducedMotion: "reduce" });
  const second = await watch(studio, () => studio.click("Roll"));
  expect(steps(second, 2)).toHaveLength(1);
  expect(second.at(-1)).toMatch(/Player 2\$30 The bank/);
  await expect(page.locator(".die").first()).toHaveCSS("animation-name", "none");
  await expect(cash(page)).toHaveText(["Bankrupt", "$70", "$100"]);
});

test("a capture is seen, and a slow move can be skipped", async ({ studio, page }) => {
  await start(
    studio,
    'dice = [[2]]\nplayers = 2\nend = "overshoot"\nmeeting = "send_home"\nsize = 20\nsquares = [{}]',
  );
  await studio.choose("Speed", "Fast");
  await studio.decision();
  const seen = await watch(studio, () => studio.click("Roll"));
  expect(seen.at(-1)).toContain("Player 1 is knocked back!");
  await studio.choose("Speed", "Slow");
  await studio.click("Roll", "Skip");
  await expect(page.locator(".decision h2")).toHaveText(/your turn/, { timeout: 2000 });
});

test("an offer shows its mortgages and is countered, and the buyer builds", async ({
  studio,
  page,
}) => {
  await start(
    studio,
    `dice = [[1]]
players = 2
start = [0, 1]
money.start = 500
groups.red.house_cost = 50
squares = [{}, { name = "Mill", group = "red", price = 100, rents = [1, 9] }, { name = "Dam", group = "red", price = 100, rents = [1, 9] }, {}, {}]`,
    2,
  );
  await studio.click("Roll", "Buy it for $100", "Roll", "Buy it for $100");
  await studio.click("Let Player 2 build or trade first");
  await studio.sees("Player 2, you may build or trade");
  await studio.decision();
  await page.getByText("Sell, mortgage or lift a mortgage").click();
  await studio.click("Mortgage Dam (2) for $50", "Trade");
  await page.getByRole("checkbox", { name: /Dam/ }).check();
  await studio.fill("Cash from Player 1", "300");
  await studio.click("Make the offer");
  await expect(page.locator(".offer .item")).toHaveText([
    /Player 1 gets.*Dam mortgaged ?whole group/,
    /Player 2 gets.*\$300/,
  ]);
  await studio.click("Make a counter-offer");
  await studio.fill("Cash from Player 1", "120");
  await studio.click("Make the offer");
  await studio.sees("Player 1 offers you $120 for Dam (2)");
  await studio.click("Accept", "Lift the mortgage on Dam (2) for $55", "Build on Mill (1) for $50");
  await expect(cash(page)).toHaveText(["$175", "$570"]);
});

test("advice comes unasked, and is followed at an auction too", async ({ studio, page }) => {
  // Whoever owns the one deed wins.
  await start(
    studio,
    `dice = [[1]]\nplayers = 2\nmoney.start = 100\nending.rounds = 9
squares = [{}, { group = "a", price = 50, rents = [10] }]`,
  );
  await studio.field("Advice without asking").check();
  await studio.click("Roll");
  await studio.sees("Advice: Buy it for $50");
  await studio.click("Follow the advice");
  await expect(cash(page).first()).toHaveText("$50");
  await studio.click("Take a move back", "Send it to auction");
  await studio.sees(/Advice: Bid/);
  await studio.click("Follow the advice");
  await expect(page.getByRole("log")).toContainText("answers in the auction");
});

test("the bots' first moves are seen, and the arrow keys make none", async ({ studio, page }) => {
  const fork =
    "dice = [[1]]\nplayers = 2\nend = 'overshoot'\nsquares = [{ next = [1, 2] }, {}, {}, {}, {}]";
  await start(studio, fork);
  await studio.choose("Speed", "Fast");
  await studio.click("New game");
  await studio.choose("Who plays seat 1", "Champion: the strongest");
  await studio.choose("Who plays seat 2", "A person");
  const seen = await watch(studio, () => studio.click("Start the game"));
  expect(steps(seen, 1)).toHaveLength(1);
  await studio.click("Roll");
  await studio.decision();
  await page.locator("button.square").first().focus();
  for (let step = 0; step < 2; step++) await page.keyboard.press("ArrowRight");
  await expect(page.locator(".square.target")).toHaveCount(2);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("log")).toContainText(/Player 2[^.]* 2\b/);
});
