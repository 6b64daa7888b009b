// What a ring that is still empty needs to become a game, each with one press.
import type { JSX } from "preact";

import type { Revision } from "../../generated/types";
import { listOf, tableOf } from "../json";
import { attempt, describesRace, revise, reviseBy, store, tell, type Keys } from "../store";
import { BLANK_BOARD, rentsFor } from "./starters";

const COLOURS = ["brown", "light blue", "pink", "orange", "red", "yellow", "green", "dark blue"];
const ROUNDS = 15;

/** Pairs of streets, dearer round the board. They leave the corners and a square of each side free. */
function streets({ keys, squares }: Keys): Revision[] {
  const size = store.layout?.size ?? 0;
  const squareAt = (at: number) => tableOf(listOf(keys.squares)[squares.indexOf(at)]);
  const jail = tableOf(keys.jail).square;
  const hasEffect = (at: number) =>
    (jail !== undefined && [at, squareAt(at).name].includes(jail)) ||
    Object.keys(squareAt(at)).some((key) => !["at", "name", "image"].includes(key));
  const free = Array.from({ length: size }, (_, at) => at).filter(
    (at) => at % 5 !== 0 && at % 5 !== 3 && !hasEffect(at),
  );
  const pairs = COLOURS.slice(0, Math.floor(free.length / 2));
  return pairs.flatMap((group, number): Revision[] => {
    const price = 60 + 40 * number;
    const street = (square: number, place: number) => {
      const { name } = squareAt(square);
      const usual = `${group.replace(/\b\w/g, (it) => it.toUpperCase())} ${["Lane", "Road"][place] ?? ""}`;
      const own = { name: name ?? usual, group, price, rents: rentsFor(price) };
      return Object.entries(own).map(([key, value]) => ({
        set_in_square: { square, path: [key], value },
      }));
    };
    const value = { house_cost: 50 * Math.ceil((number + 1) / 2) };
    return [
      { set: { path: ["groups", group], value } },
      ...free.slice(2 * number, 2 * number + 2).flatMap(street),
    ];
  });
}

export function FirstSteps({ keys }: Keys): JSX.Element | null {
  // Presets about the odds have no ending either, and need none.
  const isOwn = store.design?.original === BLANK_BOARD;
  const lacksStreets = store.good?.hasDeeds === false && !("groups" in keys || "counters" in keys);
  const lacksEnding = Object.keys(tableOf(keys.ending)).length === 0;
  if (!isOwn || describesRace(keys) || !(lacksStreets || lacksEnding)) return null;
  const end = async () => {
    await revise({ set: { path: ["ending", "rounds"], value: ROUNDS } });
    tell(`The richest player now wins after ${ROUNDS} rounds. That is under Ending.`);
  };
  return (
    <div class="banner">
      <p>
        {lacksStreets && "There is nothing to buy yet. "}
        {lacksEnding && "A game goes on until all but one are bankrupt, which may be never."}
      </p>
      <div class="row">
        {lacksStreets && (
          <button class="small" data-once onClick={() => void attempt(() => reviseBy(streets))}>
            Fill it with streets
          </button>
        )}
        {lacksEnding && (
          <button class="small" data-once onClick={() => void attempt(end)}>
            End it after {ROUNDS} rounds
          </button>
        )}
      </div>
    </div>
  );
}
