import { command, expect, test } from "./studio";

test("it opens on a solved board, which follows an edit and its undoing", async ({ studio }) => {
  // Jail's share of rolls, as Butler has published it for a prisoner who pays at once.
  await expect(studio.square("Jail")).toContainText("6.22%");
  await studio.click("Dice");
  await studio.fill("Dice", "2d4");
  const odds = JSON.parse(command("odds classic --dice 2d4 --format json"));
  await expect(studio.square("Jail")).toContainText(
    `${(100 * odds.squares[10].probability).toFixed(2)}%`,
  );
  await studio.click("Undo");
  await expect(studio.square("Jail")).toContainText("6.22%");
  await studio.page.keyboard.press("Control+Shift+z");
  await expect(studio.field("Dice")).toHaveValue("2d4");
});

test("a game is made from a blank board with the forms alone", async ({ studio, page }) => {
  await studio.openPreset("Blank board", "My game");
  for (const [square, kind] of [
    [1, "A street, with houses"],
    [2, "A street, with houses"],
    [4, "A railway: rent by the number owned"],
    [9, "A railway: rent by the number owned"],
  ] as const) {
    await studio.square(`Square ${square},`).click();
    await studio.choose("Kind", kind);
    await expect(studio.field("Price")).toHaveValue("100");
  }
  await studio.fill("Name", "Ferry");
  await studio.fill("Price", "1,200");
  await studio.square("Square 15,").click();
  await studio.choose("Add an effect", "Go to jail");
  await studio.square("Square 7,").click();
  await studio.choose("Add an effect", "Draw a card");
  await studio.click("Cards", "Add a card");
  await page
    .locator("details[open]")
    .getByLabel("Add an effect")
    .selectOption({ label: "Advance to a square" });
  await studio.choose("Advance to a square", "Ferry (9)");
  await studio.click("Groups");
  await studio.fill("Name", "Docks");
  await studio.click("Ending");
  await studio.fill("End after so many rounds", "30");
  await studio.rulesHave(
    'group = "Docks"',
    "price = 1200",
    'advance_to = "Ferry"',
    "rents = [25, 50]",
    "rounds = 30",
  );
  expect(JSON.parse(command("rules check - --format json", await studio.rules())).faults).toEqual(
    [],
  );
});

test("squares are added, moved and removed, and jumps keep their targets", async ({ studio }) => {
  await studio.openPreset("Goose", "Game of the Goose");
  await studio.square("Bridge").click();
  await studio.click("Add a square after it");
  await expect(studio.square("Bridge")).toContainText("to 13");
  await studio.square("Bridge").dragTo(studio.square("Square 3,"));
  await expect(studio.square("Bridge (3)")).toContainText("to 13");
  await studio.square("Square 1,").click();
  await studio.click("Remove it");
  await expect(studio.square("Bridge (2)")).toContainText("to 12");
  await studio.rulesHave("# The Game of the Goose", "size = 64");
});

test("the text and the forms follow each other, and a fault keeps the board", async ({
  studio,
  page,
}) => {
  await studio.field("Show the rules as text").check();
  const text = page.getByRole("textbox", { name: "The rules as text" });
  await text.click();
  await page.keyboard.press("Control+Home");
  await page.keyboard.type("curr");
  await page.getByRole("option", { name: "currency" }).click();
  await page.keyboard.type(" = 7 # pounds\n");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("7");
  await studio.sees("The board shows the last rules that worked");
  await expect(studio.square("Boardwalk")).toContainText("$400");
  await page.reload();
  await expect(studio.square("Boardwalk")).toContainText("$400");

  await studio.click("Money");
  await studio.fill("Sign of the money", "£");
  await expect(studio.square("Boardwalk")).toContainText("£400");
  await expect(text).toContainText('currency = "£" # pounds');
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("an empty box shows the number that holds without it", async ({ studio }) => {
  await studio.click("Money");
  await expect(studio.field("Houses in the bank")).toHaveAttribute("placeholder", "32");
});

test("the board works by keyboard", async ({ studio, page }) => {
  await studio.square("Go (0)").focus();
  await page.keyboard.press("ArrowLeft");
  await expect(studio.field("Name")).toHaveValue("Boardwalk");
  await expect(studio.square("Boardwalk")).toBeFocused();
});

test("a spreadsheet's columns are shown, and can be corrected", async ({ studio }) => {
  await studio.drop([
    "stadt.csv",
    "Name;Farbe;Preis;Miete\nLos;;;\nBadweg;rot;1.200;90\nTurmweg;rot;1.400;110",
  ]);
  await expect(studio.button("Use this board")).toBeDisabled();
  await studio.choose("Farbe", "Group");
  await studio.choose("Preis", "Price");
  await studio.choose("Miete", "Rent, bare");
  await studio.click("Use this board");
  await studio.rulesHave('group = "rot", price = 1200, rents = [90]');

  await studio.dropFiles("crates/brownopoly-cli/tests/cases/sheets/town.xlsx");
  await studio.sees("may hold the board");
  await studio.fill("Sheet", "Board");
  await studio.click("Use this board");
  expect(await studio.rules()).toBe(
    command("rules import crates/brownopoly-cli/tests/cases/sheets/town.xlsx --sheet Board"),
  );
});

test("forms take amounts as people type them, and an emptied box loses nothing", async ({
  studio,
}) => {
  await studio.openPreset("Blank board", "My game");
  await studio.square("Square 1,").click();
  await studio.choose("Kind", "A street, with houses");
  await studio.fill("Price", "£200");
  await expect(studio.field("Hotel")).toHaveValue("1200");
  await studio.fill("2 houses", "");
  await studio.sees("Only the last rent");
  await studio.fill("Price", "");
  await studio.sees("needs a price");
  await studio.rulesHave("price = 200", "rents = [16, 80, 200, 600, 900, 1200]");
  await studio.square("Square 15,").click();
  await studio.choose("Add an effect", "Go to jail");
  await expect(studio.square("Jail (5)")).toBeVisible();
  await studio.click("Money");
  await studio.fill("Opening cash", "900, 1,000, 1,100, 1,200");
  await studio.rulesHave("start = [900, 1000, 1100, 1200]", "fine = 50");
  await studio.click("Play");
  await expect(studio.button("Remove one")).toBeDisabled();
});

test("a race that changes its length keeps its finish", async ({ studio }) => {
  await studio.openPreset("Blank race", "My race");
  await studio.click("Game");
  for (const size of [40, 20]) {
    await studio.fill("Number of squares", String(size));
    await expect(studio.square(`Finish (${size - 1})`)).toBeVisible();
  }
});
