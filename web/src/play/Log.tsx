// The story of a game, a turn to a paragraph.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { LogLine, PlayerView } from "../../generated/types";
import { Token } from "../components/Board";

const AND = new Intl.ListFormat("en-GB");

/** Cuts a list before each item that starts a new part. */
function parts<Item>(items: Item[], starts: (item: Item, before: Item) => boolean): Item[][] {
  const all: Item[][] = [];
  for (const [at, item] of items.entries()) {
    const before = items[at - 1];
    if (before === undefined || starts(item, before)) all.push([]);
    all.at(-1)?.push(item);
  }
  return all;
}

interface Props {
  lines: LogLine[];
  players: PlayerView[];
}

export function Log({ lines, players }: Props): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    list.current?.scrollTo(0, list.current.scrollHeight);
  }, [lines.at(-1)?.number]);
  // What one player does in a row is one sentence.
  const sentence = (run: LogLine[]) => {
    const [{ number, text, about }] = run as [LogLine];
    if (!about) return <span key={number}>{text} </span>;
    return (
      <span key={number}>
        <b>{players[about[0]]?.name}</b> {AND.format(run.map((it) => it.about?.[1] ?? ""))}.{" "}
      </span>
    );
  };
  const turn = (own: LogLine[]) => {
    const [{ number, text, turn_of }] = own as [LogLine];
    const told = own.filter((line) => line.turn_of === null);
    return (
      <div key={number} class="turn" title={turn_of === null ? undefined : text}>
        {turn_of === null ? <span /> : <Token seat={turn_of} name="" />}
        <p>{parts(told, (a, b) => !a.about || a.about[0] !== b.about?.[0]).map(sentence)}</p>
      </div>
    );
  };
  return (
    <div class="panel log" ref={list} role="log" aria-label="What has happened" tabIndex={0}>
      {lines.length === 0 && <p class="faint">Nothing has happened yet.</p>}
      {parts(lines, ({ turn_of }) => turn_of !== null).map(turn)}
    </div>
  );
}
