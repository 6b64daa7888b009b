// From the gallery to the end of a game, as a newcomer goes: change, check, balance, play and print.
import { spawnSync } from "node:child_process";

import { expect, test, type Studio } from "./studio";

interface Journey {
  /** Ends with a square that is called Pond. */
  design: (studio: Studio) => Promise<void>;
  /** A part of the rules in words that the design has brought. */
  rule: string | RegExp;
  /** The way in which it is also tested in a quick run. */
  quick?: string;
}

const JOURNEYS: Record<string, Journey> = {
  "a property game": {
    design: async (studio) => {
      await studio.click("Blank board", "Fill it with streets", "End it after 15 rounds", "Ending");
      await studio.fill("End after so many rounds", "7");
      await studio.press(studio.square("Brown Lane"));
    },
    rule: /7 rounds|round 7/,
    quick: "touch",
  },
  Ludo: {
    design: async (studio) => {
      await studio.click("Ludo", "Game");
      await studio.fill("Number of players", "2");
      await studio.click("Tokens");
      await studio.fill("Tokens of each player", "2");
      await studio.fill("Totals that enter a token", "1, 2, 6");
      await studio.press(studio.square("Square 5,"));
    },
    rule: /2 tokens/,
  },
  "a game with counters": {
    design: async (studio) => {
      await studio.click("Blank race", "Counters");
      await studio.fill("Name of a new counter", "stars");
      await studio.choose("Add an effect", "After the roll");
      const moment = studio.page.getByRole("group", { name: "After the roll" });
      await moment.getByLabel("Add an effect").selectOption({ label: "Add to counters" });
      await studio.fill("Stars", "throw / 3");
      await studio.click("Ending");
      await studio.fill("A player wins if", "stars >= 4");
      await studio.press(studio.square("Square 5,"));
    },
    rule: "stars is at least 4",
    quick: "mouse",
  },
};

for (const way of ["mouse", "touch"]) {
  test.describe(`by ${way}`, () => {
    test.use({ isNewcomer: true });
    if (way === "touch") test.use({ hasTouch: true, viewport: { width: 390, height: 800 } });

    for (const [name, { design, rule, quick }] of Object.entries(JOURNEYS)) {
      const tag = way === quick ? [] : "@long";
      test(
        `${name} is designed, balanced, played and printed`,
        { tag },
        async ({ studio, page }) => {
          test.slow();
          await design(studio);
          await studio.rename("Pond");
          await studio.click("Next: check it");
          await studio.sees(rule);

          await studio.click("Next: balance it");
          await studio.sees("Wins by seat", 120_000);
          await expect(page.locator(".lead").first()).toContainText("minute");

          await studio.click("Try it yourself");
          await studio.fill("Seed, to repeat the dice", "5");
          await studio.click("Start the game");
          await studio.choose("Speed", "At once");
          await studio.press(studio.field("Advice without asking"));
          let touched = 0;
          do {
            await studio.decision();
            const token = page.locator("button.piece").first();
            if ((await token.count()) === 0) continue;
            const log = await page.getByRole("log").innerText();
            await studio.press(token);
            await expect(page.getByRole("log")).not.toHaveText(log, { useInnerText: true });
            touched++;
          } while (await studio.playOneMove());
          expect(touched > 0).toBe(name === "Ludo");
          await expect(page.locator(".decision h2")).toHaveText(/ wins/);
          await studio.sees("Each player's chance to win", 120_000);
          await studio.sees(/more games in 100|No decision cost enough/, 120_000);

          await studio.click("Next: print it");
          const input = await studio.download("Save the kit (.pdf)");
          const text = spawnSync("pdftotext", ["-", "-"], { input, encoding: "utf8" }).stdout;
          expect(text).toContain("Pond");
        },
      );
    }
  });
}

test.describe("by keyboard alone", () => {
  test.use({ isNewcomer: true });

  test("a game is chosen, changed, played and printed", async ({ studio, page }) => {
    const reach = async (target: ReturnType<Studio["button"]>) => {
      await target.waitFor();
      const isThere = () => target.evaluate((it) => it === document.activeElement);
      for (let presses = 0; !(await isThere()); presses++) {
        expect(presses).toBeLessThan(120);
        await page.keyboard.press("Tab");
      }
    };
    const enter = async (name: string) => {
      await reach(studio.button(name));
      await page.keyboard.press("Enter");
    };
    await enter("Blank race");
    await reach(studio.square("Start"));
    await page.keyboard.press("ArrowRight");
    await reach(studio.field("Name"));
    await page.keyboard.type("Pond\n");
    await expect(studio.square("Pond (1)")).toBeVisible();
    for (const name of ["Step 4: Play", "Start the game"]) await enter(name);
    while (!(await (await studio.decision()).innerText()).includes("wins"))
      await page.keyboard.press("Enter");
    await enter("Next: print it");
    await expect(studio.button("Save the kit (.pdf)")).toBeEnabled();
    const saved = page.waitForEvent("download");
    await enter("Save the kit (.pdf)");
    expect((await saved).suggestedFilename()).toMatch(/\.pdf$/);
  });
});
