// The games that are being designed, each with its history, and the one that this tab has open.
import { batch, computed, signal } from "@preact/signals";

import { patchBetween, patched, type Patch } from "../patch";
import type { Position } from "../play/position";
import { tell } from "./notices";
import { Shelf, type Piece } from "./shelf";

/** A game's history is cut to so many steps and characters, which a browser can store. */
const MAX_STEPS = 200;
const MAX_CHARACTERS = 300_000;
/** Typing without a pause of this length is one step. */
const MS_PAUSE = 800;

/** The id of each of a game's pictures, by its name. */
export type Pictures = Record<string, string>;

export interface Source {
  pictures?: Pictures;
  /** The file that the rules came from, without its ending. */
  fileName?: string;
  /** Whether they can be had again, as a preset can, and so need keeping only once they are changed. */
  isCopy?: boolean;
}

export interface Design extends Source {
  text: string;
  /** What Undo and Redo do to the text, the next step last. */
  past: Patch[];
  future: Patch[];
  /** The rules as they were opened, to compare with. */
  original: string;
  /** What the board shows while the text has a fault. */
  lastGood: string;
  position: Position | null;
}

const PATCH: Patch = { from: 0, to: 0, insert: "" };

export const designs = new Shelf<Design>("design", {
  text: "",
  past: [PATCH],
  future: [PATCH],
  original: "",
  lastGood: "",
});

export const design = computed(() => designs.open.value?.value ?? null);
export const designId = computed(() => designs.open.value?.id ?? null);
export const otherDesigns = designs.others;
/** It is null only until the first board has been opened. */
export const rulesText = computed(() => design.value?.text ?? null);
/** Goes up whenever this tab turns to another game. */
export const visit = signal(0);

/** A turn from one game to another, which Undo and Redo can also make. */
interface Turn {
  from: Piece<Design>;
  to: Piece<Design>;
}

const turnsMade = signal<Turn[]>([]);
const turnsUndone = signal<Turn[]>([]);

function isShown({ id, value }: Piece<Design>): boolean {
  return id === designs.open.value?.id && value.text === rulesText.value;
}

const turnToUndo = computed(() => turnsMade.value.slice(-1).find(({ to }) => isShown(to)));
const turnToRedo = computed(() => turnsUndone.value.slice(-1).find(({ from }) => isShown(from)));

export const canUndo = computed(() => Boolean(turnToUndo.value ?? design.value?.past.length));
export const canRedo = computed(() => Boolean(turnToRedo.value ?? design.value?.future.length));

let lastTyped = 0;
let goodText: string | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Does some work after all that is still under way, so that changes keep the user's order. */
export function inOrder<Result>(work: () => Result | Promise<Result>): Promise<Result> {
  const done = queue.then(work);
  queue = done.catch(() => null);
  return done;
}

/** Notes that a text has no fault. That is stored with the next edit, so that only edits write. */
export function noteGood(text: string): void {
  goodText = text;
}

function change(now: Design, part: Partial<Design>): void {
  lastTyped = 0;
  designs.change({ ...now, lastGood: goodText === now.text ? now.text : now.lastGood, ...part });
}

function latest(steps: Patch[]): Patch[] {
  let characters = 0;
  const kept = steps.slice(-MAX_STEPS);
  const lastToGo = kept.findLastIndex((it) => (characters += it.insert.length) > MAX_CHARACTERS);
  return kept.slice(Math.min(lastToGo + 1, kept.length - 1));
}

export function setText(text: string): void {
  const now = design.value;
  if (!now || text === now.text) return;
  turnsUndone.value = [];
  change(now, { text, past: latest([...now.past, patchBetween(text, now.text)]), future: [] });
}

export function typeText(text: string): void {
  const now = design.value;
  const step = now?.past.at(-1);
  if (now && step && Date.now() - lastTyped < MS_PAUSE) {
    change(now, { text, past: now.past.with(-1, patchBetween(text, patched(now.text, step))) });
  } else setText(text);
  lastTyped = Date.now();
}

/** Takes the next step of one side of the history, and puts the way back on the other. */
function travel(side: "past" | "future", other: "past" | "future"): void {
  const now = design.value;
  const step = now?.[side].at(-1);
  if (!now || !step) return;
  const text = patched(now.text, step);
  const back = patchBetween(text, now.text);
  change(now, { text, [side]: now[side].slice(0, -1), [other]: [...now[other], back] });
}

export function undo(): void {
  void inOrder(() => {
    const turn = turnToUndo.value;
    if (!turn) return travel("past", "future");
    turnsMade.value = turnsMade.value.slice(0, -1);
    turnsUndone.value = [...turnsUndone.value, turn];
    show(turn.from);
  });
}

export function redo(): void {
  void inOrder(() => {
    const turn = turnToRedo.value;
    if (!turn) return travel("future", "past");
    turnsUndone.value = turnsUndone.value.slice(0, -1);
    turnsMade.value = [...turnsMade.value, turn];
    show(turn.to);
  });
}

function isUntouched({ past, future }: Design): boolean {
  return past.length + future.length === 0;
}

/** The game that was open stays on the shelf, unless it holds nothing of the user's. */
function show({ id, value }: Pick<Piece<Design>, "id" | "value">): void {
  const left = designs.open.value;
  lastTyped = 0;
  batch(() => {
    designs.putBack(id, value);
    designs.choose(id);
    visit.value++;
    if (!left?.value.isCopy || !isUntouched(left.value)) return;
    const { position } = left.value;
    if (!position || JSON.stringify(position) === JSON.stringify(design.value?.position))
      designs.remove(left.id);
  });
}

export function turnTo(piece: Pick<Piece<Design>, "id" | "value">): void {
  const from = designs.open.value;
  show(piece);
  const to = designs.open.value;
  if (!from || !to) return;
  turnsMade.value = [...turnsMade.value, { from, to }];
  turnsUndone.value = [];
  if (designs.has(from.id)) tell("Your last game is kept under Open. Undo brings it back too.");
}

/** Opens rules as a game of their own. The position goes along, since it may suit them too. */
export function openDesign(text: string, source: Source): void {
  const isSame = ({ value }: Piece<Design>) =>
    !source.isCopy && !value.isCopy && value.text === text && isUntouched(value);
  if (designs.open.value && isSame(designs.open.value)) return;
  const position = design.value?.position ?? null;
  const value = { ...source, text, past: [], future: [], original: text, lastGood: text, position };
  turnTo(designs.others.value.find(isSame) ?? { id: designs.add(value), value });
}

export function forgetDesign(id: string): void {
  designs.remove(id);
}

/** A position is stored with the game that it belongs to. */
export function setPosition(position: Position | null): void {
  if (design.value) designs.change({ ...design.value, position });
}
