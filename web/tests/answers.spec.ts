// For one seed the page and the command line give the same figures, on any number of workers.
import { command, expect, test } from "./studio";

test.beforeEach(({ context }) =>
  context.addInitScript(() =>
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }),
  ),
);

test("the exact answers are the command line's", async ({ studio }) => {
  await studio.click("Answers");
  for (const [tab, lead, line] of [
    ["Odds", "rolls end most often", "odds classic"],
    ["Paybacks", "pay for themselves fastest", "value classic"],
    ["Cash", "The chance of each amount", "cash classic --turns 20"],
  ]) {
    await studio.click(tab);
    await studio.sees(lead);
    expect(await studio.table()).toBe(command(`${line} --format csv`));
  }
  await studio.click("Design");
  await studio.openPreset("Goose", "Game of the Goose");
  await studio.click("Answers", "Race length");
  await studio.sees("Who wins");
  expect(await studio.table()).toBe(command("reach goose --format csv"));
});

test("a tournament and a comparison are the command line's", async ({ studio }) => {
  await studio.click("Answers", "Tournament");
  await studio.choose("Player 2", "Champion: the strongest");
  await studio.fill("Games", "300");
  await studio.fill("Seed, to repeat a run", "5");
  await studio.click("Play the games");
  await studio.sees("Wins by bot");
  expect(await studio.table()).toBe(
    command(
      "play classic --players trader,champion,trader,trader --games 300 --seed 5 --format csv",
    ),
  );

  await studio.click("Design", "Money");
  await studio.fill("Salary for each lap", "400");
  await studio.rulesHave("salary = 400");
  await studio.click("Answers");
  await studio.sees("This is from before your last change");
  await studio.click("Compare");
  await studio.fill("Games", "200");
  await studio.fill("Seed, to repeat a run", "6");
  await studio.click("Compare them");
  await studio.sees("Compared with the earlier version, the present one makes");
  const withoutLabels = (table: string) => table.replace(/^[^,]*,/gm, "");
  expect(withoutLabels(await studio.table())).toBe(
    withoutLabels(
      command("compare classic --with money.salary=400 --games 200 --seed 6 --format csv"),
    ),
  );
});

test(
  "a game is balanced as on the command line, and the changes are applied",
  { tag: "@long" },
  async ({ studio, page }) => {
    test.slow();
    await studio.dropFiles("examples/lagoon/game.toml", "examples/lagoon/board.toml");
    await expect(page.locator(".title")).toHaveText("Lagoon");
    await studio.click("Is it a good game?");
    await studio.sees(/Market .*too strong/);
    await page.getByText("Who plays, and how fast").click();
    await studio.fill("Games", "1200");
    await studio.fill("Seed, to repeat a run", "7");
    await studio.fill("A game should take", "45");
    await studio.click("Find changes");
    await studio.sees("Groups' edges, after", 400_000);
    const line =
      "balance examples/lagoon/game.toml --games 1200 --seed 7 --minutes 45 --fair-seats --even-groups";
    expect(await studio.table()).toBe(command(`${line} --format csv`));
    await studio.click("Apply the changes");
    await expect(studio.button("The changes are made")).toBeDisabled();
    const { file } = JSON.parse(command(`${line} --format json`));
    const keys = (rules: string) => JSON.parse(command("rules show - --format json", rules));
    expect(keys(await studio.rules())).toEqual(keys(file));
    // A name with an accent brings the mark that Excel needs.
    await studio.click("Answers", "Odds");
    expect(await studio.table()).toMatch(/^\ufeff.*Café Row/s);
  },
);

test("long work shows progress and can be cancelled, and too much is refused", async ({
  studio,
  page,
}) => {
  await studio.click("Answers", "Tournament");
  await studio.fill("Games", "1000000000");
  await studio.click("Play the games");
  await studio.sees(/Games: [\d,]+ of 1,000,000,000/);
  await studio.click("Design", "Answers", "Stop");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await studio.fill("Games", "9000000000000");
  await studio.click("Play the games");
  await studio.sees("games are numbered from 1 to");
});
