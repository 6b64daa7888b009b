// Takes over what an older studio has left in storage 1. No other file knows its keys.
import type { Move, SeatSetup } from "../../generated/types";
import { patchBetween, type Patch } from "../patch";
import type { Position } from "../play/position";
import { pasteLog, pasteOutput } from "./checking";
import { games, resumeGame, seatPeople } from "./game";
import { showText } from "./navigation";
import { erase, isUnstored, read, readValue } from "./storage";
import { keepVersion, type Version } from "./versions";
import { designs } from "./workspace";

const PREFIX = "brownopoly-studio-1:";

interface Values {
  rules: { past: string[]; text: string; future: string[] };
  original: string;
  "last-good-rules": string;
  position: Position;
  versions: Version[];
  game: { rules: string; position: string | null; seats: SeatSetup[]; seed: number; moves: Move[] };
  seats: SeatSetup[];
  "shows-text": boolean;
  "pasted-output": string;
  "pasted-log": string;
}

const EXAMPLES: Record<keyof Values, unknown> = {
  rules: { past: [""], text: "", future: [""] },
  original: "",
  "last-good-rules": "",
  position: { players: [{ deeds: [{ square: 0 }] }] },
  versions: [{ name: "", text: "" }],
  game: { rules: "", seats: [{ name: "" }], seed: 0, moves: [] },
  seats: [{ name: "" }],
  "shows-text": false,
  "pasted-output": "",
  "pasted-log": "",
};

function old<Name extends keyof Values>(name: Name): Values[Name] | null {
  return readValue(PREFIX + name, EXAMPLES[name]) as Values[Name] | null;
}

/** A key goes only once its new form is stored, along with those that went into that too. */
function move<Name extends keyof Values>(
  name: Name,
  take: (value: Values[Name]) => unknown,
  ...along: (keyof Values)[]
): void {
  if (read(PREFIX + name) === null) return;
  const value = old(name);
  if (value !== null) take(value);
  if (!isUnstored.value) for (const key of [name, ...along]) erase(PREFIX + key);
}

/** The steps that lead from a text through whole texts, of which the nearest is the last. */
function stepsThrough(texts: string[], text: string): Patch[] {
  return texts.map((step, at) => patchBetween(texts[at + 1] ?? text, step));
}

function takeRules({ past, text, future }: Values["rules"]): void {
  const id = designs.add({
    text,
    past: stepsThrough(past, text),
    future: stepsThrough(future, text),
    original: old("original") ?? text,
    lastGood: old("last-good-rules") ?? text,
    position: old("position"),
  });
  designs.choose(id);
}

/** It is played again at once, since a later studio's bots may no longer give the same game. */
function takeGame({ position, moves, ...game }: Values["game"]): void {
  games.choose(games.add({ ...game, title: "A game", saved: { position, moves } }));
  resumeGame();
}

export function takeOverFirstStorage(): void {
  const along = ["rules", "last-good-rules", "original", "position"] as const;
  // Where the history is damaged, the last rules without a fault may still be whole.
  if (old("rules")) move("rules", takeRules, ...along);
  else move("last-good-rules", (text) => takeRules({ past: [], text, future: [] }), ...along);
  move("versions", (all) => all.toReversed().forEach(keepVersion));
  move("game", takeGame);
  move("seats", seatPeople);
  move("shows-text", showText);
  move("pasted-output", pasteOutput);
  move("pasted-log", pasteLog);
}
