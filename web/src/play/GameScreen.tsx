// A game in progress.
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import type { BoardLayout, SessionView, TableView } from "../../generated/types";
import { Board, piecesOf, Token } from "../components/Board";
import { Checkbox, Select } from "../components/controls";
import { goToStep } from "../gallery/Guide";
import { openRules, openStored } from "../keep/open";
import {
  attempt,
  giveUpGame,
  makeMove,
  markAsWatched,
  setSpeed,
  showAdvice,
  startGame,
  store,
  takeBack,
  tellFailure,
  type StoredGame,
} from "../store";
import { useUnaskedAdvice } from "./advice";
import { Decision } from "./Decision";
import { SPEEDS, useShow, type Show } from "./frames";
import { Log } from "./Log";
import { LookBack } from "./LookBack";
import { OtherGames } from "./OtherGames";
import { Players } from "./Players";
import { DrawnCard, HeldUp, Spotlight, SquareCard } from "./Spotlight";

interface Props {
  game: StoredGame;
  saved: string;
  view: SessionView;
  /** The table before the last move, if that has not been watched yet. */
  before: TableView | null;
  layout: BoardLayout;
}

export function GameScreen({ game, saved, view, before, layout }: Props): JSX.Element {
  const [selected, setSelected] = useState<number | null>(null);
  const show = useShow(view, before);
  const { frame, isRunning } = show;
  const { table } = frame;
  const { decision } = view;
  useUnaskedAdvice(view);
  useLayoutEffect(() => setSelected(null), [view]);
  useEffect(() => markAsWatched, []);
  // On a phone the answers are under the board, which may be out of sight when a move begins.
  const board = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (isRunning && matchMedia("(max-width: 920px)").matches) board.current?.scrollIntoView();
  }, [view]);

  // A token is touched where it stands, and a way where it leads.
  const choices = isRunning ? [] : view.actions;
  const choiceOn = (square: number) => {
    const ways = choices.filter(({ to }) => to === square);
    return choices.find(({ from }) => from === square) ?? (ways.length === 1 ? ways[0] : undefined);
  };
  const press = (square: number) => {
    const choice = choiceOn(square);
    if (!choice) setSelected(square === selected ? null : square);
    else if (!store.isGameBusy) void makeMove({ act: choice.action });
  };
  const pieces = piecesOf(table.players).map((piece) => ({
    ...piece,
    move: choices.find(({ from }) => from === piece.square && piece.seat === decision?.seat)?.text,
  }));
  const active = isRunning ? frame.mover : (decision?.seat ?? view.winner);
  const isOver = !decision && !isRunning;
  const leave = () => (!decision || confirm("Give up this game?")) && giveUpGame();
  const again = () => {
    giveUpGame();
    startGame(game.rules, game.seats, null, null, game).catch(tellFailure);
  };
  const isDesigned = game.design === store.designId || game.rules === store.rulesText;
  const goOn = (step: "change" | "print") => async () => {
    const own = store.otherDesigns.find(({ id }) => id === game.design);
    if (own) await openStored(own.id);
    else if (!isDesigned) await openRules(game.rules, { isCopy: true, pictures: game.pictures });
    goToStep(step);
  };
  const ruined = view.scenes.filter(({ sight }) => sight?.sight === "bankruptcy");
  return (
    <div class="game" style={{ "--speed": store.speed }}>
      <section class="board-side" aria-label="The board" ref={board}>
        <Board
          layout={layout}
          isPlain
          pieces={pieces}
          stride={frame.stride}
          targets={choices.flatMap(({ to }) => (to !== null && choiceOn(to) ? to : []))}
          deeds={table.deeds}
          selected={selected}
          inSight={frame.stride?.to ?? table.players[active ?? -1]?.square}
          pictures={game.pictures ?? {}}
          onSelect={setSelected}
          onPress={press}
          overlay={<HeldUp frame={frame} layout={layout} />}
        >
          <Spotlight {...{ frame, view, layout }} />
        </Board>
      </section>
      <div class="game-side">
        {isRunning ? (
          <Watching {...show} />
        ) : (
          <Decision view={view} seats={game.seats} layout={layout}>
            {ruined.map(({ seat }) => (
              <p key={seat} class="banner failure">
                {table.players[seat]?.name} is bankrupt, and out of the game.
              </p>
            ))}
            {frame.card?.text && decision && !["manage", "trade"].includes(decision.question) && (
              <DrawnCard card={frame.card} />
            )}
            {isOver && <p>{view.goal}</p>}
            {isOver && (
              <div class="row">
                <button onClick={again}>Play again</button>
                <button onClick={() => void attempt(goOn("change"))}>Change the game</button>
                <button onClick={() => void attempt(goOn("print"))}>Next: print it</button>
              </div>
            )}
          </Decision>
        )}
        {selected !== null && <SquareCard square={selected} table={table} layout={layout} />}
        {isDesigned && game.rules !== store.good?.text && (
          <p class="banner">
            This game of {layout.name} keeps the rules that it began with.{" "}
            <button onClick={leave}>Play the new rules</button>
          </p>
        )}
        {isOver && <LookBack saved={saved} seats={game.seats} />}
        <Players {...{ frame, layout, active }} />
        <div class="row">
          <Select<number> label="Speed" value={store.speed} options={SPEEDS} onChange={setSpeed} />
          <Checkbox
            label="Advice without asking"
            checked={store.showsAdvice}
            onChange={showAdvice}
          />
        </div>
        <div class="row">
          <button disabled={!view.can_take_back} onClick={takeBack}>
            Take a move back
          </button>
          <button onClick={leave}>New game</button>
          <span class="faint">Seed {game.seed}</span>
        </div>
        <Log
          lines={view.log.filter(({ number }) => number <= frame.line)}
          players={table.players}
        />
        <OtherGames />
      </div>
    </div>
  );
}

/** Stands in for the decision while a move is shown. */
function Watching({ frame: { table, mover }, skip }: Show): JSX.Element {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (document.activeElement?.contains(button.current))
      button.current?.focus({ preventScroll: true });
  }, []);
  return (
    <section class="panel decision" aria-label="Your decision" aria-busy>
      <h2>
        <Token seat={mover} name="" /> {table.players[mover]?.name} is playing…
      </h2>
      <div class="row">
        <button ref={button} data-once onClick={skip}>
          Skip
        </button>
      </div>
    </section>
  );
}
