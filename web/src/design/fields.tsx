// A field for any key of the rules, chosen by its schema.
import type { ComponentChildren, JSX } from "preact";

import { Checkbox, Select, TextInput } from "../components/controls";
import { squareLabel } from "../format";
import { listOf, tableOf, textOf, within, type Json, type Setter, type Table } from "../json";
import { attempt, revise, store } from "../store";
import { PictureField } from "./PictureField";
import {
  descriptionOf,
  fromTyped,
  fullName,
  hasLabel,
  keysApart,
  labelOf,
  sampleOf,
  schemaAt,
  shapesOf,
  typed,
  wordOf,
  type Schema,
} from "./schema";

const SQUARE_KEYS = ["advance_to", "jump_to", "jail.square", "start"];
const DECK_KEYS = ["draw", "or_draw", "move_with"];
const USUALLY_TRUE = ["chain", "jail.ends_turn"];
/** These effects are offered first. */
const COMMONEST = "pay collect draw go_to_jail move_by jump_to miss_turns roll_again add".split(
  " ",
);
/** Effects that are offered only beside one of some others. */
const GOES_WITH = new Map([
  ["then", ["if", "chance"]],
  ["else", ["if", "chance"]],
  ["out_of", ["chance"]],
]);
/** With more squares, one is typed and not picked from a list. */
const MAX_LISTED = 400;

const HINTS: Record<string, string> = {
  dice: "Such as 2d6, or each die's faces: 1, 2, 3 / 0, 0, 4, 4.",
  move_by: "A number of squares, with a minus for backwards, or the word throw.",
  routes:
    "Each seat's squares from its start to its finish, with a slash before the next seat's: Start, 1 to 8, Finish / Start, 8 to 1, Finish.",
  must: "Any of capture, enter and clear_entry, with the most urgent first.",
  place: "The column and the row, such as 3, 0.",
  if: "Such as stars >= 3 and cash < 100. The Counters tab lists the words.",
  next: "One square, or several to choose from: Cave, Bridge.",
  use_dice: "Such as 1d4, or each die's faces: 1, 1, 2.",
  "ending.win_if": "Such as stars >= 5 or laps >= 3.",
  "ending.score": "Such as 100 * stars + cash.",
  "adjust.rent": "Such as amount * 2, or amount + 10 * season.",
  "money.start": "One amount for all, or one for each seat: 1500, 1600.",
};

export const setInRules: Setter = (path, value) => revise({ set: { path, value } });

export function deckNames(): string[] {
  return Object.keys(tableOf(store.opened?.keys.decks));
}

/** A round amount that ruins nobody: 50 in the classic game, and as much in others. */
function smallAmount(): number {
  const [cash] = [tableOf(store.opened?.keys.money).start].flat();
  if (typeof cash !== "number" || cash === 0) return 50;
  return Number(Math.ceil(cash / 30).toPrecision(1));
}

function counterNames(): string[] {
  return Object.keys(tableOf(store.opened?.keys.counters));
}

export function groupNames(): string[] {
  const keys = store.opened?.keys;
  const used = listOf(keys?.squares).map((square) => textOf(tableOf(square).group));
  return [...new Set([...used, ...Object.keys(tableOf(keys?.groups))])].filter(Boolean);
}

/** Each square, by its name if that is its own, since a name follows its square in the text too. */
function squareOptions(value: Json): [Json, string][] {
  const { keys, squares = [] } = store.opened ?? {};
  const names = new Map(
    listOf(keys?.squares).map((it, at) => [squares[at], textOf(tableOf(it).name)]),
  );
  const all = [...names.values()];
  return Array.from({ length: store.layout?.size ?? 0 }, (_, index) => {
    const name = names.get(index);
    const isOwn = name && all.indexOf(name) === all.lastIndexOf(name) && value !== index;
    return [isOwn ? name : index, squareLabel(index, name)];
  });
}

interface FieldProps {
  name: string;
  /** The key of the table that it is in. */
  parent?: string;
  schema: Schema;
  value: Json | undefined;
  set: Setter;
  hasHint?: boolean;
}

