// A field for any key of the rules, chosen by its schema.
import type { JSX } from "preact";

import { Checkbox, Select, TextInput } from "../components/controls";
import { sentence, squareLabel } from "../format";
import { listOf, tableOf, textOf, within, type Json, type Setter, type Table } from "../json";
import { layout, opened } from "../state/board";
import { attempt } from "../state/notices";
import { fromTyped, labelOf, schemaAt, shapesOf, typed, wordOf, type Schema } from "./schema";

const SQUARE_KEYS = ["advance_to", "jump_to", "jail.square", ".start"];
const DECK_KEYS = ["draw", "or_draw", "move_with"];
const USUALLY_TRUE = ["chain", "ends_turn"];
/** With more squares, one is typed and not picked from a list. */
const MAX_LISTED = 400;

const HINTS: Record<string, string> = {
  dice: "Such as 2d6, or each die's faces: 1, 2, 3 / 0, 0, 4, 4.",
  move_by: "A number of squares, with a minus for backwards, or the word throw.",
  "money.start": "One amount for all, or one for each seat: 1500, 1600.",
};

export function deckNames(): string[] {
  return Object.keys(tableOf(opened.value?.keys.decks));
}

export function groupNames(): string[] {
  const keys = opened.value?.keys;
  const used = listOf(keys?.squares).map((square) => textOf(tableOf(square).group));
  return [...new Set([...used, ...Object.keys(tableOf(keys?.groups))])].filter(Boolean);
}

/** Each square, by its name if that is its own, since a name follows its square in the text too. */
function squareOptions(value: Json): [Json, string][] {
  const { keys, squares = [] } = opened.value ?? {};
  const names = new Map(
    listOf(keys?.squares).map((it, at) => [squares[at], textOf(tableOf(it).name)]),
  );
  const all = [...names.values()];
  return Array.from({ length: layout.value?.size ?? 0 }, (_, index) => {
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
  const isOneOf = (keys: string[]) => keys.includes(name) || keys.includes(`${parent}.${name}`);
  const about =
    hasHint && schema.description ? sentence(schema.description.replaceAll("`", "")) : undefined;
  const common = {
    label: labelOf(name, parent),
    hint: HINTS[`${parent}.${name}`] ?? HINTS[name] ?? about,
  };
  const onChange = (next: Json) => set([], next);
  const choice = (options: [Json, string][], none: string) => (
    <Select {...common} value={value} options={[[null, none], ...options]} onChange={onChange} />
  );
  const named = (names: string[]): [Json, string][] => names.map((it) => [it, it]);

  if (schema.type === "boolean") {
    const usual = isOneOf(USUALLY_TRUE);
    const toggle = (checked: boolean) => onChange(checked === usual ? null : checked);
    return <Checkbox {...common} checked={(value ?? usual) === true} onChange={toggle} />;
  }
  if (schema.enum) {
    const options = schema.enum.map((word): [Json, string] => [word, wordOf(word)]);
    return (
      <Select
        {...common}
        value={value ?? schema.enum[0] ?? null}
        options={options}
        onChange={onChange}
      />
    );
  }
  if (isOneOf(SQUARE_KEYS) && !Array.isArray(value) && (layout.value?.size ?? 0) <= MAX_LISTED) {
    return choice(squareOptions(value), name === "start" ? "The first square" : "None");
  }
  if (isOneOf(DECK_KEYS)) return choice(named(deckNames()), "None");
  if (name === "advance_to_next") return choice(named(groupNames()), "None");
  if (schema.properties) {
    return (
      <fieldset>
        <legend>{common.label}</legend>
        <KeyFields parent={name} schema={schema} table={tableOf(value)} set={set} />
      </fieldset>
    );
  }
  if (schema.items?.properties) return <EffectList {...props} label={common.label} />;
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
  if (schema.type === "boolean") return !USUALLY_TRUE.includes(name);
  if (DECK_KEYS.includes(name)) return deckNames()[0] ?? null;
  const usual: Table = {
    advance_to: 0,
    jump_to: 0,
    advance_to_next: groupNames()[0] ?? null,
    move_by: 2,
    miss_turns: 1,
    rent_times: 2,
    rent_throw: 10,
    or_percent: 10,
    repairs: { house: 25, hotel: 100 },
    choose: [{ text: "Stay" }, { text: "Move on", move_by: 2 }],
    on_throw: [{ faces: [1, 2], move_by: 6 }],
  };
  return name in usual ? (usual[name] ?? null) : (schema.enum?.[0] ?? 50);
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
  const all = Object.keys(schema.properties ?? {}).filter((name) => !apart.includes(name));
  const valueOf = (name: string) => firstValue(name, schemaAt(schema, name));
  const offered = all.filter(
    (name) => !(name in table) && (valueOf(name) !== null || (name === "draw" && onFirstDeck)),
  );
  const add = (name: string) =>
    valueOf(name) === null ? onFirstDeck?.() : set([name], valueOf(name));
  const effect = (name: string) => (
    <div key={name} class="effect">
      <KeyField
        name={name}
        schema={schemaAt(schema, name)}
        value={table[name]}
        set={within(set, name)}
      />
      <button
        class="quiet"
        aria-label={`Remove “${labelOf(name)}”`}
        data-once
        onClick={() => void attempt(() => set([name], null))}
      >
        ×
      </button>
    </div>
  );
  return (
    <div class="effects">
      {all.filter((name) => name in table).map(effect)}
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

function EffectList({
  label,
  name,
  schema,
  value,
  set,
}: FieldProps & { label: string }): JSX.Element {
  const items = listOf(value);
  const itemSchema = schemaAt(schema, 0);
  const heading = name === "choose" ? "text" : "faces";
  return (
    <fieldset>
      <legend>{label}</legend>
      {items.map((item, at) => (
        <div key={at} class="item">
          <KeyFields
            schema={itemSchema}
            names={[heading]}
            table={tableOf(item)}
            set={within(set, at)}
          />
          <Effects
            schema={itemSchema}
            table={tableOf(item)}
            set={within(set, at)}
            apart={[heading]}
          />
          <button class="quiet" data-once onClick={() => void attempt(() => set([at], null))}>
            Remove this one
          </button>
        </div>
      ))}
      <button
        data-once
        onClick={() =>
          void attempt(() =>
            set([items.length], heading === "text" ? { text: "Stay" } : { faces: [1, 1] }),
          )
        }
      >
        Add another
      </button>
    </fieldset>
  );
}
