// Every screen, wide and narrow, light and dark. With SCREENSHOTS=folder it leaves their pictures there.
import { readFileSync } from "node:fs";

import AxeBuilder from "@axe-core/playwright";

import { expect, inProject, test } from "./studio";

const example = (name: string) => readFileSync(inProject(`examples/${name}`), "utf8");

for (const width of [1440, 360]) {
  for (const colorScheme of ["light", "dark"] as const) {
    test(
      `every screen is accessible and fits, ${width} pixels wide in the ${colorScheme}`,
      { tag: "@long" },
      async ({ studio, page }) => {
        test.slow();
        await page.setViewportSize({ width, height: width > 400 ? 900 : 740 });
        await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
        const look = async (name: string, text: string | RegExp) => {
          await studio.sees(text, 120_000);
          const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
          const serious = violations.filter(
            ({ impact }) => impact === "serious" || impact === "critical",
          );
          expect
            .soft(serious.map(({ id, nodes }) => `${name}: ${id} ${nodes[0]?.html}`))
            .toEqual([]);
          expect
            .soft(await page.evaluate(() => document.documentElement.scrollWidth), name)
            .toBe(width);
          const folder = process.env.SCREENSHOTS;
          if (folder)
            await page.screenshot({
              path: `${folder}/${width}-${colorScheme}-${name}.png`,
              fullPage: true,
            });
        };

        await studio.click("Games");
        await look("gallery", "Snakes and ladders");
        await studio.click("Design");
        await studio.square("Baltic").click();
        await look("square", "Hotels on orange");
        await studio.field("Show the rules as text").check();
        await studio.choose("Add an effect", "Go to jail");
        await studio.fill("Bare", "dear");
        await look("text", "The board shows the last rules that worked");
        await studio.field("Show the rules as text").uncheck();
        await look("fault", "Go to Baltic Avenue");
        await studio.click("Undo the change");
        for (const [part, text] of [
          ["Game", "Kind of board"],
          ["Dice", "Doubles"],
          ["Cards", "Add a deck"],
          ["Groups", "Cost of a house"],
          ["Money", "House rules"],
          ["Ending", "A quicker start"],
          ["Tokens", "Tokens and routes"],
          ["Counters", "What happens by itself"],
          ["Characters", "Each player gets one character"],
          ["In words", "The rules in words"],
        ]) {
          await studio.click(part);
          await look(part.toLowerCase(), text);
        }
        await studio.click("Open");
        await look("open", "Choose a file");
        await studio.click("Close", "Save", "Copy a link");
        await look("save", "opens only here");
        await studio.click("Close");
        await studio.dropFiles("examples/lagoon/board.csv");
        await look("import", "Heron Way ·");
        await studio.click("Close", "Answers");

        await page.getByText("Who plays, and how fast").click();
        await studio.choose("Bots", "Trader: good, and quick");
        await studio.fill("Games", "100");
        await studio.fill("Seed, to repeat a run", "2");
        await studio.click("Judge it again");
        await studio.sees("Wins by seat");
        await studio.fill("A game should take", "40");
        await page.getByLabel("No group too strong or weak").uncheck();
        await page.getByLabel("Fair to every seat").uncheck();
        await studio.click("Find changes");
        await look("balance", "Groups' edges, after");
        for (const [tab, run, text] of [
          ["Odds", "", "The likeliest squares"],
          ["Paybacks", "", "Shorter is stronger"],
          ["Cash", "", "The chance of each amount"],
          ["Tournament", "Play the games", "still running"],
          ["Compare", "Compare them", "beyond luck"],
        ]) {
          await studio.click(tab, ...(run ? [run] : []));
          await look(tab.toLowerCase(), text);
        }

        await studio.click("Play");
        await look("setup", "Start the game");
        await studio.seatChampions();
        await studio.startGame(2);
        while (!(await (await studio.decision()).innerText()).includes("offers you"))
          await studio.playOneMove();
        await look("offer", "Make a counter-offer");
        await studio.click("Decline");
        for (let move = 0; move < 5; move++) await studio.playOneMove();
        while (!(await studio.button("Trade").isVisible())) await studio.playOneMove();
        await studio.click("Ask for advice");
        await look("game-in-play", "Follow the advice");
        await studio.click("Trade");
        await look("trade", "Make the offer");
        await studio.click("Close");
        await studio.dropFiles("examples/table.toml");
        await studio.click("Who wins?");
        await look("position", "Each player's chance");

        await studio.click("Print");
        await look("print", "Print on A4 paper");

        await studio.click("Check");
        await studio.fill("What the program printed", example("student-counts.txt"));
        await studio.click("Check it");
        await look("counts", "Has a known mistake");
        await studio.click("A dice log");
        await studio.fill("The dice log", example("contest-sample.txt"));
        await studio.click("Step through the log");
        await look("log", "Roll 1: Player 1");
        await studio.click("Learn");
        await look("spread", "In the long run");
        await studio.click("A simulation closes in");
        await look("simulation", /, exactly /);

        await studio.click("Check", "Counts or a trace");
        await studio.fill("Rolls that it made, for shares", "12.5");
        await studio.fill("Column with the figures", "2");
        await look("out-of-date", "out of date");

        await studio.click("Design", "Square");
        await studio.rename("Old Street");
        await studio.click("Save", "Keep this version", "Close");
        await studio.openPreset("Snakes and ladders", "Snakes and ladders");
        await studio.click("Open");
        await look("stored", "Your other games");
        await studio.click("Close");
        await look("race", "Share of rolls");
        await studio.click("Answers", "Race length");
        await look("race-length", "needs exactly so many rolls");

        await studio.openPreset("Blank board", "My game");
        await look("blank", "Fill it with streets");
        await studio.click("Games", "Play Ludo", "Start the game");
        while (!(await (await studio.decision()).innerText()).includes("Pick a token"))
          await studio.playOneMove();
        await look("ludo", "Touch one of the tokens");
        await studio.click("Games", "Play Garden", "Start the game");
        while (await studio.playOneMove());
        await look("look-back", "Turning points");
      },
    );
  }
}
