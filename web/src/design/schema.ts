// The keys of a rules file, from the engine's own schema, with the words that forms use for them.
import { capitalised, sentence } from "../format";
import { isTable, type Json } from "../json";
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
  maximum?: number;
  default?: number | boolean;
  format?: "expression";
  $ref?: string;
  $defs?: Record<string, Schema>;
}

/** Puts each definition where it is referred to. Effects hold effects, so the result has cycles. */
export function linked(root: Schema): Schema {
  const link = (node?: Schema | false): void => {
    if (!node) return;
    const name = node.$ref?.split("/").at(-1);
    if (name) return void Object.assign(node, { ...root.$defs?.[name], ...node });
    const named = Object.values({ ...node.properties, ...node.$defs });
    [node.items, node.additionalProperties, ...(node.anyOf ?? []), ...named].forEach(link);
  };
  link(root);
  return root;
}

/** The schema under a key, or that of a list's items for a number. */
export function schemaAt(root: Schema, ...path: (string | number)[]): Schema {
  const child = (node: Schema, step: string | number) =>
    [node, ...shapesOf(node)]
      .map((it) =>
        typeof step === "number" ? it.items : (it.properties?.[step] ?? it.additionalProperties),
      )
      .find(Boolean) || {};
  return path.reduce(child, root);
}

/** The plain shapes that a value may have. */
export function shapesOf(node: Schema): Schema[] {
  return node.anyOf?.flatMap(shapesOf) ?? [node];
}

function takesExpression(node: Schema): boolean {
  return shapesOf(node).some(({ format }) => format === "expression");
}

