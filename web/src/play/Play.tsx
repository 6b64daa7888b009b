// Play-testing: setting a game up, playing it, and positions from a real table.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import type { SeatSetup } from "../../generated/types";
import { BOTS } from "../answers/options";
import { Token } from "../components/Board";
import { Form, NumberInput, Select, Tabs, TextInput } from "../components/controls";
import { Failure, NeedsRules } from "../components/JobStatus";
import { tableOf } from "../json";
import {
  fillIn,
  giveUpGame,
  resumeGame,
  resumeNearly,
  seatPeople,
  showTab,
  startGame,
  store,
  tellFailure,
  turnToGame,
  type GoodRules,
  type StoredGame,
} from "../store";
import { GameScreen } from "./GameScreen";
import { OtherGames } from "./OtherGames";
import { PositionScreen } from "./PositionScreen";

const MAX_SEATS = 8;
const WHO = [[null, "A person"], ...BOTS] as const;
/** Who sits in the seats after the first, in turn, until the user says otherwise. */
const STYLES = ["casual", "eager", "cautious"];

export function Play({ rules }: { rules: GoodRules | null }): JSX.Element {
  useEffect(resumeGame, [store.game, store.isGameBusy]);
  const screen = () => {
    if (store.tabs.play !== "Play a game")
      return rules ? <PositionScreen rules={rules} /> : <NeedsRules />;
    if (!store.game) return rules ? <Setup rules={rules} /> : <NeedsRules />;
    const now = store.shownGame;
    if (now?.layout && store.failedGame?.game !== store.game)
      return <GameScreen {...now} layout={now.layout} />;
    return <NotShown game={store.game} />;
  };
  return (
    <div class="page wide">
      <Tabs
        label="Ways to play"
        names={["Play a game", "Who wins from here?"] as const}
        current={store.tabs.play}
        onChange={(name) => showTab("play", name)}
      />
      {screen()}
    </div>
  );
}

function NotShown({ game: stored }: { game: StoredGame }): JSX.Element {
  const error = store.failedGame?.game === stored ? store.failedGame.error : null;
  return (
    <section class="panel narrow">
      {error ? <Failure error={error} /> : <p>Setting your game up again…</p>}
      <div class="row">
        {Boolean(error) && typeof stored.saved !== "string" && (
          <button
            class="primary"
            disabled={store.isGameBusy}
            onClick={() => void resumeNearly(stored).catch(tellFailure)}
          >
            Play a similar game
          </button>
        )}
        <button onClick={() => turnToGame(null)}>Keep it for later</button>
        <button onClick={() => confirm("Give up this game?") && giveUpGame()}>
          Give up this game
        </button>
      </div>
      {Boolean(error) && typeof stored.saved !== "string" && (
        <p class="faint">
          A similar game has the same rules, players and seed, and repeats your moves for as long as
          they are allowed.
        </p>
      )}
    </section>
  );
}

function Setup({ rules }: { rules: GoodRules }): JSX.Element {
  const keys = store.opened?.keys;
  const bySeat = Array.isArray(tableOf(keys?.money).start)
    ? "opening cash, under Money"
    : Array.isArray(keys?.start) && "start square, under Game";
  const count =
    (bySeat ? null : store.forms.setup.seats) ??
    Math.min(Math.max(rules.summary.players, 2), MAX_SEATS);
  const seats = Array.from(
    { length: count },
    (_, at) =>
      store.people[at] ?? {
        name: "",
        bot: at === 0 ? null : (STYLES[(at - 1) % STYLES.length] ?? null),
      },
  );
  const change = (at: number, part: Partial<SeatSetup>) =>
    seatPeople(seats.with(at, { name: "", bot: null, ...seats[at], ...part }));
  const usualName = ({ bot }: SeatSetup, at: number) => `${bot ? "Bot" : "Player"} ${at + 1}`;
  const start = () => {
    const named = seats.map((seat, at) => ({
      ...seat,
      name: seat.name.trim() || usualName(seat, at),
    }));
    startGame(rules.text, named, null, store.forms.setup.seed).catch(tellFailure);
  };
  return (
    <section class="panel narrow">
      <h2>Play {rules.summary.name}</h2>
      <p class="faint">
        Play alone against bots of any style, or with several people at this screen. The game is
        kept if you close the page.
      </p>
      <Form class="stack" onSubmit={start}>
        {seats.map((seat, at) => (
          <div key={at} class="seat-setup">
            <Token seat={at} name={seat.name} />
            <TextInput
              label={`Name of player ${at + 1}`}
              hidesLabel
              placeholder={usualName(seat, at)}
              value={seat.name}
              onCommit={(name) => change(at, { name: name.slice(0, 40) })}
            />
            <Select<string | null>
              label={`Who plays seat ${at + 1}`}
              hidesLabel
              value={seat.bot}
              options={WHO}
              onChange={(bot) => change(at, { bot })}
            />
          </div>
        ))}
        <div class="row">
          <button
            type="button"
            disabled={count === MAX_SEATS || Boolean(bySeat)}
            onClick={() => fillIn("setup", { seats: count + 1 })}
          >
            Add a player
          </button>
          <button
            type="button"
            disabled={count === 2 || Boolean(bySeat)}
            onClick={() => fillIn("setup", { seats: count - 1 })}
          >
            Remove one
          </button>
          <NumberInput
            label="Seed, to repeat the dice"
            placeholder="fresh"
            value={store.forms.setup.seed}
            onChange={(seed) => fillIn("setup", { seed })}
          />
        </div>
        {bySeat && (
          <p class="faint">
            Each seat has its own {bySeat} in Design. For another number of players, give all the
            same, or balance the game again for that number.
          </p>
        )}
        <div class="row">
          <button class="primary" disabled={store.isGameBusy || store.isReading}>
            Start the game
          </button>
          {store.isGameBusy && (
            <button type="button" onClick={() => turnToGame(null)}>
              Cancel
            </button>
          )}
        </div>
      </Form>
      <OtherGames />
    </section>
  );
}
