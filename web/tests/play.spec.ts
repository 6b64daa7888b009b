import { command, expect, test } from "./studio";

test(
  "a game is played to its end, and survives a reload",
  { tag: "@long" },
  async ({ studio, page }) => {
    await studio.openPreset("Classic short", "Classic (US, short game)");
    await studio.startGame(3);
    for (let move = 0; move < 8; move++) await studio.playOneMove();
    await page.locator(".decision[aria-busy=false]").waitFor();
    const log = await page.getByRole("log").innerText();
    expect(log).toMatch(/Player 1 throws \d+/);
    await page.reload();
    await expect(page.getByRole("log")).toHaveText(log, { useInnerText: true });
    while (await studio.playOneMove());
    await expect(page.locator(".decision h2")).toHaveText(/ wins!$/);
    await expect(page.getByRole("log")).toContainText("is bankrupt");
    await studio.click("New game");
    await studio.sees("Start the game");
  },
);

test("two people bid, trade and build at one screen, with advice", async ({ studio, page }) => {
  await studio.drop([
    "town.toml",
    `dice = [[1]]
money.start = 1000
groups.red.house_cost = 50
squares = [{}, { name = "Mill", group = "red", price = 100, rents = [10, 90] }, { name = "Dam", group = "red", price = 100, rents = [10, 90] }, {}]`,
  ]);
  await expect(studio.square("Mill")).toBeVisible();
  await studio.click("Play");
  await studio.fill("Name of player 1", "Ann");
  await studio.choose("Who plays seat 2", "A person");
  await studio.fill("Name of player 2", "Bob");
  await studio.startGame(1);
  await studio.click("Roll", "Ask for advice");
  await page.getByText("All options, and why").click();
  await studio.sees("How often you win after each option");
  await studio.click("Send it to auction");
  const bid = async (name: string, amount: string) => {
    await studio.sees(`${name}, Mill (1) is up for auction`);
    await studio.fill("Your highest bid", amount);
    await studio.click("Bid");
  };
  await bid("Ann", "30");
  await bid("Bob", "70");
  await expect(page.getByRole("log")).toContainText(/Bob [^.]* pays \$31/);
  await expect(page.getByRole("log")).not.toContainText("$70");
  await studio.click("Roll");
  await studio.sees("Ann, it is your turn");
  await studio.click("Roll", "Buy it for $100");
  await studio.sees("Bob, it is your turn");
  await studio.click("Trade");
  await page.getByRole("checkbox", { name: /Dam/ }).check();
  await studio.fill("Cash from Bob", "200");
  await studio.click("Is it a good trade?");
  await studio.sees("How often you win after each option");
  await studio.click("Make the offer");
  await studio.sees("Ann, Bob offers you $200 for Dam (2)");
  await studio.click("Accept", "Build on Mill (1) for $50");
  await expect(page.locator(".buildings i")).toHaveCount(1);
  await expect(page.locator(".players .cash")).toHaveText(["$1,100", "$719"]);
  await studio.click("Take a move back");
  await expect(page.locator(".buildings i")).toHaveCount(0);
});

test(
  "the offers of bots can be declined all at once",
  { tag: "@long" },
  async ({ studio, page }) => {
    await studio.seatChampions();
    await studio.startGame(2);
    const declineAll = studio.button("Decline all bots until my turn");
    const decision = page.locator(".decision[aria-busy=false]");
    do {
      await studio.playOneMove();
      await studio.decision();
    } while (!(await declineAll.isVisible()));
    await declineAll.click();
    await expect(decision.locator("h2")).not.toContainText("offers you");
  },
);

test("a race is played with one press a turn", async ({ studio, page }) => {
  await studio.openPreset("Goose", "Game of the Goose");
  await studio.startGame(4);
  while (await studio.playOneMove());
  await expect(page.locator(".decision h2")).toHaveText(/wins/);
});

