// The games in progress, and the one that this tab shows.
import { batch, computed, signal } from "@preact/signals";

import type {
  BoardLayout,
  GameStep,
  Move,
  SeatSetup,
  SessionSetup,
  SessionView,
  ShownGame,
  TableView,
} from "../../generated/types";
import { Answer, plainLayout, positionFrom, rulesFrom, type Options } from "../engine/ask";
import { Cancelled, Engine } from "../engine/engine";
import { freshSeed } from "../engine/seed";
import { dismissFailures, tellFailure } from "./notices";
import { Shelf } from "./shelf";
import { setting } from "./storage";
import { designs, type Pictures } from "./workspace";

/** The design that a game was started from, and the pictures that it had then. */
interface Origin {
  design?: string;
  pictures?: Pictures;
}

interface Setup extends Origin {
  rules: string;
  seats: SeatSetup[];
  seed: number;
}

export interface StoredGame extends Setup {
  title: string;
  isOver?: boolean;
  /** The engine's own text. A game from storage 1 has only its start and the people's moves. */
  saved: string | { position: string | null; moves: Move[] };
}

interface Shown {
  game: StoredGame;
  saved: string;
  view: SessionView;
  /** The table before the move that has led here, until that move has been watched. */
  before: TableView | null;
  layout: BoardLayout | null;
}

export const games = new Shelf<StoredGame>("game", {
  rules: "",
  seats: [{ name: "" }],
  seed: 0,
  title: "",
});
export const game = computed(() => games.open.value?.value ?? null);
export const otherGames = games.others;
/** Who sat where in the last game that was set up. */
export const people = setting<SeatSetup[]>("seats", [], [{ name: "" }]);
/** It is behind `game` while the engine catches up with a reload, or with another tab. */
export const shownGame = signal<Shown | null>(null);
/** A stored game that cannot be shown, and why. */
export const failedGame = signal<{ game: StoredGame; error: unknown } | null>(null);
export const isGameBusy = signal(false);
/** How long a move takes to show, as a multiple of the usual time. */
export const speed = setting("speed", 1);
export const showsAdvice = setting("shows-advice", true);

const engine = new Engine();

function setupOf({ rules, seats, seed }: Setup, position: string | null): Options<SessionSetup> {
  const start = position === null ? null : positionFrom(position);
  return { game: { rules: rulesFrom(rules), position: start, seed }, seats };
}

/** Shows the game after a step. `store` gets what there is to store of it. */
async function show(
  { rules, seats, seed, design, pictures }: Setup,
  step: Options<GameStep>,
  store: (next: StoredGame) => void,
): Promise<void> {
  const stored = game.value;
  isGameBusy.value = true;
  try {
    const reply = await engine.call({ kind: "game", step: JSON.stringify(step) });
    const { view, saved } = new Answer<ShownGame>(reply).data;
    const last = shownGame.value;
    const layout = rules === last?.game.rules ? last.layout : await plainLayout(rules, engine);
    // Another tab has moved first, so this step answered a question that is no longer open.
    if (game.value !== stored) return;
    const before =
      "make" in step ? last?.view.table : "start" in step ? view.scenes[0]?.table : null;
    const [title, isOver] = [layout?.name ?? "", !view.decision];
    batch(() => {
      store({ rules, seats, seed, design, pictures, title, isOver, saved });
      shownGame.value = game.value && {
        game: game.value,
        saved,
        view,
        before: before ?? null,
        layout,
      };
    });
  } finally {
    isGameBusy.value = false;
  }
}

const change = (next: StoredGame) => games.change(next);

/** Catches up with a game that was stored before a reload, or by another tab. */
export function resumeGame(): void {
  const stored = game.value;
  if (
    !stored ||
    isGameBusy.value ||
    stored === shownGame.value?.game ||
    stored === failedGame.value?.game
  )
    return;
  const { saved } = stored;
  const resumed =
    typeof saved === "string"
      ? show(stored, { resume: { saved } }, () => null)
      : show(stored, { from_first_storage: replayOf(stored, saved) }, change);
  resumed.catch((error: unknown) => {
    if (!(error instanceof Cancelled)) failedGame.value = { game: stored, error };
  });
}

function replayOf(setup: Setup, { position, moves }: Exclude<StoredGame["saved"], string>) {
  return { setup: setupOf(setup, position), moves };
}

/** For a game from storage 1 that cannot be set up as it was. That one stays stored. */
export async function resumeNearly(stored: StoredGame): Promise<void> {
  if (typeof stored.saved === "string") return;
  const step = { near_first_storage: replayOf(stored, stored.saved) };
  await show(stored, step, (next) => games.choose(games.add(next)));
}

/** A game that was in progress stays stored. */
export function startGame(
  rules: string,
  seats: SeatSetup[],
  position: string | null,
  seed: number | null,
  origin: Origin = { design: designs.open.value?.id, pictures: designs.open.value?.value.pictures },
): Promise<void> {
  const setup = { ...origin, rules, seats, seed: seed ?? freshSeed() };
  return show(setup, { start: { setup: setupOf(setup, position) } }, (next) => {
    games.choose(games.add(next));
    dismissFailures();
  });
}

/** Goes on from the game on screen. Says whether the step was allowed. */
async function goOn(stepFrom: (saved: string) => GameStep): Promise<boolean> {
  const now = shownGame.value;
  if (!now || now.game !== game.value || isGameBusy.value) return false;
  try {
    await show(now.game, stepFrom(now.saved), change);
    dismissFailures();
    return true;
  } catch (error) {
    tellFailure(error);
    return false;
  }
}

export function makeMove(chosen: Move): Promise<boolean> {
  return goOn((saved) => ({ make: { saved, chosen } }));
}

export function markAsWatched(): void {
  if (shownGame.value?.before) shownGame.value = { ...shownGame.value, before: null };
}

export function setSpeed(multiple: number): void {
  speed.value = multiple;
}

export function showAdvice(isShown: boolean): void {
  showsAdvice.value = isShown;
}

export function takeBack(): void {
  void goOn((saved) => ({ take_back: { saved } }));
}

/** Turns to another stored game, or with null to none. The one that is left stays unless it is over. */
export function turnToGame(id: string | null): void {
  const left = games.open.value;
  engine.stop();
  batch(() => {
    games.choose(id);
    if (left?.value.isOver) games.remove(left.id);
    shownGame.value = null;
    failedGame.value = null;
  });
}

export function giveUpGame(): void {
  const left = games.open.value;
  turnToGame(null);
  if (left) games.remove(left.id);
}

export function forgetGame(id: string): void {
  games.remove(id);
}

export function seatPeople(seats: SeatSetup[]): void {
  people.value = seats;
}
