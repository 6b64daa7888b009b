// An answer is marked as soon as anything that it rests on has changed.
import { readFileSync } from "node:fs";

import { expect, inProject, test, type Studio } from "./studio";

const example = (name: string) => readFileSync(inProject(`examples/${name}`), "utf8");

const marks = ({ page }: Studio) => page.getByText("it is out of date");

/** Each change marks the answer, and taking the change back takes the mark away. */
async function goesOutOfDate(studio: Studio, changes: [string, string][], count = 1) {
  for (const [label, next] of changes) {
    await expect(marks(studio), label).toHaveCount(0);
    const field = studio.field(label);
    const before = await field.inputValue();
    const isList = await field.evaluate((it) => it instanceof HTMLSelectElement);
    await (isList ? studio.choose(label, next) : studio.fill(label, next));
    await expect(marks(studio), label).toHaveCount(count);
    await (isList ? field.selectOption(before) : studio.fill(label, before));
  }
  await expect(marks(studio)).toHaveCount(0);
}

async function editTheRules(studio: Studio, backTo: string, count = 1) {
  await studio.click("Design", "Dice");
  await studio.fill("Dice", "2d4");
  await studio.click(backTo);
  await expect(marks(studio)).toHaveCount(count);
}

test("a check of counts goes out of date", async ({ studio }) => {
  await studio.openPreset("Euler 84", "Project Euler 84");
  await studio.click("Check");
  await studio.choose("The game that it should play", "The game under Design: Project Euler 84");
  await studio.fill("What the program printed", example("student-counts.txt"));
  await studio.click("Check it");
  await studio.sees("Has a known mistake");
  await goesOutOfDate(studio, [
    ["What the program printed", "1 2 3"],
    ["The game that it should play", "The contest game Brownopoly"],
    ["Rolls that it made, for shares", "1000"],
    ["Column with the figures", "2"],
  ]);
  await studio.drop(["more.txt", "1"]);
  await expect(marks(studio)).toHaveCount(1);
  await studio.click("Remove more.txt");
  await expect(marks(studio)).toHaveCount(0);
  await editTheRules(studio, "Check");
  await studio.click("Check it");
  await expect(marks(studio)).toHaveCount(0);
});

test("a refereed log and its steps go out of date", async ({ studio }) => {
  await studio.click("Check", "A dice log");
  await studio.fill("The dice log", example("contest-sample.txt"));
  await studio.fill("What the program printed", "nothing");
  await studio.click("Check it", "Step through the log");
  await studio.sees("The verdict");
  await studio.sees("Roll 1: Player 1");
  await goesOutOfDate(studio, [["What the program printed", "something"]]);
  await goesOutOfDate(studio, [["The dice log", "1\n1\n1 2"]], 2);
});

test("a tournament and a comparison go out of date", async ({ studio }) => {
  await studio.click("Answers", "Tournament");
  await studio.fill("Games", "50");
  await studio.click("Play the games");
  await studio.sees("Wins by seat, with");
  await goesOutOfDate(studio, [
    ["Player 2", "Random"],
    ["Games", "60"],
  ]);
  await studio.click("Compare");
  await studio.fill("Games", "50");
  await studio.click("Compare them");
  await studio.sees("beyond luck");
  await goesOutOfDate(studio, [
    ["Compare with", "Having 3 players"],
    ["Bots", "Random"],
    ["Seed, to repeat a run", "4"],
  ]);
  await editTheRules(studio, "Answers");
  // The mark stays while the old answer does, even once a new one is being worked out.
  await studio.fill("Games", "100000000");
  await studio.click("Compare them");
  await studio.sees(/Games: /);
  await expect(marks(studio)).toHaveCount(1);
});

test("advice on a trade in a position goes out of date", async ({ studio, page }) => {
  await studio.drop(["race.toml", "extends = 'classic'\nname = 'Brief'\nending.rounds = 3"]);
  await studio.shows("Brief");
  await studio.drop(["p.toml", "round = 1\n[[players]]\ndeeds = ['Baltic']\n[[players]]"]);
  await page.getByText("Weigh a trade").click();
  await page.getByRole("checkbox", { name: /Baltic/ }).check();
  await studio.click("Is it a good trade?");
  await studio.sees("How often you win after each option");
  await goesOutOfDate(studio, [["Cash from Player 2", "90"]]);
  await studio.fill("Cash", "700");
  await expect(marks(studio)).toHaveCount(1);
});

test("the verdict goes out of date, and the report has the very same one", async ({
  studio,
  page,
}) => {
  await studio.openPreset("Snakes and ladders", "Snakes and ladders");
  await studio.click("Answers");
  await studio.sees("Wins by seat");
  await page.getByText("Who plays, and how fast").click();
  await goesOutOfDate(studio, [["Bots", "Random"]]);
  await studio.fill("Seconds for a turn", "47");
  await expect(marks(studio)).toHaveCount(1);
  await studio.click("Judge it again");
  await expect(marks(studio)).toHaveCount(0);
  const sentences = await page.locator(".explanation p, .explanation li").allTextContents();
  const timed = sentences.filter((text) => /47 seconds|minutes|hour/.test(text));
  expect(timed.join()).toContain("47 seconds");

  await studio.click("Save");
  const html = (await studio.download("Report with every answer (.html)")).toString();
  const report = await page.evaluate(
    (text) => new DOMParser().parseFromString(text, "text/html").body.textContent,
    html,
  );
  for (const text of timed) expect(report?.toLowerCase()).toContain(text.toLowerCase());
});
