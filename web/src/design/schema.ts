// The keys of a rules file, from the engine's own schema, with the words that forms use for them.
import { signal } from "@preact/signals";

import { ask } from "../engine/ask";
import { capitalised } from "../format";
import type { Json } from "../json";
import { wholeNumber, wholeNumbers } from "../numbers";

export interface Schema {
  type?: "string" | "integer" | "boolean" | "array" | "object";
  enum?: string[];
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
  description?: string;
  minimum?: number;
  default?: number;
}

export const schema = signal<Schema>({});

export async function loadSchema(): Promise<void> {
  schema.value = JSON.parse((await ask({ request: "schema", forms: ["table"] })).text) as Schema;
}

/** The schema under a key, or that of a list's items for a number. */
export function schemaAt(root: Schema, ...path: (string | number)[]): Schema {
  const child = (node: Schema, step: string | number) =>
    (typeof step === "number"
      ? node.items
      : (node.properties?.[step] ?? node.additionalProperties)) || {};
  return path.reduce(child, root);
}

/** The plain shapes that a value may have. */
export function shapesOf(node: Schema): Schema[] {
  return node.anyOf?.flatMap(shapesOf) ?? [node];
}

const LABELS: Record<string, string> = {
  name: "Name",
  currency: "Sign of the money",
  players: "Number of players",
  end: "Kind of board",
  meeting: "When two tokens meet",
  start: "Start",
  "money.start": "Opening cash",
  salary: "Salary for each lap",
  min: "Least cash",
  max: "Most cash",
  move_with: "Move by cards in place of dice",
  again_on: "Totals that roll again",
  speed_die: "Use the speed die",
  "doubles.roll_again": "A double rolls again",
  jail_after: "Doubles in a row that jail you",
  "jail.square": "The jail's square",
  leave: "How prisoners leave, for the odds",
  attempts: "Throws for a double",
  ends_turn: "Going to jail ends the turn",
  pay: "Pay the bank",
  collect: "Collect from the bank",
  advance_to: "Advance to a square",
  advance_to_next: "Advance to the next of a group",
  move_by: "Move on or back",
  jump_to: "Jump to a square",
  draw: "Draw a card",
  chain: "The square reached has its effects",
  miss_turns: "Miss turns",
  swap_with: "Change places with",
  pay_each: "Pay each player",
  collect_each: "Collect from each player",
  pay_to: "Pay this player in place of the bank",
  collect_from: "Collect from this player in place of the bank",
  repairs: "Pay for repairs",
  house: "For each house",
  hotel: "For each hotel",
  rent_times: "Multiply the rent there",
  rent_throw: "Rent there as a multiple of a throw",
  or_draw: "Or draw a card in place of paying",
  or_percent: "Or pay a percentage of your worth",
  choose: "Let the player choose",
  on_throw: "Special throws from here",
  parking: "Win the jackpot here",
  safe: "Safe from other tokens",
  hold: "Wait until another token comes",
  get_out_of_jail: "Keep it to get out of jail",
  text: "Text",
  order: "How cards are drawn",
  house_cost: "Cost of a house",
  rents: "Rents",
  houses: "Houses in the bank",
  hotels: "Hotels in the bank",
  "deal.deeds": "Deeds dealt to each player",
  paid: "Dealt deeds are paid for",
  "ending.rounds": "End after so many rounds",
  bankruptcies: "End after so many bankruptcies",
  richest_by: "The richest is judged by",
  jackpot: "Jackpot",
  double_go: "Double salary for landing on the start",
  double_ones_bonus: "Bonus for a double of ones",
};

const WORDS: Record<string, string> = {
  loop: "A ring, round and round",
  exact: "A race, finished by an exact throw",
  overshoot: "A race, finished by any throw past the end",
  bounce: "A race, bouncing back from the end",
  share: "They share the square",
  undo: "The newcomer goes back",
  swap: "They change places",
  send_home: "The other goes back to the start",
  random: "At random from a full deck",
  cycle: "In the order listed",
  shuffle: "Shuffled once a game",
  reshuffle: "Shuffled when the deck runs out",
  pay: "They pay at once",
  roll: "They throw for a double",
  worth: "Cash, deeds and buildings",
  cash: "Cash alone",
};

const plain = (key: string) => capitalised(key.replaceAll("_", " "));

export function labelOf(key: string, parent = ""): string {
  return LABELS[`${parent}.${key}`] ?? LABELS[key] ?? plain(key);
}

export function wordOf(value: string): string {
  return WORDS[value] ?? plain(value);
}

/** A value as it is typed: numbers with commas between them, and the dice of a list with slashes. */
export function typed(value: Json | undefined): string {
  if (Array.isArray(value)) return value.map(typed).join(value.some(Array.isArray) ? " / " : ", ");
  if (value === undefined || value === null) return "";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** The value that some text stands for. It fails with a sentence for text that stands for none. */
export function fromTyped(text: string, node: Schema): Json {
  const shapes = shapesOf(node);
  if (shapes.every(({ type }) => type === "string")) return text === "" ? null : text;
  if (text.trim() === "") return null;
  const list = shapes.find(({ type }) => type === "array");
  const number = wholeNumber(text);
  if (list?.items?.type === "array") {
    // A lone number is more likely a count of dice than a die with one face.
    if (/\p{L}|^\s*\d+\s*$/u.test(text)) return text.trim();
    return text
      .split("/")
      .map(wholeNumbers)
      .filter((faces) => faces.length > 0);
  }
  const takesWords = shapes.some((it) => it.type === "string" || it.enum);
  if (takesWords && number === null && /\p{L}/u.test(text)) {
    const words = text.split(/[,;]/).map((word) => wholeNumber(word) ?? word.trim());
    return list && words.length > 1 ? words : text.trim();
  }
  if (list) {
    const numbers = wholeNumbers(text);
    return numbers.length === 1 && shapes.some(({ type }) => type === "integer")
      ? (numbers[0] ?? null)
      : numbers;
  }
  if (number === null) throw new Error("Type a whole number, such as 200.");
  return number;
}
