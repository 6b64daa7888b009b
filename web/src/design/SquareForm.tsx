// The form for one square.
import type { JSX } from "preact";

import type { Revision } from "../../generated/types";
import { Select, TextInput } from "../components/controls";
import { squareLabel } from "../format";
import { listOf, tableOf, textOf, type Json, type Setter, type Table } from "../json";
import {
  attempt,
  describesRace,
  revise,
  reviseBy,
  selectSquare,
  store,
  tell,
  type Keys,
} from "../store";
import { Effects, groupNames, KeyField } from "./fields";
import { fromTyped, schemaAt, typed } from "./schema";
import { NEW_DECK, NEW_FINE, NEW_GROUPS, NEW_PRICE, rentsFor } from "./starters";

const RENTS = ["Bare", "1 house", "2 houses", "3 houses", "4 houses", "Hotel"];
const DEED_KEYS = ["price", "group", "rents"];
const KINDS = [
  ["plain", "Nobody can own it"],
  ["street", "A street, with houses"],
  ["railway", "A railway: rent by the number owned"],
  ["utility", "A utility: rent by the throw"],
] as const;

type Kind = (typeof KINDS)[number][0];

/** The last square of a race without routes is its finish, whatever it is called. */
function finishOf(keys: Table): number | null {
  return describesRace(keys) && !("routes" in keys) && store.layout ? store.layout.size - 1 : null;
}

/** Whether a square has to stay where it is, since its place gives it its meaning. */
function isFixed(square: number): boolean {
  return square === 0 || square === finishOf(store.opened?.keys ?? {});
}

export function moveSquare(square: number, to: number): void {
  if (square === to) return;
  if (isFixed(square) || isFixed(to))
    return tell("The start stays the first square, and the finish of a race the last.");
  selectSquare(to);
  void attempt(() => revise({ move_square: { square, to } }));
}

const set = (path: string[], value: Json): Revision => ({ set: { path, value } });

function kindOfGroup(keys: Table, group: string): string {
  return textOf(tableOf(tableOf(keys.groups)[group]).kind) || "street";
}

function deedsOf(keys: Table, group: string): Table[] {
  return listOf(keys.squares)
    .map(tableOf)
    .filter((it) => it.group === group && "price" in it);
}

/** The edits after which a square is a valid deed of a group, which need not exist yet. */
function joining(
  keys: Table,
  index: number,
  square: Table,
  kind: Exclude<Kind, "plain">,
  group: string,
): Revision[] {
  const inSquare = (key: string, value: Json): Revision => ({
    set_in_square: { square: index, path: [key], value },
  });
  const others = deedsOf(keys, group).filter((other) => other !== square);
  const settings = tableOf(keys.groups)[group];
  const price = square.price ?? others[0]?.price ?? NEW_PRICE;
  const edits = [inSquare("group", group), inSquare("price", price)];
  edits.push(
    inSquare(
      "rents",
      kind === "street"
        ? (square.rents ?? others[0]?.rents ?? rentsFor(Number(price) || NEW_PRICE))
        : null,
    ),
  );
  if (settings === undefined)
    return [...edits, set(["groups", group], NEW_GROUPS[kind]), ...leaving(keys, square)];
  const rents = listOf(tableOf(settings).rents);
  if (kind !== "street" && rents.length <= others.length) {
    edits.push(set(["groups", group, "rents"], [...rents, 2 * Number(rents.at(-1) ?? 10)]));
  }
  return square.group === group ? edits : [...edits, ...leaving(keys, square)];
}

/** A group goes with its last square, and one of railways or utilities needs a rent less. */
function leaving(keys: Table, square: Table): Revision[] {
  const group = textOf(square.group);
  if (!group || !("price" in square)) return [];
  const left = listOf(keys.squares).filter((other) => tableOf(other).group === group).length - 1;
  if (left === 0) return [set(["groups", group], null)];
  const rents = listOf(tableOf(tableOf(keys.groups)[group]).rents);
  return rents.length > left ? [set(["groups", group, "rents"], rents.slice(0, left))] : [];
}

