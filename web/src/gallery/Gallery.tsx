// The first screen: what the studio is for, and every game that one can start from.
import type { JSX } from "preact";

import packed from "../../generated/gallery.json?raw";
import { BLANK_BOARD, BLANK_RACE } from "../design/starters";
import { openRules } from "../keep/open";
import { goTo, openDialog, showTab, store, turnToGame } from "../store";
import { Sketch, type BoardSketch } from "./Sketch";

interface Start {
  title: string;
  about: string;
  text: string;
  sketch: BoardSketch;
}

const SHELVES = JSON.parse(packed) as { name: string; games: Start[] }[];

/** The rules that the studio has open until the user chooses others. */
export const FIRST_RULES = SHELVES[0]?.games[0]?.text ?? BLANK_BOARD;

async function design(text: string): Promise<void> {
  await openRules(text, { isCopy: true });
  showTab("design", "Square");
  goTo("Design");
}

async function play(text: string): Promise<void> {
  await openRules(text, { isCopy: true });
  // A game in progress stays stored, and is listed under the new one's players.
  turnToGame(null);
  goToTheTable();
}

function goToTheTable(): void {
  showTab("play", "Play a game");
  goTo("Play");
}

export function Gallery(): JSX.Element {
  const hasOwn = store.design !== null && (!store.design.isCopy || store.design.past.length > 0);
  return (
    <div class="page wide gallery">
      <section class="welcome">
        <h2>Make a board game, find out if it is fair, and play it tonight</h2>
        <p>
          Start from a game below, or from nothing. The studio leads you from there through changing
          it, balancing it, playing it and printing it. All of that stays on this device.
        </p>
        <div class="row">
          {hasOwn && (
            <button class="primary" onClick={() => goTo("Design")}>
              Go on designing {store.layout?.name}
            </button>
          )}
          {store.game && !store.game.isOver && (
            <button class="primary" onClick={goToTheTable}>
              Go on playing {store.game.title}
            </button>
          )}
          <button class={hasOwn ? undefined : "primary"} onClick={() => void design(BLANK_BOARD)}>
            Blank board
          </button>
          <button onClick={() => void design(BLANK_RACE)}>Blank race</button>
          <button onClick={() => openDialog("open")}>Open a file or a spreadsheet</button>
          <button onClick={() => goTo("Check")}>Find the mistake in my simulator</button>
        </div>
      </section>
      {SHELVES.map(({ name, games }) => (
        <section key={name} class="stack" aria-label={name}>
          <h3>{name}</h3>
          <ul class="shelf">{games.map(card)}</ul>
        </section>
      ))}
    </div>
  );
}

function card({ title, about, text, sketch }: Start): JSX.Element {
  return (
    <li key={title} class="panel">
      <button class="cover" aria-label={title} onClick={() => void design(text)}>
        <Sketch sketch={sketch} />
        <b>{title}</b>
      </button>
      <small>{about}</small>
      <div class="row">
        <button class="small" aria-label={`Play ${title}`} onClick={() => void play(text)}>
          Play
        </button>
        <button class="small" aria-label={`Change ${title}`} onClick={() => void design(text)}>
          Change
        </button>
      </div>
    </li>
  );
}
