import { readFileSync } from "node:fs";

import { command, expect, inProject, test } from "./studio";

const COUNTS = readFileSync(inProject("examples/student-counts.txt"), "utf8");
const LOG = readFileSync(inProject("examples/contest-sample.txt"), "utf8");

test("pasted counts are diagnosed, and the misfit is drawn", async ({ studio, page }) => {
  await studio.click("Check");
  await studio.fill("What the program printed", COUNTS);
  await studio.click("Check it");
  await studio.sees("Has a known mistake");
  await expect(page.locator(".square")).toHaveCount(40);
  const { mistakes } = JSON.parse(command("diagnose examples/student-counts.txt --format json"));
  await studio.sees(mistakes[0].text);
});

test("a class gets a verdict for each file", async ({ studio, page }) => {
  await studio.click("Check");
  const { squares } = JSON.parse(command("simulate euler84 --rolls 1e6 --seed 1 --format json"));
  const right = squares.map(({ count }: { count: number }) => count).join("\n");
  await studio.drop(["out.txt", COUNTS], ["out.txt", right], ["notes.txt", "I did not finish"]);
  await studio.sees("notes.txt");
  await studio.click("Check it");
  await expect(page.locator(".badge")).toHaveText([
    "Has a known mistake",
    "Fits the rules",
    "Cannot be read",
  ]);
});

test("a file that is no text, too large or unreadable does not stop the others", async ({
  studio,
  page,
}) => {
  await studio.click("Check");
  await page.evaluate((counts) => {
    const dataTransfer = new DataTransfer();
    const photo = new Uint8Array(9000).map((_, at) => at * at + 137);
    for (const file of [
      new File([photo], "photo.png"),
      new File([new Uint8Array(17e6)], "film.mp4"),
      new File([], "folder"),
      new File([counts], "ann.txt"),
    ])
      dataTransfer.items.add(file);
    // As a browser does for a folder.
    const { arrayBuffer } = File.prototype;
    File.prototype.arrayBuffer = function () {
      return this.name === "folder" ? Promise.reject(new DOMException()) : arrayBuffer.call(this);
    };
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, COUNTS);
  await studio.sees("ann.txt");
  await studio.click("Check it");
  const unread = "Cannot be read";
  await expect(page.locator(".badge")).toHaveText([unread, unread, unread, "Has a known mistake"]);
  await expect(page.locator("details.item").nth(1)).toContainText("over the limit of 16 MB");
});

test("a dice log is refereed, and stepped through", async ({ studio, page }) => {
  await studio.click("Check", "A dice log");
  await studio.fill("The dice log", LOG);
  await studio.fill("What the program printed", command("replay examples/contest-sample.txt"));
  await studio.click("Check it");
  await studio.sees("Is right");
  await studio.fill(
    "What the program printed",
    command("replay examples/contest-sample.txt --set money.start=1000"),
  );
  await studio.click("Check it");
  await studio.sees("Differs in 2 games");

  await studio.click("Step through the log", "Next roll", "Next roll");
  await studio.sees("Roll 3: Player 2");
  // The contest's own answer for its sample.
  await expect(page.locator(".players .cash").first()).toHaveText("$1,458");
});

test("the odds spread, and a simulation closes in", async ({ studio }) => {
  await studio.click("Learn");
  // Two dice make 3 in two ways of 36, and no card on the way leads there.
  await expect(studio.square("Baltic")).toContainText("5.56%");
  await studio.click("Watch");
  await studio.sees(/After ([4-9]|\d\d) rolls/);
  await studio.click("A simulation closes in");
  await studio.field("100 rolls").fill("10");
  await studio.sees(/6\.2\d%, exactly 6\.22%/);
});

test("an answer alone is checked", async ({ studio }) => {
  await studio.click("Check");
  await studio.fill("What the program printed", "100024");
  await studio.click("Check it");
  await studio.sees("100024 is not the answer");
  await studio.fill("What the program printed", "102400");
  await studio.click("Check it");
  await studio.sees("102400 is the answer");
});
