// A field holds what was typed into it, and says so if that has not been taken.
import { expect, test, type Studio } from "./studio";

async function newStreet(studio: Studio) {
  await studio.openPreset("Blank board", "My game");
  await studio.square("Square 1,").click();
  await studio.choose("Kind", "A street, with houses");
  await expect(studio.field("Price")).toHaveValue("100");
}

async function isMarked(studio: Studio, label: string, reason: RegExp) {
  await expect(studio.field(label)).toHaveAttribute("aria-invalid", "true");
  await expect(studio.field(label)).toHaveAccessibleDescription(reason);
}

test("each field gets its own number, at any speed of typing", async ({ studio, page }) => {
  await newStreet(studio);
  await studio.fill("Price", "150");
  await studio.field("Bare").focus();
  await studio.field("Price").selectText();
  await page.keyboard.type("140");
  await page.keyboard.press("Tab");
  // The rent follows the price while it is selected.
  await expect(studio.field("1 house")).toHaveValue("56");
  await studio.field("Price").selectText();
  await page.keyboard.type("12");
  await page.keyboard.press("Tab");
  await expect(studio.field("Bare")).toHaveValue("1");
  await page.keyboard.type("10");
  await page.keyboard.press("Tab");
  await studio.rulesHave("price = 12, rents = [10, 5, 12, 36, 54, 72]");

  await newStreet(studio);
  await studio.field("Price").selectText();
  for (const number of [200, 10, 20, 30, 40, 50, 60]) {
    await page.keyboard.type(String(number));
    await page.keyboard.press("Tab");
  }
  await studio.rulesHave("price = 200, rents = [10, 20, 30, 40, 50, 60]");
});

test("a rent that has just been typed does not follow the price", async ({ studio, page }) => {
  await newStreet(studio);
  // Both are changed before the engine has answered the first.
  await page.evaluate(
    ([rent, price]) => {
      for (const [input, value] of [
        [rent, "7"],
        [price, "300"],
      ]) {
        Object.assign(input as HTMLInputElement, { value }).dispatchEvent(new Event("change"));
      }
    },
    [await studio.field("Bare").elementHandle(), await studio.field("Price").elementHandle()],
  );
  await studio.rulesHave("price = 300, rents = [7, 40,");
});

test("thousands may be parted in every field for a number", async ({ studio }) => {
  await studio.square("Baltic").click();
  await studio.fill("Price", "1.200");
  await studio.fill("Hotel", "2’000");
  await studio.click("Money");
  await studio.fill("Opening cash", "2 500");
  await studio.fill("Salary for each lap", "1 000 €");
  await expect(studio.field("Opening cash")).toHaveValue("2500");
  await studio.rulesHave("price = 1200", ", 2000]", "start = 2500", "salary = 1000");

  await studio.click("Play", "Who wins from here?");
  await studio.fill("Cash", "1.250");
  expect((await studio.download("Save it (.toml)")).toString()).toContain("cash = 1250");
  await studio.click("Answers", "Tournament");
  await studio.fill("Games", "1 200");
  await studio.click("Play the games");
  await studio.sees(/1,200 games/);
});

test("a value that is refused marks its field, and leaves the rules alone", async ({ studio }) => {
  await newStreet(studio);
  await studio.fill("Hotel", "");
  await studio.fill("4 houses", "");
  const rules = await studio.rules();
  for (const [label, text, reason] of [
    ["Price", "", /needs a price/],
    ["Price", "1.5", /whole number/],
    ["Group", " ", /needs a group/],
    ["Bare", "", /Only the last rent/],
    ["Hotel", "900", /before it first/],
  ] as const) {
    await studio.field(label).fill(text);
    await studio.field(label).press("Enter");
    await isMarked(studio, label, reason);
    await studio.field(label).blur();
    await expect(studio.field(label)).toHaveValue(text);
  }
  await studio.click("Groups");
  await studio.fill("Name", "");
  await isMarked(studio, "Name", /not empty/);
  await studio.click("Money");
  await studio.fill("Opening cash", "500 600");
  await isMarked(studio, "Opening cash", /500600 for one number, or 500, 600 for several/);
  expect(await studio.rules()).toBe(rules);
  await studio.fill("Opening cash", "1000");
  await expect(studio.field("Opening cash")).not.toHaveAttribute("aria-invalid");
});

test("a tick that is refused is taken away again", async ({ studio }) => {
  await studio.drop(["odd.toml", "dice = '1d6'\nsquares = [{}, {}]\ndoubles = 3"]);
  await studio.sees("Undo the change");
  await studio.click("Dice");
  await studio.field("A double rolls again").click();
  await studio.sees("no place for this change");
  await expect(studio.field("A double rolls again")).not.toBeChecked();
});

test("nothing is worked out with a number that its field no longer shows", async ({
  studio,
  page,
}) => {
  await studio.click("Play", "Who wins from here?");
  await studio.field("Cash").pressSequentially("12.5");
  await studio.click("Who wins?");
  await isMarked(studio, "Cash", /whole number from 0 up/);
  await expect(studio.field("Cash")).toBeFocused();
  await expect(page.locator(".working, .explanation")).toHaveCount(0);
});

test("the comments in a list outlast its editing", async ({ studio }) => {
  const comments = ["# for Ann", "# for Bob", "# one ferry", "# both", "# kind", "# cruel"];
  await studio.drop([
    "port.toml",
    `name = "Port"
dice = "1d4"
players = 2
squares = [{ draw = "luck" }, { group = "ferry", price = 90 }, { group = "ferry", price = 90 }]
[money]
start = [
  1500, # for Ann
  1600, # for Bob
]
[groups.ferry]
kind = "railway"
rents = [
  25, # one ferry
  50, # both
]
[decks.luck]
cards = [
  { text = "Gift", collect = 5 }, # kind
  { text = "Fine", pay = 5 }, # cruel
]`,
  ]);
  await studio.shows("Port");
  await studio.click("Money");
  await studio.fill("Opening cash", "900");
  await studio.click("Groups");
  await studio.fill("Rents", "30");
  await studio.click("Cards");
  await studio.page.getByText("Gift").click();
  await studio.click("Remove this card");
  await studio.rulesHave("start = 900", "30, # one ferry", ...comments);
  expect(await studio.rules()).not.toContain("Gift");
});
