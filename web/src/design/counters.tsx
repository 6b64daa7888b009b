// The forms for counters and characters, and the rules in plain sentences.
import type { ComponentChildren, JSX } from "preact";

import { TextInput } from "../components/controls";
import { tableOf, within, type Json, type Setter, type Table } from "../json";
import { attempt, store, type Keys } from "../store";
import { Effects, KeyFields, setInRules as set } from "./fields";
import { keysApart, schemaAt } from "./schema";

/** The keys for effects that happen by themselves. */
export const MOMENTS =
  "on_start on_turn before_roll after_throw before_rent on_pass on_rest on_round".split(" ");

interface NamedProps {
  keys: Table;
  section: string;
  noun: string;
  /** What a new one starts as. */
  first: Json;
  fields: (table: Table, set: Setter) => ComponentChildren;
}

function Named({ keys, section, noun, first, fields }: NamedProps): JSX.Element {
  const all = tableOf(keys[section]);
  const add = (name: string) => {
    if (Object.hasOwn(all, name)) throw new Error(`There is such a ${noun} already.`);
    return name && set([section, name], first);
  };
  return (
    <>
      {Object.entries(all).map(([name, table]) => (
        <fieldset key={name}>
          <legend>{name}</legend>
          {fields(tableOf(table), within(set, section, name))}
          <button
            class="quiet"
            data-once
            onClick={() => void attempt(() => set([section, name], null))}
          >
            Remove this {noun}
          </button>
        </fieldset>
      ))}
      <TextInput label={`Name of a new ${noun}`} value="" onCommit={(text) => add(text.trim())} />
    </>
  );
}

export function CountersForm({ keys }: Keys): JSX.Element {
  const schema = schemaAt(store.schema, "counters", "any");
  return (
    <div class="stack">
      <h2>Counters</h2>
      <p class="faint">
        A counter holds a number, such as a player's stars or the season. Squares and cards change
        it with the effect “Add to counters”.
      </p>
      <Named
        {...{ keys, section: "counters", noun: "counter", first: { max: 10 } }}
        fields={(table, setOwn) => (
          <KeyFields parent="counter" schema={schema} table={table} set={setOwn} />
        )}
      />
      <h2>What happens by itself</h2>
      <Effects
        schema={store.schema}
        table={keys}
        set={set}
        apart={keysApart(store.schema, [...MOMENTS, "adjust"])}
      />
      <h2>Sums and conditions</h2>
      <p class="faint">
        In place of an amount you may type a sum, such as 10 * stars + 5. A condition compares two
        sums with ==, !=, &lt;, &lt;=, &gt; or &gt;=, and you can join conditions with “and” and
        “or”. Beside your counters they know the words cash, worth, square, laps, throw, round,
        seat, players, deeds and buildings.
      </p>
    </div>
  );
}

export function CharactersForm({ keys }: Keys): JSX.Element {
  const schema = schemaAt(store.schema, "characters", "any");
  const fields = (table: Table, setOwn: Setter) => (
    <>
      <KeyFields schema={schema} table={table} set={setOwn} names={["text"]} />
      <Effects schema={schema} table={table} set={setOwn} apart={["text"]} />
    </>
  );
  return (
    <div class="stack">
      <h2>Characters</h2>
      <p class="faint">
        Each player gets one character. It can change what they pay, or let them do something at a
        moment of their turn.
      </p>
      <Named {...{ keys, fields, section: "characters", noun: "character", first: {} }} />
      {"characters" in keys && (
        <KeyFields
          parent="deal"
          schema={schemaAt(store.schema, "deal")}
          table={tableOf(keys.deal)}
          set={within(set, "deal")}
          names={["characters"]}
        />
      )}
    </div>
  );
}

export function InWords(): JSX.Element {
  return (
    <div class="stack">
      <h2>The rules in words</h2>
      <p class="faint">This is what the game does. Read it against what you meant.</p>
      <ul class="moments">
        {store.good?.summary.sentences.map((text, at) => (
          <li key={at}>{text}</li>
        ))}
      </ul>
    </div>
  );
}