export function KeyField(props: FieldProps): JSX.Element {
  const { name, parent = "", schema, value = null, set, hasHint } = props;
  const isOneOf = (keys: string[]) => keys.includes(fullName(name, parent));
  const isKnown = hasLabel(name, parent);
  const common = {
    label: labelOf(name, parent),
    hint:
      HINTS[fullName(name, parent)] ?? (hasHint || !isKnown ? descriptionOf(schema) : undefined),
  };
  const onChange = (next: Json) => set([], next);
  const choice = (options: [Json, string][], none: string) => (
    <Select {...common} value={value} options={[[null, none], ...options]} onChange={onChange} />
  );
  const named = (names: string[]): [Json, string][] => names.map((it) => [it, it]);

  if (name === "image" && schema.type === "string")
    return <PictureField path={textOf(value)} set={set} />;
  if (schema.type === "boolean") {
    const usual = isOneOf(USUALLY_TRUE) || Boolean(schema.default);
    const toggle = (checked: boolean) => onChange(checked === usual ? null : checked);
    return <Checkbox {...common} checked={(value ?? usual) === true} onChange={toggle} />;
  }
  if (schema.enum) {
    const options = schema.enum.map((word): [Json, string] => [word, wordOf(word, name, parent)]);
    // The schema does not say which word holds while the key is left out.
    if (!isKnown) return choice(options, "As usual");
    return (
      <Select
        {...common}
        value={value ?? schema.enum[0] ?? null}
        options={options}
        onChange={onChange}
      />
    );
  }
  if (isOneOf(SQUARE_KEYS) && !Array.isArray(value) && (store.layout?.size ?? 0) <= MAX_LISTED) {
    return choice(squareOptions(value), name === "start" ? "The first square" : "None");
  }
  if (isOneOf(DECK_KEYS)) return choice(named(deckNames()), "None");
  if (name === "advance_to_next") return choice(named(groupNames()), "None");
  if (schema.properties?.choose) {
    return (
      <Fieldset {...common}>
        <Effects schema={schema} table={tableOf(value)} set={set} apart={[]} />
      </Fieldset>
    );
  }
  if (isOneOf(["take_deed", "give_deed"])) {
    const usual: [Json, string][] = [
      ["any", "Any deed"],
      ["here", "The deed on this square"],
    ];
    return choice([...usual, ...named(groupNames())], "None");
  }
  if (schemaAt(schema, "most").format) return <PlayerField {...props} label={common.label} />;
  if (schemaAt(schema, 0).$ref?.endsWith("/effect")) {
    return (
      <Fieldset {...common}>
        <EffectList {...props} />
      </Fieldset>
    );
  }
  if (schema.properties) {
    return (
      <Fieldset {...common}>
        <KeyFields parent={name} schema={schema} table={tableOf(value)} set={set} />
      </Fieldset>
    );
  }
  if (schema.items?.properties || schema.additionalProperties) {
    return (
      <Fieldset {...common}>
        {schema.items ? <ItemList {...props} /> : <NamedList {...props} />}
      </Fieldset>
    );
  }
  const isNumeric = shapesOf(schema).every((it) => it.type === "integer" && (it.minimum ?? 0) >= 0);
  const commit = (text: string) => onChange(fromTyped(text, schema));
  return (
    <TextInput
      {...common}
      value={typed(value)}
      placeholder={typed(schema.default)}
      isNumeric={isNumeric}
      onCommit={commit}
    />
  );
}

/** A player, by a word or as the one with the most or the least of something. */
function PlayerField({
  name,
  schema,
  value,
  set,
  label,
}: FieldProps & { label: string }): JSX.Element {
  const [rank, measure] = Object.entries(tableOf(value))[0] ?? [];
  const ranks: Record<string, string> = {
    most: "The player with the most…",
    least: "The player with the least…",
  };
  const words = shapesOf(schema).flatMap((shape) => shape.enum ?? []);
  const pick = (word: string) =>
    set([], word in ranks ? { [word]: measure ?? counterNames()[0] ?? "cash" } : word);
  return (
    <div class="fields">
      <Select
        label={label}
        value={rank ?? textOf(value)}
        options={[...words.map((it) => [it, wordOf(it, name)] as const), ...Object.entries(ranks)]}
        onChange={pick}
      />
      {rank && (
        <TextInput
          label="Of what"
          value={typed(measure)}
          suggestions={counterNames()}
          onCommit={(text) => set([rank], text)}
        />
      )}
    </div>
  );
}

