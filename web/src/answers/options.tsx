// The options that questions about whole games share.
import type { JSX } from "preact";

import type { Player } from "../../generated/types";
import { NumberInput } from "../components/controls";
import { freshSeed } from "../engine/seed";
import { fillIn, store, type GameOptions } from "../store";

export const BOTS = [
  ["people", "People: a mixture of styles"],
  ["casual", "Casual: plays for the company"],
  ["cautious", "Cautious: keeps a large reserve"],
  ["eager", "Eager: spends it all"],
  ["champion", "Champion: the strongest"],
  ["trader", "Trader: good, and quick"],
  ["collector", "Collector: goes for the best groups"],
  ["swapper", "Swapper: only swaps"],
  ["builder", "Builder: never trades"],
  ["friedman", "Friedman: never bids or trades"],
  ["random", "Random"],
  ["perfect", "Perfect: for races that can be solved"],
] as const;

export function bots(names: string[]): Player[] {
  return names.map((named) => ({ named }));
}

type GameForm = "verdict" | "tournament" | "comparison";

/** A form's number of games, and its seed or else a fresh one. */
export function gamesToPlay(form: GameForm): GameOptions {
  const { games, seed } = store.forms[form];
  return { games, seed: seed ?? freshSeed() };
}

export function GamesAndSeed({ form, usual }: { form: GameForm; usual: string }): JSX.Element {
  return (
    <>
      <NumberInput
        label="Games"
        min={1}
        placeholder={usual}
        value={store.forms[form].games}
        onChange={(games) => fillIn(form, { games })}
      />
      <NumberInput
        label="Seed, to repeat a run"
        placeholder="fresh"
        value={store.forms[form].seed}
        onChange={(seed) => fillIn(form, { seed })}
      />
    </>
  );
}