/** A key that is not here is called by its own name, and explained by its description. */
const LABELS: Record<string, string> = {
  name: "Name",
  currency: "Sign of the money",
  players: "Number of players",
  min_players: "Fewest players, where seats have their own amounts",
  end: "Kind of board",
  meeting: "When two tokens meet",
  start: "Start",
  tokens: "Tokens of each player",
  routes: "Routes",
  finish_squares: "Last squares that count as the finish",
  enter_on: "Totals that enter a token",
  enter_tries: "Throws to try to enter",
  meeting_own: "When a player's own tokens meet",
  blocks: "Two tokens of one player block the way",
  must: "Moves that have to be made",
  on_capture: "After a capture",
  again_limit: "Such throws that end a turn",
  on_again_limit: "The token that moved last then",
  place: "Place in the picture",
  "money.start": "Opening cash",
  "money.salary": "Salary for each lap",
  "money.min": "Least cash",
  "money.max": "Most cash",
  dice: "Dice",
  move_with: "Move by cards in place of dice",
  again_on: "Totals that roll again",
  speed_die: "Use the speed die",
  "doubles.roll_again": "A double rolls again",
  "doubles.jail_after": "Doubles in a row that jail you",
  "jail.square": "The jail's square",
  "jail.leave": "How prisoners leave, for the odds",
  "jail.attempts": "Throws for a double",
  "jail.fine": "Fine",
  "jail.ends_turn": "Going to jail ends the turn",
  pay: "Pay the bank",
  collect: "Collect from the bank",
  advance_to: "Advance to a square",
  advance_to_next: "Advance to the next of a group",
  move_by: "Move on or back",
  jump_to: "Jump to a square",
  go_to_jail: "Go to jail",
  draw: "Draw a card",
  chain: "The square reached has its effects",
  miss_turns: "Miss turns",
  roll_again: "Roll again",
  swap_with: "Change places with",
  pay_each: "Pay each player",
  collect_each: "Collect from each player",
  pay_to: "Pay this player in place of the bank",
  collect_from: "Collect from this player in place of the bank",
  repairs: "Pay for repairs",
  "repairs.house": "For each house",
  "repairs.hotel": "For each hotel",
  rent_times: "Multiply the rent there",
  rent_throw: "Rent there as a multiple of a throw",
  or_draw: "Or draw a card in place of paying",
  or_percent: "Or pay a percentage of your worth",
  choose: "Let the player choose",
  leave_on: "Stay until you throw one of these totals",
  reverse_order: "Reverse the order of play",
  on_throw: "Special throws from here",
  faces: "Faces",
  parking: "Win the jackpot here",
  safe: "Safe from other tokens",
  hold: "Wait until another token comes",
  get_out_of_jail: "Keep it to get out of jail",
  text: "Text",
  copies: "Copies",
  order: "How cards are drawn",
  house_cost: "Cost of a house",
  rents: "Rents",
  "buildings.houses": "Houses in the bank",
  "buildings.hotels": "Hotels in the bank",
  "buildings.houses_per_hotel": "Houses per hotel",
  "deal.deeds": "Deeds dealt to each player",
  "deal.paid": "Dealt deeds are paid for",
  "ending.rounds": "End after so many rounds",
  "ending.turns": "Or after so many turns, shared among the players",
  "ending.bankruptcies": "End after so many bankruptcies",
  "ending.richest_by": "The richest is judged by",
  add: "Add to counters",
  set: "Set counters",
  if: "If a condition holds",
  chance: "With a chance of",
  out_of: "The chance is out of",
  then: "Then",
  else: "Otherwise",
  do: "Several effects in order",
  who: "It hits another player",
  only_if: "Only if",
  use_dice: "Throw other dice",
  add_to_throw: "Add to the throw",
  throw_again: "Throw anew",
  take_deed: "Take a deed",
  give_deed: "Give up a deed",
  keep: "Keep it, to play later",
  hand_limit: "Most cards in a hand",
  stop: "Every move stops here",
  next: "The path leads on to, or forks",
  enter_if: "Step on to it only if",
  random: "Throw a die for a counter, with so many faces",
  "adjust.resale": "Refund for a building, from its amount",
  on_pass: "When a token passes",
  adjust: "Prices and rents that change",
  "adjust.price": "Price of a deed, from its amount",
  "adjust.house_cost": "Cost of a building, from its amount",
  "adjust.rent": "Rent paid, from its amount",
  "adjust.income": "Rent charged, from its amount",
  on_start: "Before the game begins",
  on_turn: "At the start of a turn",
  before_roll: "Before the throw",
  after_throw: "After the throw",
  before_rent: "When rent is due",
  on_rest: "After the roll",
  on_round: "At the end of a round",
  "counter.start": "Starts at",
  "counter.min": "Least",
  "counter.max": "Most",
  "counter.shared": "All players share it",
  "deal.characters": "Characters are dealt",
  "ending.win_if": "A player wins if",
  "ending.stop_if": "The game stops if",
  "ending.score": "The score that then wins",
  "ending.finish_round": "Play the last round out",
  "house_rules.jackpot": "Jackpot",
  "house_rules.double_go": "Double salary for landing on the start",
  "house_rules.double_ones_bonus": "Bonus for a double of ones",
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
  forbid: "The move is not allowed",
  random: "At random from a full deck",
  cycle: "In the order listed",
  shuffle: "Shuffled once a game",
  reshuffle: "Shuffled when the deck runs out",
  pay: "They pay at once",
  roll: "They throw for a double",
  worth: "Cash, deeds and buildings",
  cash: "Cash alone",
  lot: "By lot",
  seat: "By seat, in the order listed",
  before_roll: "Before the throw",
  after_throw: "After the throw",
  before_rent: "When rent is due",
  on_rest: "After the roll",
  others: "Each other player",
  all: "Everybody",
  company: "The others on this square",
  next: "The next player",
  chosen: "A player of their choice",
  mover: "The player whose turn it is",
  owner: "The owner of this deed",
};

const plain = (key: string) => capitalised(key.replaceAll("_", " "));

/** A key with the table of settings that it is in, if any, as in `jail.fine`. */
export function fullName(key: string, parent = ""): string {
  return parent ? `${parent}.${key}` : key;
}

/** Whether the studio has words of its own for a key. */
export function hasLabel(key: string, parent?: string): boolean {
  return Object.hasOwn(LABELS, fullName(key, parent));
}

export function labelOf(key: string, parent?: string): string {
  return (hasLabel(key, parent) && LABELS[fullName(key, parent)]) || plain(key);
}