test("a position is opened, changed, judged and saved", { tag: "@long" }, async ({ studio }) => {
  await studio.dropFiles("examples/table.toml");
  await studio.click("Who wins?");
  await studio.sees("Each player's chance");
  await studio.click(/^What should .* do/);
  await studio.sees("How often you win after each option");
  const games = "--games 50 --seed 1 --format csv";
  const saved = await studio.download("Save it (.toml)");
  expect(command(`play classic --position - ${games}`, saved.toString())).toBe(
    command(`play classic --position examples/table.toml ${games}`),
  );

  await studio.click("Clear it");
  await studio.choose("Owner of Boardwalk", "Player 2");
  await studio.choose("Buildings on Boardwalk", "A hotel");
  await expect(studio.button("Who wins?")).toBeDisabled();
  await studio.choose("Owner of Park Place", "Player 2");
  await studio.choose("Buildings on Park Place", "4 houses");
  await studio.click("Play on from here");
  await studio.sees("Player 1, it is your turn");
});

test("Undo in a game takes a move back, and leaves the rules alone", async ({ studio, page }) => {
  await studio.click("Dice");
  await studio.fill("Dice", "2d4");
  await studio.rulesHave("2d4");
  await studio.startGame(3);
  const asked = await page.getByRole("log").innerText();
  await studio.playOneMove();
  await expect(page.getByRole("log")).toContainText("Player 1 throws");
  await studio.click("Undo");
  await expect(page.getByRole("log")).toHaveText(asked, { useInnerText: true });
  await studio.rulesHave("2d4");
});

test("a game goes on while a faulty file is open", async ({ studio, page }) => {
  await studio.startGame(3);
  await studio.playOneMove();
  const shown = await studio.game();
  await studio.drop(["draft.toml", "dice = = 3"]);
  await studio.sees("Undo the change");
  await page.reload();
  await studio.click("Play");
  expect(await studio.game()).toEqual(shown);
});

test("a square that is left only on some throws is designed and played", async ({
  studio,
  page,
}) => {
  await studio.drop([
    "pit.toml",
    'dice = [[1, 2]]\nplayers = 2\nend = "overshoot"\nsquares = [{ name = "Pit" }, {}, {}]',
  ]);
  await studio.square("Pit").click();
  const label = "Stay until you throw one of these totals";
  await studio.choose("Add an effect", label);
  await studio.fill(label, "2");
  await studio.rulesHave("leave_on = [2]");
  await studio.startGame(14);
  while (await studio.playOneMove());
  // Only a 2 leaves the pit, and it reaches the finish, so the first to throw one wins.
  const log = await page.getByRole("log").innerText();
  const totals = [...log.matchAll(/throws (\d)/g)].map(([, total]) => total).join("");
  expect(totals).toMatch(/^1{3,}2$/);
  await expect(page.locator(".decision h2")).toHaveText(/wins/);
});

test("a reversed order of play is designed, played and kept in a position", async ({
  studio,
  page,
}) => {
  await studio.drop([
    "ring.toml",
    'dice = [[1]]\nplayers = 3\nsize = 10\nmoney.start = 100\nsquares = [{}, { name = "Turn" }]',
  ]);
  await studio.square("Turn").click();
  await studio.choose("Add an effect", "Reverse the order of play");
  await studio.rulesHave("reverse_order = true");
  await studio.click("Play");
  for (const seat of [2, 3]) await studio.choose(`Who plays seat ${seat}`, "A person");
  await studio.startGame(1);
  await studio.playOneMove();
  await studio.sees("Player 3, it is your turn");
  await page.reload();
  await studio.sees("The order of play is reversed.");

  await studio.click("Who wins from here?");
  await page.getByLabel("The order of play is reversed").check();
  expect((await studio.download("Save it (.toml)")).toString()).toContain("reversed = true");
  await studio.click("Play on from here");
  await studio.sees("The order of play is reversed.");
});
