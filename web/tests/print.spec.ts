import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { unzipSync } from "fflate";

import { command, expect, inProject, test } from "./studio";

const PICTURE = readFileSync(inProject("docs/studio.png"));

const textOf = (pdf: Buffer) =>
  spawnSync("pdftotext", ["-", "-"], { input: pdf, encoding: "utf8" }).stdout;

test("the kit is previewed, and is that of the command", async ({ studio, page }, info) => {
  await studio.click("Print");
  await studio.choose("Paper", "Letter");
  await studio.sees("Print on Letter paper");
  const path = info.outputPath("kit.pdf");
  const { pages } = JSON.parse(command(`print classic --paper letter -o ${path} --format json`));
  await expect(page.locator(".sheets img")).toHaveCount(pages);
  await expect(page.getByAltText("Page 1", { exact: true })).toHaveJSProperty(
    "naturalHeight",
    1200,
  );
  const kit = textOf(await studio.download("Save the kit (.pdf)"));
  expect(kit).toContain("Boardwalk");
  expect(kit).toBe(textOf(readFileSync(path)));

  await studio.click("Design");
  await studio.rename("東京");
  await studio.click("Print");
  await studio.sees("東 (U+6771)");
  await expect(studio.button("Save the kit (.pdf)")).toBeDisabled();
});

test("a workbook comes back as the same game", async ({ studio }) => {
  await studio.dropFiles("examples/seaside.toml");
  await studio.shows("Seaside");
  await studio.click("Print");
  await studio.drop(["game.xlsx", await studio.download("Save the workbook (.xlsx)")]);
  await studio.sees("This workbook holds a whole game");
  await studio.click("Use this board");
  const keys = (rules: string, input = "") =>
    JSON.parse(command(`rules show ${rules} --format json`, input));
  const rules = await studio.rules();
  expect(rules).not.toContain("# A property game");
  expect(keys("-", rules)).toEqual(keys("examples/seaside.toml"));
});

test("the files for Tabletop Simulator name their place", async ({ studio }) => {
  await studio.dropFiles("examples/orchard.toml");
  await studio.shows("Orchard");
  await studio.click("Print", "Save the table (.zip)");
  await studio.sees("whole path");
  await studio.fill("Folder or web address of the files", "C:\\games");
  const files = unzipSync(await studio.download("Save the table (.zip)"));
  const saved = new TextDecoder().decode(files["orchard-table.json"]);
  const named = [...saved.matchAll(/"file:\/\/\/C:\/games\/(.*?)"/g)].map((match) => match[1]);
  expect(named).toContain("orchard-table-board.png");
  expect(Object.keys(files)).toEqual(expect.arrayContaining(named));
});

test(
  "pictures stay with their game, through a reload and an archive",
  { tag: "@long" },
  async ({ studio, page }) => {
    const shown = page.locator(".square .picture");
    const add = () =>
      studio
        .field("Add a picture")
        .setInputFiles({ name: "image.png", mimeType: "image/png", buffer: PICTURE });
    await add();
    await expect(shown).toHaveCount(1);
    await studio.square("Boardwalk").click();
    await add();
    await studio.rulesHave('image = "image.png"', 'image = "image-2.png"');
    await page.reload();
    await expect(shown).toHaveCount(2);
    await studio.click("Print");
    await studio.sees("The kit holds the pictures image-2.png and image.png");

    await studio.click("Save");
    const archive = await studio.download("Save them with their pictures (.zip)");
    await studio.click("Close");
    await studio.startGame(1);
    // Rules from elsewhere cannot reach the pictures of another game.
    await studio.drop(["other.toml", "extends = 'goose'\nimage = 'image.png'"]);
    await studio.shows("Game of the Goose");
    await studio.click("Print");
    await studio.sees("there is no such file");
    await studio.click("Play");
    await expect(shown).toHaveCount(2);
    await studio.drop(["classic.zip", archive]);
    await expect(shown).toHaveCount(2);
  },
);
