import { readFileSync } from "node:fs";

import { expect, test } from "./studio";

const example = (name: string): [string, string] => [
  name,
  readFileSync(new URL(`../../examples/${name}`, import.meta.url), "utf8"),
];

test("a game with counters is made from forms alone", async ({ studio, page }) => {
  await studio.click("Games", "Blank race", "Counters");
  await studio.fill("Name of a new counter", "stars");
  await studio.fill("Most", "3");
  await studio.click("Square", "Next square");
  await studio.choose("Add an effect", "The path leads on to, or forks");
  await studio.fill("The path leads on to, or forks", "2, 5");
  await studio.choose("Add an effect", "If a condition holds");
  await studio.fill("If a condition holds", "throw < 3");
  const then = page.getByRole("group", { name: "Then" });
  await then.getByLabel("Add an effect").selectOption({ label: "Add to counters" });
  await studio.fill("Stars", "min(throw, 2) + 1");
  await studio.click("Characters");
  await studio.fill("Name of a new character", "Driver");
  await studio.choose("Add an effect", "After the throw");
  const moment = page.getByRole("group", { name: "After the throw" });
  await moment.getByLabel("Add an effect").selectOption({ label: "Add to the throw" });
  await studio.click("Ending");
  await studio.fill("A player wins if", "stras >= 3");
  await studio.sees("Did you mean “stars”?");
  await studio.fill("A player wins if", "stars >= 3");
  await studio.rulesHave("next = [2, 5]", 'stars = "min(throw, 2) + 1"', "add_to_throw = 1");
  await studio.click("In words");
  await studio.sees("as soon as your count of stars is at least 3");
});

test("the table shows counters, characters and kept cards", async ({ studio, page }) => {
  await studio.drop(example("seaside.toml"));
  await studio.sees("Seaside");
  await studio.click("Play", "Who wins from here?");
  await studio.fill("Season", "3");
  await studio.choose("Character", "Local");
  await studio.choose("Kept card 1", "Stay with friends");
  await studio.click("Play on from here");
  await expect(page.locator(".players li").first()).toContainText(/Local.*Stay with friends/);
  await studio.sees("season: 3");
});

test("a party game is played to its end", { tag: "@long" }, async ({ studio, page }) => {
  test.slow();
  await studio.drop(example("star-carnival.toml"));
  await studio.sees("Star Carnival");
  await studio.click("Play", "Remove one", "Remove one");
  await studio.startGame(4);
  await expect(page.locator(".players li").first()).toContainText("coins: 5 · stars: 0");
  while (await studio.playOneMove());
  await expect(page.locator(".decision h2")).toHaveText(/ wins!$/);
});
