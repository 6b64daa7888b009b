// A game in progress.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type {
  BoardLayout,
  CounterView,
  DeedView,
  LogLine,
  PlayerView,
  SessionView,
  TableView,
} from "../../generated/types";
import { Board, HOTEL, piecesOf, Token } from "../components/Board";
import { counted, money, squareLabel } from "../format";
import { giveUpGame, makeMove, store, takeBack, type StoredGame } from "../store";
import { Decision } from "./Decision";
import { OtherGames } from "./OtherGames";

const LATEST_LINES = 5;

interface Props {
  game: StoredGame;
  view: SessionView;
  layout: BoardLayout;
}

export function GameScreen({ game, view, layout }: Props): JSX.Element {
  const [selected, setSelected] = useState<number | null>(null);
  const { table, log } = view;
  const select = (square: number) => {
    const move = view.actions.find(({ from }) => from === square);
    if (!move) setSelected(square === selected ? null : square);
    else if (!store.isGameBusy) void makeMove({ act: move.action });
  };
  const leave = () => (view.decision === null || confirm("Give up this game?")) && giveUpGame();
  useLayoutEffect(() => setSelected(null), [view]);
  return (
    <div class="game">
      <section class="board-side" aria-label="The board">
        <Board
          layout={layout}
          isPlain
          pieces={piecesOf(table.players)}
          movable={view.actions.flatMap(({ from }) => from ?? [])}
          deeds={table.deeds}
          selected={selected}
          onSelect={select}
        >
          {selected === null ? (
            <>
              <h2 class="title">Round {table.round}</h2>
              <div class="latest">
                {log
                  .slice(-LATEST_LINES)
                  .map(
                    ({ number, text, turn_of }) => turn_of === null && <p key={number}>{text}</p>,
                  )}
              </div>
              {table.switches?.map(({ key, text, is_on }) => is_on && <p key={key}>{text}.</p>)}
              {table.counters && <p>{table.counters.map(counterInWords).join(" · ")}</p>}
              {table.pot > 0 && <p>The jackpot holds {money(layout.currency, table.pot)}.</p>}
            </>
          ) : (
            <SquareCard square={selected} table={table} layout={layout} />
          )}
        </Board>
      </section>
      <div class="game-side">
        {store.good && game.rules !== store.good.text && (
          <p class="banner">
            This game of {layout.name} keeps the rules that it began with.{" "}
            <button onClick={leave}>Play the new rules</button>
          </p>
        )}
        <Decision view={view} seats={game.seats} layout={layout} />
        <section class="panel" aria-label="The players">
          <ul class="players">
            {table.players.map((player, seat) => (
              <Player
                key={seat}
                {...{ player, seat, table, layout }}
                isAsked={seat === view.decision?.seat}
              />
            ))}
          </ul>
        </section>
        <Log lines={log} />
        <div class="row">
          <button disabled={!view.can_take_back} onClick={takeBack}>
            Take a move back
          </button>
          <button onClick={leave}>New game</button>
          <span class="faint">Seed {game.seed}</span>
        </div>
        <OtherGames />
      </div>
    </div>
  );
}

function counterInWords({ name, value }: CounterView): string {
  return `${name.replaceAll("_", " ")}: ${value}`;
}

function levelInWords({ level, mortgaged }: Pick<DeedView, "level" | "mortgaged">): string {
  if (mortgaged) return "mortgaged";
  return level === HOTEL ? "a hotel" : level > 0 ? counted(level, "house") : "";
}

function SquareCard({
  square,
  table,
  layout,
}: {
  square: number;
  table: TableView;
  layout: BoardLayout;
}): JSX.Element {
  const cell = layout.cells.find((it) => it.square === square);
  const deed = table.deeds.find((it) => it.square === square);
  const cash = (amount: number) => money(layout.currency, amount);
  const owner = table.players[deed?.owner ?? -1];
  return (
    <div class="card" style={{ "--band": cell?.band }}>
      <h2>{squareLabel(square, cell?.name)}</h2>
      {!deed && <p>{cell?.note || "Nothing happens here."}</p>}
      {deed && (
        <>
          <p>
            {owner ? `Owned by ${owner.name}` : `For sale at ${cash(deed.price)}`}
            {levelInWords(deed) && `, ${levelInWords(deed)}`}. Group: {deed.group}.
          </p>
          <p>Rents: {deed.rents.map(cash).join(", ")}.</p>
          {deed.house_cost > 0 && <p>A house costs {cash(deed.house_cost)}.</p>}
        </>
      )}
    </div>
  );
}

interface PlayerProps {
  player: PlayerView;
  seat: number;
  table: TableView;
  layout: BoardLayout;
  isAsked: boolean;
}

function Player({ player, seat, table, layout, isAsked }: PlayerProps): JSX.Element {
  const tokens = player.tokens ?? [player.square];
  const places = [...new Set(tokens)].map((on) => {
    const label = squareLabel(on, layout.cells.find(({ square }) => square === on)?.name);
    const count = tokens.filter((other) => other === on).length;
    return tokens.length > 1 ? `${count} on ${label}` : `On ${label}`;
  });
  const hasMoney = table.players.some(
    ({ net_worth, is_bankrupt }) => net_worth !== 0 || is_bankrupt,
  );
  const facts = [
    player.character,
    ...(player.counters ?? []).map(counterInWords),
    player.in_jail ? "In jail" : places.join(", "),
    player.is_held && "held",
    player.turns_to_miss > 0 && `misses ${counted(player.turns_to_miss, "turn")}`,
    player.jail_cards > 0 && counted(player.jail_cards, "jail card"),
    ...(player.hand ?? []).map((card) => `holds “${card}”`),
    table.deeds.length > 0 && `worth ${money(layout.currency, player.net_worth)}`,
  ];
  return (
    <li class={isAsked ? "asked" : undefined}>
      <Token seat={seat} name={player.name} />
      <b>{player.name}</b>
      <span class="cash">
        {player.is_bankrupt ? "Bankrupt" : hasMoney && money(layout.currency, player.cash)}
      </span>
      {!player.is_bankrupt && <small>{facts.filter(Boolean).join(" · ")}</small>}
      <span class="chips">
        {table.deeds
          .filter(({ owner }) => owner === seat)
          .map((deed) => (
            <i
              key={deed.square}
              class={deed.mortgaged ? "mortgaged" : undefined}
              title={squareLabel(deed.square, deed.name)}
              style={{ "--band": layout.groups.find(([name]) => name === deed.group)?.[1] }}
            />
          ))}
      </span>
    </li>
  );
}

function Log({ lines }: { lines: LogLine[] }): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    list.current?.scrollTo(0, list.current.scrollHeight);
  }, [lines]);
  return (
    <div class="panel log" ref={list} role="log" aria-label="What has happened" tabIndex={0}>
      {lines.length === 0 && <p class="faint">Nothing has happened yet.</p>}
      {lines.map(({ number, text, turn_of }) =>
        turn_of === null ? (
          <span key={number}>{text} </span>
        ) : (
          <p key={number}>
            <Token seat={turn_of} name="" /> {text}
          </p>
        ),
      )}
    </div>
  );
}