/** One effect, or several that happen in order. */
function EffectList({ schema, value, set }: FieldProps): JSX.Element {
  const own = { schema: schemaAt(schema, 0), apart: [] };
  const all = Array.isArray(value) ? value : [value ?? {}];
  const item = (effect: Json, at: number) => (
    <div key={at} class="item">
      <Effects {...own} table={tableOf(effect)} set={within(set, at)} />
      <button class="quiet" data-once onClick={() => void attempt(() => set([at], null))}>
        Remove this step
      </button>
    </div>
  );
  return (
    <>
      {Array.isArray(value) ? all.map(item) : <Effects {...own} table={tableOf(value)} set={set} />}
      {Object.keys(tableOf(all.at(-1))).length > 0 && (
        <button class="quiet" data-once onClick={() => void attempt(() => set([], [...all, {}]))}>
          Add a further step
        </button>
      )}
    </>
  );
}

function Fieldset(props: {
  label: string;
  hint?: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <fieldset>
      <legend>{props.label}</legend>
      {props.hint && <small>{props.hint}</small>}
      {props.children}
    </fieldset>
  );
}

interface FieldsProps {
  parent?: string;
  schema: Schema;
  table: Table;
  set: Setter;
  /** In place of all that the schema has. */
  names?: string[];
  hasHints?: boolean;
}

export function KeyFields({
  parent,
  schema,
  table,
  set,
  names,
  hasHints,
}: FieldsProps): JSX.Element {
  return (
    <div class="fields">
      {(names ?? Object.keys(schema.properties ?? {})).map((name) => (
        <KeyField
          key={name}
          {...{ name, parent }}
          schema={schemaAt(schema, name)}
          value={table[name]}
          set={within(set, name)}
          hasHint={hasHints}
        />
      ))}
    </div>
  );
}

/** The value with which an effect is added, or null if the rules have nothing for it to name. */
function firstValue(name: string, schema: Schema): Json {
  if (USUALLY_TRUE.includes(name)) return false;
  if (DECK_KEYS.includes(name)) return deckNames()[0] ?? null;
  const [counter] = counterNames();
  const condition = counter ? `${counter} >= 1` : "round >= 2";
  const size = store.layout?.size ?? 1;
  const amount = smallAmount();
  const usual: Table = {
    add: counter ? { [counter]: 1 } : null,
    set: counter ? { [counter]: 0 } : null,
    random: counter ? { [counter]: 6 } : null,
    if: condition,
    enter_if: condition,
    only_if: condition,
    chance: 50,
    out_of: 100,
    who: "next",
    use_dice: "1d4",
    take_deed: groupNames().length > 0 ? "any" : null,
    give_deed: groupNames().length > 0 ? "any" : null,
    next: [1, 2].map((steps) => (store.selectedSquare + steps) % size),
    pay: amount,
    collect: amount,
    pay_each: amount,
    collect_each: amount,
    advance_to: 0,
    jump_to: 0,
    advance_to_next: groupNames()[0] ?? null,
    move_by: 2,
    rent_times: 2,
    rent_throw: 10,
    or_percent: 10,
    repairs: { house: Math.ceil(amount / 2), hotel: 2 * amount },
    choose: [{ text: "Stay" }, { text: "Move on", move_by: 2 }],
    leave_on: [6],
    place: [0, 0],
    on_throw: [{ faces: [1, 2], move_by: 6 }],
  };
  return name in usual ? (usual[name] ?? null) : sampleOf(schema);
}

function RemovableField(props: FieldProps): JSX.Element {
  return (
    <div class="effect">
      <KeyField {...props} />
      <button
        class="quiet"
        aria-label={`Remove “${labelOf(props.name, props.parent)}”`}
        data-once
        onClick={() => void attempt(() => props.set([], null))}
      >
        ×
      </button>
    </div>
  );
}