function squareAt({ keys, squares }: Keys, index: number): Table {
  return tableOf(listOf(keys.squares)[squares.indexOf(index)]);
}

export function SquareForm({ keys, squares }: Keys): JSX.Element {
  const size =
    typeof keys.size === "number" ? keys.size : squares.reduce((a, b) => Math.max(a, b), 0) + 1;
  const index = Math.min(store.selectedSquare, size - 1);
  const square = squareAt({ keys, squares }, index);
  const squareSchema = schemaAt(store.schema, "squares", 0);
  const edit = (path: (string | number)[], value: Json): Revision => ({
    set_in_square: { square: index, path, value },
  });
  const group = textOf(square.group);
  const kind = ("price" in square ? kindOfGroup(keys, group) : "plain") as Kind;
  const value = store.layout?.cells.find((cell) => cell.square === index)?.value;

  const firstJail = (): Revision[] => {
    const nameOf = (at: number) => textOf(squareAt({ keys, squares }, at).name).trim();
    const others = squares.filter(
      (at) => at !== index && !squareAt({ keys, squares }, at).go_to_jail,
    );
    const named = [/^(jail|prison|gaol)$/i, /^(?!go\b).*\b(jail|prison|gaol)\b/i]
      .map((pattern) => others.find((at) => pattern.test(nameOf(at))))
      .find((at) => at !== undefined);
    const at = named ?? (Math.floor(size / 4) === index ? 0 : Math.floor(size / 4));
    const name = squareAt({ keys, squares }, at).name ?? "Jail";
    const fine = tableOf(keys.jail).fine ?? ("money" in keys ? NEW_FINE : null);
    tell(`${squareLabel(at, nameOf(at))} is now the jail. Its place and its fine are under Game.`);
    return [
      { set_in_square: { square: at, path: ["name"], value: name } },
      set(["jail", "square"], at),
      ...(fine === null ? [] : [set(["jail", "fine"], fine)]),
    ];
  };
  const setKey: Setter = (path, next) => {
    const needsJail =
      path[0] === "go_to_jail" && next === true && !("square" in tableOf(keys.jail));
    return revise(edit(path, next), ...(needsJail ? firstJail() : []));
  };
  const change = (plan: (square: Table, keys: Table) => Revision[]) =>
    reviseBy((now) => plan(squareAt(now, index), now.keys));
  const setPrice = (text: string) =>
    change((now) => {
      const price = fromTyped(text, { type: "integer" });
      if (price === null)
        throw new Error("A square that can be owned needs a price. Or change its kind.");
      if (Number(price) < 0) throw new Error("A price cannot be below 0.");
      // Rents follow the price until the designer has typed their own.
      const follows = typed(now.rents) === typed(rentsFor(Number(now.price)));
      const rents = follows ? [edit(["rents"], rentsFor(Number(price)))] : [];
      return [edit(["price"], price), ...rents];
    });
  const setRent = (at: number, text: string) =>
    change((now) => {
      const [rent, rents] = [fromTyped(text, { type: "integer" }), listOf(now.rents)];
      if (rent !== null && at > rents.length) throw new Error("Fill in the rents before it first.");
      if (rent !== null) return [edit(["rents", at], rent)];
      if (at > 0 && at >= rents.length - 1) return [edit(["rents"], rents.slice(0, at))];
      throw new Error("Only the last rent can be left out.");
    });
  const setKind = (next: Kind) =>
    change((now, all) => {
      if (next === "plain")
        return [...DEED_KEYS.map((key) => edit([key], null)), ...leaving(all, now)];
      // A new street joins the group of the nearest street before it.
      const before = listOf(keys.squares)
        .filter((_, at) => (squares[at] ?? 0) < index)
        .map((it) => textOf(tableOf(it).group));
      const known = [...before.reverse(), ...groupNames()].find(
        (name) => name && kindOfGroup(all, name) === next,
      );
      return joining(all, index, now, next, known ?? (next === "street" ? "brown" : next));
    });
  const setGroup = (text: string) =>
    change((now, all) => {
      const wanted = text.trim();
      if (!wanted) throw new Error("A square that can be owned needs a group. Or change its kind.");
      const isAlike = (name: string) => name.toLowerCase() === wanted.toLowerCase();
      const name = groupNames().includes(wanted) ? wanted : (groupNames().find(isAlike) ?? wanted);
      const own = groupNames().includes(name) ? (kindOfGroup(all, name) as Kind) : kind;
      return own === "plain" ? [] : joining(all, index, now, own, name);
    });
  const isFinish = index > 0 && index === finishOf(keys);
  const addSquare = async () => {
    const square = isFinish ? index : index + 1;
    await revise({ insert_square: { square } });
    selectSquare(square);
  };
  const removeSquare = () =>
    change((now, all) => [{ remove_square: { square: index } }, ...leaving(all, now)]);
  const field = (name: string) => (
    <KeyField
      name={name}
      schema={schemaAt(squareSchema, name)}
      value={square[name]}
      set={(_, next) => setKey([name], next)}
    />
  );
  const select = (at: number) => selectSquare((at + size) % size);

  return (
    <div class="stack" key={index}>
      <div class="square-head">
        <h2>Square {index}</h2>
        {value && <span class="faint">{value === "0" ? "No" : `${value} of`} rolls end here</span>}
        <button aria-label="Previous square" onClick={() => select(index - 1)}>
          ‹
        </button>
        <button aria-label="Next square" onClick={() => select(index + 1)}>
          ›
        </button>
      </div>
      {isFixed(index) && (
        <p class="faint">
          {isFinish ? "The last square is the finish." : "The first square is the start."}
        </p>
      )}
      {field("name")}
      <Select label="Kind" value={kind} options={KINDS} onChange={setKind} />
      {kind !== "plain" && (
        <div class="pair">
          <TextInput
            label="Group"
            hint="Type a new name to start a group."
            value={group}
            suggestions={groupNames()}
            onCommit={setGroup}
          />
          <TextInput label="Price" isNumeric value={typed(square.price)} onCommit={setPrice} />
        </div>
      )}
      {kind === "street" && <Rents rents={listOf(square.rents)} onCommit={setRent} />}
      {kind !== "plain" && (
        <p class="faint">
          {kind === "street" ? "The cost of a house is" : "Its rents are"} under Groups.
        </p>
      )}
      <h3>When a token lands here</h3>
      <Effects
        schema={squareSchema}
        table={square}
        set={setKey}
        apart={["name", "at", "image", ...DEED_KEYS]}
        onFirstDeck={() => revise(set(["decks", "chance"], NEW_DECK), edit(["draw"], "chance"))}
      />
      {field("image")}
      <h3>Its place on the board</h3>
      <div class="row">
        <button
          disabled={isFixed(index) || isFixed(index - 1)}
          onClick={() => moveSquare(index, index - 1)}
        >
          Move back
        </button>
        <button
          disabled={index === size - 1 || isFixed(index) || isFixed(index + 1)}
          onClick={() => moveSquare(index, index + 1)}
        >
          Move on
        </button>
        <button onClick={() => void attempt(addSquare)}>
          Add a square {isFinish ? "before" : "after"} it
        </button>
        <button disabled={isFixed(index)} data-once onClick={() => void attempt(removeSquare)}>
          Remove it
        </button>
      </div>
    </div>
  );
}

interface RentsProps {
  rents: Json[];
  onCommit: (at: number, text: string) => Promise<void>;
}

function Rents({ rents, onCommit }: RentsProps): JSX.Element {
  return (
    <fieldset class="rents">
      <legend>Rent</legend>
      {RENTS.map((label, at) => (
        <TextInput
          key={at}
          label={label}
          isNumeric
          value={typed(rents[at])}
          onCommit={(text) => onCommit(at, text)}
        />
      ))}
    </fieldset>
  );
}
