// The options that questions about whole games share.
import { signal } from "@preact/signals";
import type { JSX } from "preact";

import type { Player } from "../../generated/types";
import { NumberInput } from "../components/controls";
import { freshSeed } from "../engine/seed";

export const BOTS = [
  ["champion", "Champion: the strongest"],
  ["trader", "Trader: good, and quick"],
  ["collector", "Collector: goes for the best groups"],
  ["swapper", "Swapper: cautious"],
  ["builder", "Builder: never trades"],
  ["friedman", "Friedman: never bids or trades"],
  ["random", "Random"],
] as const;

export function bots(names: string[]): Player[] {
  return names.map((named) => ({ named }));
}

/** The number of games and the seed. Left empty, they are the engine's usual and a fresh one. */
export class GameOptions {
  readonly games = signal<number | null>(null);
  readonly seed = signal<number | null>(null);

  /** As the fields have them. */
  given(): { games: number | null; seed: number | null } {
    return { games: this.games.value, seed: this.seed.value };
  }

  now(): { games: number | null; seed: number } {
    return { games: this.games.value, seed: this.seed.value ?? freshSeed() };
  }
}

export function GamesAndSeed({
  options,
  usual,
}: {
  options: GameOptions;
  usual: string;
}): JSX.Element {
  return (
    <>
      <NumberInput
        label="Games"
        min={1}
        placeholder={usual}
        value={options.games.value}
        onChange={(next) => (options.games.value = next)}
      />
      <NumberInput
        label="Seed, to repeat a run"
        placeholder="fresh"
        value={options.seed.value}
        onChange={(next) => (options.seed.value = next)}
      />
    </>
  );
}