interface EffectsProps {
  schema: Schema;
  table: Table;
  set: Setter;
  /** Keys that have fields elsewhere. */
  apart: string[];
  /** For an effect that draws from a deck, where there is none yet. */
  onFirstDeck?: () => Promise<void>;
}

/** What a square or a card does, with a list of all that it could do too. */
export function Effects({ schema, table, set, apart, onFirstDeck }: EffectsProps): JSX.Element {
  // These say whom and when the other effects hit, so they are read first.
  const rank = (name: string) => Number(!["who", "keep", "only_if"].includes(name));
  const all = keysApart(schema, apart);
  const valueOf = (name: string) => firstValue(name, schemaAt(schema, name));
  const fits = (name: string) => GOES_WITH.get(name)?.some((other) => other in table) ?? true;
  const offered = all.filter(
    (name) =>
      !(name in table) &&
      fits(name) &&
      (valueOf(name) !== null || (name === "draw" && onFirstDeck)),
  );
  const place = (name: string) =>
    COMMONEST.includes(name) ? COMMONEST.indexOf(name) : COMMONEST.length;
  offered.sort((a, b) => place(a) - place(b));
  const add = async (name: string) => {
    if (valueOf(name) === null) return onFirstDeck?.();
    await set([name], valueOf(name));
    if (GOES_WITH.get("then")?.includes(name) && !table.then) await set(["then"], {});
  };
  const effect = (name: string) => (
    <RemovableField
      key={name}
      name={name}
      schema={schemaAt(schema, name)}
      value={table[name]}
      set={within(set, name)}
    />
  );
  return (
    <div class="effects">
      {all
        .filter((name) => name in table)
        .toSorted((a, b) => rank(a) - rank(b))
        .map(effect)}
      <Select
        label="Add an effect"
        hidesLabel
        value=""
        options={[["", "Add an effect…"], ...offered.map((name) => [name, labelOf(name)] as const)]}
        onChange={(name) => name && add(name)}
      />
    </div>
  );
}

/** The key that heads an item which is an effect, with the value that a new one gets. */
const HEADINGS: Table = { text: "Stay", faces: [1, 1] };

/** A list of tables. */
function ItemList({ name, schema, value, set }: FieldProps): JSX.Element {
  const items = listOf(value);
  const itemSchema = schemaAt(schema, 0);
  const heading = Object.keys(HEADINGS).find((key) => itemSchema.properties?.[key]);
  const item = (table: Table, at: number) => {
    const own = { schema: itemSchema, table, set: within(set, at) };
    return (
      <div key={at} class="item">
        {heading ? <KeyFields {...own} names={[heading]} /> : <KeyFields {...own} parent={name} />}
        {heading && <Effects {...own} apart={[heading]} />}
        <button class="quiet" data-once onClick={() => void attempt(() => set([at], null))}>
          Remove this one
        </button>
      </div>
    );
  };
  const add = () => set([items.length], heading ? { [heading]: HEADINGS[heading] ?? null } : {});
  return (
    <>
      {items.map(tableOf).map(item)}
      <button data-once onClick={() => void attempt(add)}>
        Add another
      </button>
    </>
  );
}

/** A table whose keys are names that the designer chooses. */
function NamedList({ name: parent, schema, value, set }: FieldProps): JSX.Element {
  const table = tableOf(value);
  const itemSchema = schema.additionalProperties || {};
  const add = (name: string) =>
    name && !Object.hasOwn(table, name) && set([name], sampleOf(itemSchema));
  return (
    <>
      {Object.keys(table).map((name) => (
        <RemovableField
          key={name}
          {...{ name, parent }}
          schema={itemSchema}
          value={table[name]}
          set={within(set, name)}
        />
      ))}
      <TextInput
        label="Add one by its name"
        value=""
        suggestions={["add", "set", "random"].includes(parent) ? counterNames() : undefined}
        onCommit={(text) => add(text.trim())}
      />
    </>
  );
}
