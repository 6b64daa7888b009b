// The forms for all but the squares.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { TextInput } from "../components/controls";
import { counted } from "../format";
import { listOf, tableOf, textOf, within, type Setter, type Table } from "../json";
import { attempt, describesRace, revise, reviseBy, store, type Keys, type Tab } from "../store";
import { MOMENTS } from "./counters";
import { Effects, groupNames, KeyField, KeyFields, setInRules as set } from "./fields";
import { fromTyped, keysApart, labelOf, schemaAt, typed } from "./schema";
import { NEW_DECK } from "./starters";

const OF_TOKENS =
  `tokens routes finish_squares enter_on enter_tries meeting_own blocks must on_capture`.split(" ");

/** The keys at the top of the file that each tab has. All others are under Game. */
const KEYS_OF_TABS: [Tab["design"], string[]][] = [
  ["Square", ["squares"]],
  ["Tokens", OF_TOKENS],
  ["Dice", "dice again_on again_limit on_again_limit speed_die move_with doubles".split(" ")],
  ["Cards", ["decks", "hand_limit"]],
  ["Groups", ["groups"]],
  ["Money", ["money", "currency", "buildings", "house_rules"]],
  ["Counters", ["counters", "adjust", ...MOMENTS]],
  ["Characters", ["characters"]],
  ["Ending", ["ending", "deal"]],
];

/** The keys under Game that have a place of their own there, or none. */
const PLACED = "format extends set name players end size start meeting jail".split(" ");

export function tabOfKey(key: string): Tab["design"] {
  return KEYS_OF_TABS.find(([, keys]) => keys.includes(key))?.[0] ?? "Game";
}

/** The keys of a card that are no effects. */
const OF_A_CARD = ["text", "copies", "image"];

function Top({ keys, names }: { keys: Table; names: string[] }): JSX.Element {
  return <KeyFields schema={store.schema} table={keys} set={set} names={names} />;
}

function Section(props: {
  keys: Table;
  name: string;
  title: string;
  hasHints?: boolean;
  /** Keys that have fields elsewhere. */
  apart?: string[];
}): JSX.Element {
  const { keys, name, title, hasHints, apart = [] } = props;
  return (
    <>
      <h2>{title}</h2>
      <KeyFields
        parent={name}
        schema={schemaAt(store.schema, name)}
        table={tableOf(keys[name])}
        set={within(set, name)}
        names={keysApart(schemaAt(store.schema, name), apart)}
        hasHints={hasHints}
      />
    </>
  );
}

export function GameForm({ keys }: Keys): JSX.Element {
  const size = keys.size ?? store.layout?.size;
  const resize = (text: string) =>
    reviseBy(({ keys: now }) => {
      const [old, next] = [now.size ?? size, fromTyped(text, { type: "integer" })];
      const edit = { set: { path: ["size"], value: next } };
      if (!describesRace(now) || typeof old !== "number" || typeof next !== "number" || next < 2)
        return [edit];
      // A race's last square is its finish.
      const finish = { move_square: { square: old - 1, to: next - 1 } };
      return next > old ? [edit, finish] : [finish, edit];
    });
  const others = keysApart(store.schema, PLACED).filter((key) => tabOfKey(key) === "Game");
  const isSection = (name: string) => Boolean(schemaAt(store.schema, name).properties);
  return (
    <div class="stack">
      <h2>The game</h2>
      <Top keys={keys} names={["name", "players", "end"]} />
      <TextInput label="Number of squares" isNumeric value={typed(size)} onCommit={resize} />
      <Top keys={keys} names={["start", "meeting", ...others.filter((name) => !isSection(name))]} />
      <Section keys={keys} name="jail" title="Jail" />
      {others.filter(isSection).map((name) => (
        <Section key={name} keys={keys} name={name} title={labelOf(name)} />
      ))}
    </div>
  );
}

export function TokensForm({ keys }: Keys): JSX.Element {
  return (
    <div class="stack">
      <h2>Tokens and routes</h2>
      <p class="faint">
        In a race, each player may have several tokens and a route of their own, as in Ludo. Whoever
        first brings all their tokens to the finish wins.
      </p>
      <Top keys={keys} names={OF_TOKENS} />
    </div>
  );
}

export function DiceForm({ keys }: Keys): JSX.Element {
  // Rules have dice or a deck to move with, and never both.
  const setMover: Setter = (_, deck) =>
    revise(
      { set: { path: ["move_with"], value: deck } },
      { set: { path: ["dice"], value: deck === null ? "2d6" : null } },
    );
  return (
    <div class="stack">
      <h2>Dice</h2>
      {keys.move_with === undefined && (
        <Top keys={keys} names={["dice", "again_on", "speed_die"]} />
      )}
      {["again_on", "again_limit", "on_again_limit"].some((key) => key in keys) && (
        <Top keys={keys} names={["again_limit", "on_again_limit"]} />
      )}
      <KeyField name="move_with" schema={{}} value={keys.move_with} set={setMover} />
      <Section keys={keys} name="doubles" title="Doubles" />
    </div>
  );
}

export function MoneyForm({ keys }: Keys): JSX.Element {
  return (
    <div class="stack">
      <Section keys={keys} name="money" title="Money" />
      <Top keys={keys} names={["currency"]} />
      <Section keys={keys} name="buildings" title="Buildings" />
      <Section keys={keys} name="house_rules" title="House rules" hasHints />
    </div>
  );
}

