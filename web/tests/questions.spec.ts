// The questions of a game: one press answers one, and none suggests a ruinous answer.
import { expect, test, type Studio } from "./studio";

/** Every roll is a 1, and the bank has one house. */
const RULES = `name = "Town"
dice = [[1]]
money.start = 1000
buildings.houses = 1
groups.red.house_cost = 50
groups.blue.house_cost = 50
squares = [
  {},
  { name = "Mill", group = "red", price = 100, rents = [10, 90] },
  { name = "Dam", group = "blue", price = 100, rents = [10, 90] },
  { name = "Weir", group = "green", price = 100, rents = [10] },
]`;

async function playFrom(studio: Studio, ann: string, bob: string) {
  await studio.drop(["town.toml", RULES]);
  await studio.shows("Town");
  const players = `[[players]]\nname = "Ann"\n${ann}\n[[players]]\nname = "Bob"\n${bob}`;
  await studio.drop(["position.toml", players]);
  await studio.click("Play on from here");
  await studio.decision();
}

test("a double click answers one question, however slow it is", async ({ studio, page }) => {
  await playFrom(studio, "", "");
  await studio.button("Roll").hover({ position: { x: 9, y: 9 } });
  await page.mouse.down();
  await page.mouse.up();
  await studio.sees("is for sale");
  await studio.decision();
  await studio.button("Buy it for $100").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  expect((await studio.game()).question).toContain("is for sale");
});

test("a click just as a question comes up does not answer it", async ({ studio, page }) => {
  await playFrom(studio, "", "");
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
  await studio.click("Roll");
  await studio.button("Buy it for $100").click({ force: true });
  await page.clock.resume();
  expect((await studio.game()).question).toContain("is for sale");
});

for (const [act, question, ann, bob] of [
  ["buy a deed", "is for sale", "", ""],
  [
    "sell a house",
    "Raise the rest",
    'cash = 5\ndeeds = [{ square = "Dam", houses = 1 }]',
    'deeds = ["Mill"]',
  ],
]) {
  test(`Enter rolls, and does not go on to ${act}`, async ({ studio, page }) => {
    await playFrom(studio, ann, bob);
    await page.keyboard.press("Enter");
    await studio.sees(question);
    const asked = await studio.game();
    await page.keyboard.press("Enter");
    expect(await studio.game()).toEqual(asked);
    await page.keyboard.press("Tab");
    await expect(page.locator(".decision [role=group] :focus")).toHaveCount(1);
  });
}

test("Enter after a sale does not sell again", async ({ studio, page }) => {
  await studio.drop([
    "town.toml",
    RULES.replace("houses = 1", "houses = 9").replace("90]", "90, 99]"),
  ]);
  await studio.shows("Town");
  await studio.drop([
    "p.toml",
    "[[players]]\ndeeds = [{ square = 'Mill', houses = 2 }]\n[[players]]",
  ]);
  await studio.click("Play on from here");
  await (await studio.decision()).locator("summary").click();
  await studio.click(/^Sell a/);
  await expect(page.locator(".buildings i")).toHaveCount(1);
  await expect(studio.button("Roll")).toBeFocused();
});

test("Enter that is held down rolls once", async ({ studio, page }) => {
  await studio.openPreset("Goose", "Game of the Goose");
  await studio.startGame(4);
  await studio.decision();
  await studio.button("Roll").focus();
  await page.keyboard.down("Enter");
  await expect(page.getByRole("log")).toContainText("Player 1 throws");
  const asked = await studio.game();
  await page.keyboard.down("Enter");
  expect(await studio.game()).toEqual(asked);
});

test(
  "Enter does not accept a trade, nor the next offer after one is declined",
  { tag: "@long" },
  async ({ studio, page }) => {
    await studio.seatChampions();
    await studio.startGame(2);
    while (!(await studio.game()).question.includes("offers you")) await studio.playOneMove();
    for (let offer = 0; offer < 2; offer++) {
      const asked = await studio.game();
      expect(asked.question).toContain("offers you");
      await page.keyboard.press("Enter");
      expect(await studio.game()).toEqual(asked);
      await studio.button("Decline").press("Enter");
    }
  },
);

test("a double click removes one square", async ({ studio, page }) => {
  await studio.openPreset("Blank board", "My game");
  await studio.square("Square 3,").click();
  await studio.button("Remove it").dblclick();
  await studio.rulesHave("size = 19");
  await studio.button("Next square").dblclick();
  await expect(page.getByRole("heading", { name: "Square 5" })).toBeVisible();
});

test("a bid for a scarce house starts at the least bid", async ({ studio }) => {
  await playFrom(studio, 'deeds = ["Mill"]', 'deeds = ["Dam"]');
  await studio.click("Build on Mill (1) for $50");
  await studio.sees("How many would you buy now?");
  await studio.playOneMove();
  await studio.sees("a scarce house is up for auction, from $50");
  await expect(studio.field("Your highest bid")).toHaveValue("50");
});

for (const [cash, bid] of [
  [101, "100"],
  [100, "1"],
  [60, "1"],
] as const) {
  test(`with $${cash}, a bid for a deed of $100 starts at $${bid}`, async ({ studio }) => {
    await playFrom(studio, `cash = ${cash}`, "");
    await studio.click("Roll", "Send it to auction");
    await expect(studio.field("Your highest bid")).toHaveValue(bid);
  });
}

test("there is advice on a trade at the end of one's turn", async ({ studio, page }) => {
  await playFrom(studio, 'deeds = ["Mill"]', "");
  await studio.click("Roll");
  await studio.sees("you may build or trade before Bob rolls");
  await studio.click("Trade");
  await page.getByRole("checkbox", { name: /Mill/ }).check();
  await studio.click("Is it a good trade?");
  await studio.sees("How often you win after each option");
});

test("a deed's buttons show what it costs or raises", async ({ studio, page }) => {
  const deeds = "[1, 3, { square = 5, mortgaged = true }]";
  await studio.drop(["p.toml", `[[players]]\ndeeds = ${deeds}\n[[players]]`]);
  await studio.click("Play on from here");
  await expect(page.locator("[data-action]")).toHaveText([
    "Build $50",
    "Mortgage $30",
    "Build $50",
    "Mortgage $30",
    "Lift mortgage $110",
  ]);
});
