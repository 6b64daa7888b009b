// The scenes of a move as frames to show one after another.
import { useLayoutEffect, useMemo, useState } from "preact/hooks";

import type { PlayerView, SceneView, SessionView, Sight, TableView } from "../../generated/types";
import type { Stride } from "../components/Board";
import { store } from "../store";
import type { Throw } from "./Dice";

/** How long each kind of scene stays, in milliseconds at the usual speed. */
const MS: Record<Sight["sight"], number> = {
  turn: 300,
  throw: 700,
  move: 250,
  knock: 1100,
  jail: 1100,
  card: 2200,
  payment: 950,
  deed: 700,
  building: 350,
  bankruptcy: 2500,
};
const MS_OF_WORDS = 900;
const MS_OF_STEP = 140;
const MS_OF_LEAP = 550;

export const SPEEDS = [
  [1.7, "Slow"],
  [1, "Normal"],
  [0.4, "Fast"],
  [0, "At once"],
] as const;

export interface Frame {
  table: TableView;
  /** The log's lines up to this one have happened. */
  line: number;
  /** The seat whose turn is shown. */
  mover: number;
  /** `id` tells one throw from the next that is just like it. */
  dice: (Throw & { id: number }) | null;
  /** It lies open until the next throw or turn. */
  card: Extract<Sight, { sight: "card" }> | null;
  /** What is happening just now. */
  scene: SceneView | null;
  /** The token that is on its way. */
  stride: Stride | null;
  ms: number;
}

function withPlayer(table: TableView, seat: number | null, change: (it: PlayerView) => object) {
  const players = table.players.map((it, own) => (own === seat ? { ...it, ...change(it) } : it));
  return { ...table, players };
}

/** `from` is null for a player's only token. */
function stepped(frame: Frame, seat: number, from: number | null, to: number, ms: number): Frame {
  const player = frame.table.players[seat];
  const left = from ?? player?.tokens?.[0] ?? player?.square ?? to;
  const table = withPlayer(frame.table, seat, ({ tokens }) => ({
    square: to,
    tokens: tokens?.includes(left) ? tokens.with(tokens.indexOf(left), to) : tokens,
  }));
  return { ...frame, table, stride: { seat, from: left, to, ms }, ms };
}

/** The table between two of the engine's own is drawn from what is seen to happen. */
function framesOfScene(last: Frame, scene: SceneView, isCalm: boolean): Frame[] {
  const { seat, sight, line } = scene;
  const ms = sight ? MS[sight.sight] : line === null ? 0 : MS_OF_WORDS;
  const frame = { ...last, line: line ?? last.line, scene, stride: null, ms };
  const { table } = frame;
  const withDeed = (square: number, change: (level: number) => object) => {
    const deeds = table.deeds.map((it) =>
      it.square === square ? { ...it, ...change(it.level) } : it,
    );
    return [{ ...frame, table: { ...table, deeds } }];
  };
  switch (sight?.sight) {
    case "turn":
      return [{ ...frame, table: { ...table, round: sight.round }, mover: seat, card: null }];
    case "throw":
      return [{ ...frame, dice: { ...sight, id: frame.line }, card: null }];
    case "card":
      return [{ ...frame, card: sight }];
    case "move": {
      const path = isCalm ? sight.path.slice(-1) : sight.path;
      // Without words, it is one step along a path.
      const each = path.length > 1 || line === null ? MS_OF_STEP : MS_OF_LEAP;
      const steps: Frame[] = [];
      for (const [at, to] of path.entries()) {
        const from = sight.from === null ? null : (path[at - 1] ?? sight.from);
        steps.push(stepped(steps.at(-1) ?? frame, seat, from, to, each));
      }
      return line === null ? steps : [...steps, { ...(steps.at(-1) ?? frame), stride: null, ms }];
    }
    case "knock":
    case "jail": {
      const from = "from" in sight ? sight.from : null;
      return [{ ...stepped(frame, seat, from, sight.to, MS_OF_LEAP), ms }];
    }
    case "payment": {
      const paid = withPlayer(table, sight.payer, ({ cash }) => ({ cash: cash - sight.amount }));
      const got = withPlayer(paid, sight.payee, ({ cash }) => ({ cash: cash + sight.amount }));
      return [{ ...frame, table: got }];
    }
    case "deed":
      return withDeed(sight.square, () => ({ owner: seat }));
    case "building":
      return withDeed(sight.square, (level) => ({ level: level + 1 }));
    case "bankruptcy":
      return [{ ...frame, table: withPlayer(table, seat, () => ({ is_bankrupt: true })) }];
    default:
      return [frame];
  }
}

/** The last frame is the game as it stands. Without the table `before`, it is the only one. */
function framesOf(view: SessionView, before: TableView | null, isCalm: boolean): Frame[] {
  const first = view.scenes.find(({ line }) => line !== null)?.line;
  const end = view.log.at(-1)?.number ?? 0;
  let last: Frame = {
    table: before ?? view.table,
    line: first ? first - 1 : end,
    mover: (before ?? view.table).mover,
    dice: null,
    card: null,
    scene: null,
    stride: null,
    ms: 0,
  };
  const frames = view.scenes.flatMap((scene) => {
    const own = framesOfScene(last, scene, isCalm);
    last = own.at(-1) ?? last;
    last = { ...last, table: scene.table ?? last.table };
    return own;
  });
  const { table } = view;
  const now = { ...last, table, line: end, mover: table.mover, scene: null, stride: null, ms: 0 };
  // Building and mortgaging are done press by press, and nobody wants to wait between two.
  const isWorthWatching = view.scenes.some(
    ({ seat, sight }) =>
      seat !== view.decision?.seat || !["payment", "building", undefined].includes(sight?.sight),
  );
  return before && isWorthWatching ? [...frames.filter(({ ms }) => ms > 0), now] : [now];
}

export interface Show {
  frame: Frame;
  isRunning: boolean;
  skip: () => void;
}

/** Runs through the frames that lead to a view, at the speed that the user has set. */
export function useShow(view: SessionView, before: TableView | null): Show {
  const frames = useMemo(
    () => framesOf(view, before, matchMedia("(prefers-reduced-motion: reduce)").matches),
    [view, before],
  );
  const [place, setPlace] = useState({ frames, at: 0 });
  const last = frames.length - 1;
  const at = store.speed === 0 ? last : place.frames === frames ? place.at : 0;
  const frame = frames[at] as Frame;
  useLayoutEffect(() => {
    // A show that is over must not start again when the speed is changed.
    const next = () => setPlace({ frames, at: Math.min(at + 1, last) });
    if (at === last) return next();
    const timer = setTimeout(next, frame.ms * store.speed);
    return () => clearTimeout(timer);
  }, [frames, at]);
  return { frame, isRunning: at < last, skip: () => setPlace({ frames, at: last }) };
}
