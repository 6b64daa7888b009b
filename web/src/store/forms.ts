// What has been filled in on each screen, which is still there when the user comes back to it.
import { signal } from "@preact/signals";

import type { Paper, Part, Per } from "../../generated/types";
import type { NamedFile } from "../engine/messages";

/** The number of games and the seed. Left empty, they are the engine's usual and a fresh one. */
export interface GameOptions {
  games: number | null;
  seed: number | null;
}

interface Fields {
  odds: { per: Per };
  cash: { turns: number };
  verdict: GameOptions & {
    bot: string;
    secondsPerTurn: number | null;
    seconds: string;
    fewest: number | null;
    most: number | null;
  };
  targets: {
    length: number | null;
    unit: "minutes" | "rounds";
    fairSeats: boolean;
    evenGroups: boolean;
    coin: number | null;
    kept: string[];
    varied: string;
  };
  /** `applied` is the text of the rules that the last changes to be applied have given. */
  search: { applied: string | null };
  tournament: GameOptions & { lineup: Record<number, string> };
  comparison: GameOptions & { bot: string; rival: string | null };
  print: {
    paper: Paper;
    boardCm: number | null;
    leftOut: Part[];
    bleed: boolean;
    fonts: NamedFile[];
    address: string;
  };
  setup: { seats: number | null; seed: number | null };
  /** Here and in `log`, an empty preset stands for the game under Design. Other dice may follow its name. */
  counts: {
    preset: string;
    rolls: number | null;
    gameRolls: number | null;
    column: string;
    isExact: boolean;
  };
  log: { preset: string; isBankOnly: boolean; roll: number };
}

const USUAL: GameOptions = { games: null, seed: null };

export const forms = signal<{ [Name in keyof Fields]: Readonly<Fields[Name]> }>({
  odds: { per: "roll" },
  cash: { turns: 20 },
  verdict: { ...USUAL, bot: "people", secondsPerTurn: null, seconds: "", fewest: null, most: null },
  targets: {
    length: null,
    unit: "minutes",
    fairSeats: true,
    evenGroups: true,
    coin: null,
    kept: [],
    varied: "",
  },
  search: { applied: null },
  tournament: { ...USUAL, lineup: {} },
  comparison: { ...USUAL, bot: "trader", rival: null },
  print: { paper: "a4", boardCm: null, leftOut: [], bleed: false, fonts: [], address: "" },
  setup: { seats: null, seed: null },
  counts: { preset: "euler84", rolls: null, gameRolls: null, column: "", isExact: false },
  log: { preset: "brownopoly", isBankOnly: false, roll: 1 },
});

export function fillIn<Name extends keyof Fields>(form: Name, part: Partial<Fields[Name]>): void {
  forms.value = { ...forms.value, [form]: { ...forms.value[form], ...part } };
}
