// Keys that the studio has never heard of get fields, and are not lost.
import { expect, test, type Studio } from "./studio";

const number = (description: string) => ({ type: "integer", minimum: 2, maximum: 9, description });
const NEW_KEYS = {
  top: {
    tokens_each: number("how many tokens each player has"),
    weather: {
      type: "object",
      properties: {
        max: number("the longest storm"),
        is_windy: { type: "boolean", description: "whether the wind blows" },
      },
    },
    stocks: { type: "object", additionalProperties: number("") },
  },
  square: { lucky_totals: { type: "array", items: number(""), description: "totals that `win`" } },
  group: { upkeep: number("what a deed costs each lap") },
};

/** The engine will find fault with these keys, which does not keep the forms from writing them. */
async function withNewKeys({ page }: Studio) {
  await page.addInitScript((keys) => {
    const parse = JSON.parse;
    JSON.parse = (text) => {
      const value = parse(text);
      if (!value?.$schema) return value;
      Object.assign(value.properties, keys.top);
      Object.assign(value.properties.squares.items.properties, keys.square);
      Object.assign(value.properties.groups.additionalProperties.properties, keys.group);
      return value;
    };
  }, NEW_KEYS);
  await page.reload();
}

test(
  "a new key of the rules gets a field, a label and help",
  { tag: "@long" },
  async ({ studio, page }) => {
    await withNewKeys(studio);
    await studio.choose("Add an effect", "Lucky totals");
    await expect(studio.field("Lucky totals")).toHaveValue("2");
    await expect(studio.field("Lucky totals")).toHaveAccessibleDescription("Totals that win.");
    await studio.fill("Lucky totals", "3, 7");
    await studio.click("Groups");
    await studio.fill("Upkeep", "5");
    await studio.click("Game");
    await expect(studio.field("Tokens each")).toHaveAccessibleDescription(/^How many tokens/);
    await studio.fill("Tokens each", "4");
    await studio.fill("Max", "6");
    await page.getByLabel("Is windy").check();
    await studio.fill("Add one by its name", "gold");
    await studio.fill("Gold", "8");
    await studio.rulesHave(
      "lucky_totals = [3, 7]",
      "upkeep = 5",
      "tokens_each = 4",
      "max = 6",
      "is_windy = true",
      "gold = 8",
    );
  },
);

test("a position keeps the keys that its form has no field for", async ({ studio, page }) => {
  await page.waitForFunction(() => Object.keys(localStorage).some((it) => it.includes(":design:")));
  await page.addInitScript(() => {
    const key = Object.keys(localStorage).find((it) => it.includes(":design:")) ?? "";
    const stored = JSON.parse(localStorage.getItem(key) ?? "");
    const first = { gold: [1, 2], deeds: [{ square: 1, flooded: true }] };
    stored.value.position = { season: 3, players: [first, { deeds: [] }] };
    localStorage.setItem(key, JSON.stringify(stored));
  });
  await page.reload();
  await studio.click("Play", "Who wins from here?");
  await studio.fill("Cash", "700");
  await studio.choose("Buildings on Mediterranean Avenue", "Mortgaged");
  await studio.choose("Owner of Mediterranean Avenue", "Player 2");
  const saved = (await studio.download("Save it (.toml)")).toString();
  for (const part of ["season = 3", "gold = [1, 2]", "flooded = true", "mortgaged = true"])
    expect(saved).toContain(part);
});

test("an opened position keeps an unknown key of a deed that goes by its name", async ({
  studio,
  page,
}) => {
  await page.evaluate(() => {
    const parse = JSON.parse;
    JSON.parse = (text) => {
      const value = parse(text);
      const deed = value?.keys?.players?.[1]?.deeds?.[0];
      if (deed) deed.flooded = true;
      return value;
    };
  });
  await studio.drop(["p.toml", "[[players]]\n[[players]]\ndeeds = [{ square = 'boardwalk' }]"]);
  const saved = (await studio.download("Save it (.toml)")).toString();
  expect(saved).toMatch(/square = 39,?\s+flooded = true/);
});