/** One of the words that a key may have as its value. */
export function wordOf(value: string, key: string, parent?: string): string {
  return (hasLabel(key, parent) && WORDS[value]) || plain(value);
}

/** What the forms call a key or a word that one of the engine's messages quotes. */
export function formsWord(word: string, parent: string): string {
  const known = [`${parent}.${word}`, word].find((name) => Object.hasOwn(LABELS, name));
  if (known) return LABELS[known] ?? word;
  const others: Record<string, string> = {
    ...WORDS,
    size: "Number of squares",
    price: "Price",
    group: "Group",
  };
  return (Object.hasOwn(others, word) && others[word]) || word;
}

export function descriptionOf({ description }: Schema): string | undefined {
  return description && sentence(description.replaceAll("`", ""));
}

/** The keys of a table but for some. */
export function keysApart(node: Schema, apart: string[]): string[] {
  return Object.keys(node.properties ?? {}).filter((name) => !apart.includes(name));
}

/** A value of the right shape, for a key that has just been added. */
export function sampleOf(node: Schema): Json {
  const [shape = node] = shapesOf(node);
  if (shape.type === "boolean") return !node.default;
  if (shape.type === "array") return [sampleOf(shape.items ?? {})];
  if (shape.type === "object") return {};
  if (shape.type === "string") return "";
  const number = Math.min(Math.max(1, shape.minimum ?? 1), shape.maximum ?? Infinity);
  return shape.enum?.[0] ?? node.default ?? number;
}

/** A value as it is typed: numbers with commas between them, and the dice of a list with slashes. */
export function typed(value: Json | undefined): string {
  if (Array.isArray(value)) return value.map(typed).join(value.some(Array.isArray) ? " / " : ", ");
  if (value === undefined || value === null) return "";
  if (isTable(value) && "from" in value) return `${typed(value.from)} to ${typed(value.to)}`;
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** Squares by name or number, and runs such as `5 to 12` or `5-12`, with commas between them. */
function route(text: string): Json {
  const square = (word: string) => wholeNumber(word) ?? word.trim();
  const entry = (words: string): Json => {
    const [, from, to] =
      /^\s*(\d+)\s*(?:-|–|to)\s*(\d+)\s*$/.exec(words) ?? /^(.+) to (.+)$/.exec(words) ?? [];
    return from && to ? { from: square(from), to: square(to) } : square(words);
  };
  return text
    .split(/[,;]/)
    .filter((words) => words.trim())
    .map(entry);
}

/** The value that some text stands for. It fails with a sentence for text that stands for none. */
export function fromTyped(text: string, node: Schema): Json {
  const shapes = shapesOf(node);
  if (shapes.every(({ type }) => type === "string")) return text === "" ? null : text;
  if (text.trim() === "") return null;
  const list = shapes.find(({ type }) => type === "array");
  const number = wholeNumber(text);
  if (takesExpression(node) && number === null && /[\p{L}+*/%<>=()]/u.test(text))
    return text.trim();
  if (list?.items?.items?.anyOf) return text.split("/").map(route);
  if (list?.items?.type === "array") {
    // A lone number is more likely a count of dice than a die with one face.
    if (/\p{L}|^\s*\d+\s*$/u.test(text)) return text.trim();
    return text
      .split("/")
      .map(wholeNumbers)
      .filter((faces) => faces.length > 0);
  }
  const takesWords = [...shapes, ...shapesOf(list?.items ?? {})].some(
    (it) => it.type === "string" || it.enum,
  );
  if (takesWords && number === null && /\p{L}/u.test(text)) {
    const words = text.split(/[,;]/).map((word) => wholeNumber(word) ?? word.trim());
    return list && (words.length > 1 || shapes.length === 1) ? words : text.trim();
  }
  if (list) {
    const numbers = wholeNumbers(text);
    return numbers.length === 1 && shapes.some(({ type }) => type === "integer")
      ? (numbers[0] ?? null)
      : numbers;
  }
  if (number === null) throw new Error("Type a whole number, in digits.");
  return number;
}