export function EndingForm({ keys }: Keys): JSX.Element {
  return (
    <div class="stack">
      <Section keys={keys} name="ending" title="Ending" />
      <p class="faint">
        With all of this empty, a game goes on until one player is left, or has finished the race. A
        game that stops is won by the highest score, or else by the richest.
      </p>
      <Section keys={keys} name="deal" title="A quicker start" apart={["characters"]} />
    </div>
  );
}

export function GroupsForm({ keys }: Keys): JSX.Element {
  const groupSchema = schemaAt(store.schema, "groups", "any");
  const group = (name: string) => {
    const table = tableOf(tableOf(keys.groups)[name]);
    const isStreet = (table.kind ?? "street") === "street";
    const members = listOf(keys.squares).filter((square) => tableOf(square).group === name);
    const colour = store.layout?.groups.find(([own]) => own === name)?.[1] ?? "#777777";
    return (
      <fieldset key={name} class="group">
        <legend>
          {name} <small>{counted(members.length, "square")}</small>
        </legend>
        <input
          type="color"
          aria-label={`Colour of ${name}`}
          value={colour}
          onChange={({ currentTarget: { value } }) =>
            void attempt(() => set(["groups", name, "colour"], value))
          }
        />
        <TextInput
          label="Name"
          value={name}
          onCommit={(to) => revise({ rename_group: { from: name, to } })}
        />
        <KeyFields
          schema={groupSchema}
          table={table}
          set={within(set, "groups", name)}
          names={keysApart(groupSchema, [
            "kind",
            "colour",
            "adjust",
            isStreet ? "rents" : "house_cost",
          ])}
        />
        <details open={"adjust" in table}>
          <summary>{labelOf("adjust")}</summary>
          <KeyFields
            parent="adjust"
            schema={schemaAt(groupSchema, "adjust")}
            table={tableOf(table.adjust)}
            set={within(set, "groups", name, "adjust")}
          />
        </details>
      </fieldset>
    );
  };
  return (
    <div class="stack">
      <h2>Groups</h2>
      <p class="faint">
        A player who owns a whole group of streets can build on it. To add a group, give a square a
        kind that can be owned, and type the group's name there.
      </p>
      {groupNames().map(group)}
    </div>
  );
}

export function CardsForm({ keys }: Keys): JSX.Element {
  const decks = tableOf(keys.decks);
  const addDeck = () => {
    let name = "chance";
    for (let number = 2; name in decks; number++) name = `deck ${number}`;
    return set(["decks", name], NEW_DECK);
  };
  return (
    <div class="stack">
      <h2>Cards</h2>
      <p class="faint">A square with the effect “Draw a card” draws from one of these decks.</p>
      {Object.entries(decks).map(([name, deck]) => (
        <Deck key={name} name={name} deck={tableOf(deck)} />
      ))}
      <div class="row">
        <button data-once onClick={() => void attempt(addDeck)}>
          Add a deck
        </button>
      </div>
      {Object.values(decks).some((deck) =>
        listOf(tableOf(deck).cards).some((card) => "keep" in tableOf(card)),
      ) && <Top keys={keys} names={["hand_limit"]} />}
    </div>
  );
}

function Deck({ name, deck }: { name: string; deck: Table }): JSX.Element {
  const deckSchema = schemaAt(store.schema, "decks", name);
  const cardSchema = schemaAt(deckSchema, "cards", 0);
  const cards = listOf(deck.cards).map(tableOf);
  const setDeck = within(set, "decks", name);
  const [added, setAdded] = useState<number | null>(null);
  const addCard = () =>
    reviseBy(({ keys }) => {
      const count = listOf(tableOf(tableOf(keys.decks)[name]).cards).length;
      setAdded(count);
      return [{ set: { path: ["decks", name, "cards", count], value: { text: "A new card" } } }];
    });
  const card = (table: Table, at: number) => {
    const effects = Object.keys(table).filter((key) => !OF_A_CARD.includes(key));
    const title =
      textOf(table.text) || effects.map((key) => labelOf(key)).join(", ") || "A blank card";
    const setCard = within(setDeck, "cards", at);
    return (
      <details key={at} class="item" open={at === added || undefined}>
        <summary>
          {title} {table.copies !== undefined && <small>× {typed(table.copies)}</small>}
        </summary>
        <KeyFields schema={cardSchema} table={table} set={setCard} names={OF_A_CARD} />
        <Effects schema={cardSchema} table={table} set={setCard} apart={OF_A_CARD} />
        <button class="quiet" data-once onClick={() => void attempt(() => setCard([], null))}>
          Remove this card
        </button>
      </details>
    );
  };
  return (
    <fieldset class="deck">
      <legend>{name}</legend>
      <div class="stack">
        <TextInput
          label="Name of the deck"
          value={name}
          onCommit={(to) => revise({ rename_deck: { from: name, to } })}
        />
        <KeyFields
          schema={deckSchema}
          table={deck}
          set={setDeck}
          names={keysApart(deckSchema, ["cards"])}
        />
      </div>
      {cards.map(card)}
      <div class="row">
        <button onClick={() => void attempt(addCard)}>Add a card</button>
        <button class="quiet" data-once onClick={() => void attempt(() => setDeck([], null))}>
          Remove this deck
        </button>
      </div>
    </fieldset>
  );
}
