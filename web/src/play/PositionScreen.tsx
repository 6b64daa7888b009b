// Sets up a position from a real table, and asks who wins from there.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type {
  Advise,
  Topic,
  DeedView,
  PlayerView,
  SwitchView,
  TableView,
} from "../../generated/types";
import { WinRates } from "../answers/figures";
import { bots } from "../answers/options";
import { Board, HOTEL, piecesOf, Token } from "../components/Board";
import {
  Checkbox,
  FileButton,
  NumberInput,
  Select,
  TextInput,
  whenValid,
} from "../components/controls";
import { Explanation } from "../components/Explanation";
import { Failure, JobStatus } from "../components/JobStatus";
import { askAll, positionFrom, rulesFrom, SHOWN, type Options } from "../engine/ask";
import { freshSeed } from "../engine/seed";
import { counted, squareLabel } from "../format";
import { download } from "../keep/download";
import { openFiles } from "../keep/open";
import {
  jobs,
  setPosition,
  showTab,
  startGame,
  store,
  subjectOf,
  tellFailure,
  type AdviceJob,
  type GoodRules,
  type Job,
} from "../store";
import { AdviceShown } from "./advice";
import { CharacterAndHand, CounterFields } from "./belongings";
import { ownedDeed, tableAt, textOfPosition, type Position, type PositionPlayer } from "./position";
import { adviceOptions, hasDeeds, noTerms, TradeTerms, type Terms } from "./TradeDialog";

const MAX_SEATS = 8;
const GAMES = 4000;

const { chances, positionAdvice: advice, tradeAdvice } = jobs;

/** One question is answered at a time. */
function only<Result>(job: Job<Result>): Job<Result> {
  for (const other of [chances, advice, tradeAdvice]) if (other !== job) other.clear();
  return job;
}

interface Checked {
  /** That of the last position without a fault. */
  table: TableView | null;
  error: unknown;
}

const nameOf = (player: PositionPlayer | undefined, seat: number) =>
  player?.name || `Player ${seat + 1}`;

/** The rules' switches as the form has them. One that is on stays in sight, so that it can be cleared. */
function switchesOf(table: TableView | null, keys: Position): SwitchView[] {
  const on = Object.entries(keys).flatMap(([key, value]) => (value === true ? [key] : []));
  const known = (table?.switches ?? []).map((it) => ({ ...it, is_on: on.includes(it.key) }));
  const others = on.filter((key) => !known.some((it) => it.key === key));
  return [...known, ...others.map((key) => ({ key, text: key, is_on: true }))];
}

function opening(players: number): Position {
  return {
    players: Array.from({ length: Math.min(Math.max(players, 2), MAX_SEATS) }, () => ({
      deeds: [],
    })),
  };
}

function useChecked(rules: GoodRules, keys: Position): Checked {
  const [checked, setChecked] = useState<Checked>({ table: null, error: null });
  const subject = subjectOf(rules.text, keys);
  useEffect(() => {
    let isCurrent = true;
    const check = async () => {
      const text = await textOfPosition(keys);
      try {
        const table = await tableAt(rules.text, text);
        if (isCurrent) setChecked({ table, error: null });
      } catch (error) {
        // The deeds have to be listed for the fault to be mended.
        const bare = await tableAt(
          rules.text,
          await textOfPosition(opening(rules.summary.players)),
        ).catch(() => null);
        if (isCurrent) setChecked((last) => ({ table: last.table ?? bare, error }));
      }
    };
    check().catch(tellFailure);
    return () => {
      isCurrent = false;
    };
  }, [subject]);
  return checked;
}

export function PositionScreen({ rules }: { rules: GoodRules }): JSX.Element {
  const keys = store.design?.position ?? opening(rules.summary.players);
  const checked = useChecked(rules, keys);
  const { table } = checked;
  const { players } = keys;
  const setPlayers = (next: PositionPlayer[]) =>
    setPosition({
      ...keys,
      players: next,
      to_move: Math.min(keys.to_move ?? 1, next.length),
    });
  const pieces = piecesOf(table?.players ?? []);
  return (
    <div class="game">
      <section class="board-side" aria-label="The board">
        {store.layout && (
          <Board layout={store.layout} isPlain pieces={pieces} deeds={table?.deeds}>
            <h2 class="title">Who wins from here?</h2>
            <p>
              Copy in a game from a real table: each player's cash and square, and who owns what.
            </p>
          </Board>
        )}
      </section>
      <div class="game-side">
        <Questions rules={rules} keys={keys} checked={checked} />
        <section class="panel stack" aria-label="The players">
          {players.map((player, seat) => (
            <PlayerFields
              key={seat}
              {...{ player, seat }}
              shown={table?.players[seat]}
              tokens={rules.summary.tokens}
              onChange={(next) => setPlayers(players.with(seat, next))}
            />
          ))}
          <div class="row">
            <Select
              label="To move"
              value={keys.to_move ?? 1}
              options={players.map((it, seat) => [seat + 1, nameOf(it, seat)] as const)}
              onChange={(to_move) => setPosition({ ...keys, to_move })}
            />
            <NumberInput
              label="Round"
              min={1}
              placeholder="1"
              value={keys.round ?? null}
              onChange={(round) => setPosition({ ...keys, round: round ?? undefined })}
            />
            {rules.hasDeeds && <DebtFields keys={keys} />}
            <CounterFields
              known={table?.counters}
              given={keys.counters}
              onChange={(counters) => setPosition({ ...keys, counters })}
            />
          </div>
          {switchesOf(table, keys).map(({ key, text, is_on }) => (
            <Checkbox
              key={key}
              label={text}
              checked={is_on}
              onChange={(isOn) => setPosition({ ...keys, [key]: isOn })}
            />
          ))}
          <div class="row">
            <button
              disabled={players.length === MAX_SEATS}
              onClick={() => setPlayers([...players, { deeds: [] }])}
            >
              Add a player
            </button>
            <button
              disabled={players.length === 2}
              data-once
              onClick={() => setPlayers(players.slice(0, -1))}
            >
              Remove the last
            </button>
          </div>
        </section>
        {Boolean(table?.deeds.length) && (
          <section class="panel" aria-label="Who owns what">
            <ul class="deeds owners">
              {table?.deeds.map((deed) => (
                <DeedFields key={deed.square} deed={deed} players={players} onChange={setPlayers} />
              ))}
            </ul>
          </section>
        )}
        <div class="row">
          <FileButton
            label="Open a position"
            onFiles={(files) => void openFiles(files).catch(tellFailure)}
          />
          <button
            onClick={() =>
              whenValid(async () => download("position", "toml", await textOfPosition(keys)))
            }
          >
            Save it (.toml)
          </button>
          <button onClick={() => confirm("Clear this position?") && setPosition(null)}>
            Clear it
          </button>
        </div>
      </div>
    </div>
  );
}

const TOPICS = [
  [null, "What is due now"],
  ["turn", "The whole turn"],
  ["offer", "The best trade to offer"],
  ["build", "What to build"],
] as const;

function Questions({
  rules,
  keys,
  checked,
}: {
  rules: GoodRules;
  keys: Position;
  checked: Checked;
}): JSX.Element {
  const [chosenTerms, setTerms] = useState<Terms | null>(null);
  const [thrown, setThrown] = useState<number | null>(null);
  const [about, setAbout] = useState<Topic | null>(null);
  const { table, error } = checked;
  const subject = subjectOf(rules.text, keys);
  useEffect(() => setTerms(null), [subject]);
  const adviceSubject = subjectOf(subject, thrown, about);
  const names = keys.players.map(nameOf);
  const mover = (keys.to_move ?? 1) - 1;
  // The text is made anew, since that of the last check may lack what has just been typed.
  // An empty box for the first lap, or for a switch, says as much as a ticked one.
  const players = keys.players.map((player) => ({ first_lap: false, ...player }));
  const off = Object.fromEntries((table?.switches ?? []).map(({ key }) => [key, false]));
  const common = async () => ({
    rules: rulesFrom(rules.text),
    position: positionFrom(await textOfPosition({ ...off, ...keys, players })),
    seed: freshSeed(),
  });
  const asksAbout = rules.hasDeeds && !keys.debt;
  const askWhoWins = () =>
    only(chances).start(subject, async (watch) => {
      const players = bots(names.map(() => "champion"));
      const tournament = { ...(await common()), games: GAMES, players };
      return askAll({ request: { play: { tournament } }, forms: SHOWN }, watch);
    });
  const askAdvice = (job: AdviceJob, about: string, trade: Options<Advise> = {}) =>
    only(job).start(about, async (watch) =>
      askAll({ request: { advise: { ...(await common()), ...trade } }, forms: SHOWN }, watch),
    );
  const weigh = (terms: Terms) =>
    askAdvice(tradeAdvice, subjectOf(subject, terms), {
      ...adviceOptions(terms),
      with: String(terms.to + 1),
    });
  const playOn = async () => {
    await startGame(
      rules.text,
      names.map((name, seat) => ({ name, bot: seat === mover ? null : "champion" })),
      await textOfPosition(keys),
      null,
    );
    showTab("play", "Play a game");
  };
  const answer = chances.result;
  const terms = table && (chosenTerms ?? noTerms(table, mover));
  const isFaulty = Boolean(error) || !table;
  return (
    <section class="panel" aria-label="Questions">
      {Boolean(error) && <Failure error={error} hidesLines />}
      <div class="row">
        <button class="primary" disabled={isFaulty} onClick={() => whenValid(askWhoWins)}>
          Who wins?
        </button>
        <button
          disabled={isFaulty}
          onClick={() =>
            whenValid(() =>
              askAdvice(advice, adviceSubject, {
                throw: rules.hasTeams ? thrown : null,
                about: asksAbout ? about : null,
              }),
            )
          }
        >
          What should {names[mover]} do?
        </button>
        <button disabled={isFaulty} data-once onClick={() => whenValid(playOn)}>
          Play on from here
        </button>
      </div>
      {asksAbout && (
        <div class="row">
          <Select<Topic | null>
            label="Advice about"
            value={about}
            options={TOPICS}
            onChange={setAbout}
          />
        </div>
      )}
      {rules.hasTeams && (
        <div class="row">
          <NumberInput
            label={`What ${names[mover]} has just thrown, for advice on the move`}
            placeholder="nothing yet"
            value={thrown}
            onChange={setThrown}
          />
        </div>
      )}
      {terms && !isFaulty && table.deeds.some(({ owner }) => owner !== null) && (
        <details>
          <summary>Weigh a trade</summary>
          <TradeTerms
            table={table}
            seat={mover}
            currency={store.layout?.currency ?? ""}
            terms={terms}
            onChange={setTerms}
          />
          <button disabled={!hasDeeds(terms)} onClick={() => whenValid(() => weigh(terms))}>
            Is it a good trade?
          </button>
        </details>
      )}
      <JobStatus job={chances} subject={subject} />
      {answer && (
        <Explanation answer={answer} subject="chances">
          <WinRates
            title="Each player's chance, if champions play on"
            chances={answer.data.seats.map((seat, at) => ({
              ...seat,
              name: names[at] ?? seat.name,
            }))}
          />
        </Explanation>
      )}
      <AdviceShown job={advice} subject={adviceSubject} />
      <AdviceShown job={tradeAdvice} subject={subjectOf(subject, terms)} />
    </section>
  );
}

/** What the player to move must pay now, if anything. */
function DebtFields({ keys }: { keys: Position }): JSX.Element {
  const { debt, players, to_move = 1 } = keys;
  const names = players.map(nameOf);
  const others = names.map((name, seat) => [seat + 1, name] as const).toSpliced(to_move - 1, 1);
  const named = others.find(([number, name]) => [number, name].includes(debt?.to ?? ""));
  return (
    <>
      <NumberInput
        label="Must pay now"
        min={1}
        placeholder="nothing"
        value={debt?.amount ?? null}
        onChange={(amount) =>
          setPosition({ ...keys, debt: amount === null ? undefined : { ...debt, amount } })
        }
      />
      {debt && (
        <Select<number | undefined>
          label="To"
          value={named?.[0]}
          options={[[undefined, "The bank"], ...others]}
          onChange={(to) => setPosition({ ...keys, debt: { ...debt, to } })}
        />
      )}
    </>
  );
}

interface PlayerProps {
  player: PositionPlayer;
  seat: number;
  /** The player as the last position without a fault has them. */
  shown: PlayerView | undefined;
  /** How many the player has, under rules with several or with routes. */
  tokens: number | undefined;
  onChange: (player: PositionPlayer) => void;
}

function PlayerFields({ player, seat, shown, tokens, onChange }: PlayerProps): JSX.Element {
  const squares =
    store.layout?.cells.map(({ square, name }) => [square, squareLabel(square, name)] as const) ??
    [];
  const setJailed = (in_jail: boolean) =>
    onChange({
      ...player,
      in_jail,
      square: in_jail ? undefined : player.square,
      missed_throws: undefined,
    });
  const setToken = (at: number, square: number | undefined) => {
    const next = (player.tokens ?? []).toSpliced(at, 1, ...(square === undefined ? [] : [square]));
    onChange({ ...player, square: undefined, tokens: next });
  };
  return (
    <fieldset class="position-player">
      <legend>
        <Token seat={seat} name="" /> {nameOf(player, seat)}
      </legend>
      <TextInput
        label="Name"
        value={player.name ?? ""}
        onCommit={(name) => onChange({ ...player, name: name.trim() || undefined })}
      />
      <NumberInput
        label="Cash"
        placeholder={String(shown?.cash ?? "")}
        value={player.cash ?? null}
        onChange={(cash) => onChange({ ...player, cash: cash ?? undefined })}
      />
      <CounterFields
        known={shown?.counters}
        given={player.counters}
        onChange={(counters) => onChange({ ...player, counters })}
      />
      <CharacterAndHand player={player} onChange={onChange} />
      {Array.from({ length: tokens ?? 0 }, (_, at) => (
        <Select<number | undefined>
          key={at}
          label={`Token ${at + 1}`}
          value={player.tokens?.[at]}
          options={[[undefined, "The start"], ...squares]}
          onChange={(square) => setToken(at, square)}
        />
      ))}
      {!player.in_jail && !tokens && (
        <Select<number | undefined>
          label="Square"
          value={player.square}
          options={[[undefined, "The start"], ...squares]}
          onChange={(square) => onChange({ ...player, square })}
        />
      )}
      {(!tokens || player.in_jail || player.jail_cards !== undefined) && (
        <>
          <NumberInput
            label="Jail cards"
            placeholder="0"
            value={player.jail_cards ?? null}
            onChange={(count) => onChange({ ...player, jail_cards: count ?? undefined })}
          />
          <Checkbox label="In jail" checked={player.in_jail ?? false} onChange={setJailed} />
          {player.in_jail && (
            <NumberInput
              label="Failed throws in jail"
              placeholder="0"
              value={player.missed_throws ?? null}
              onChange={(count) => onChange({ ...player, missed_throws: count ?? undefined })}
            />
          )}
          <Checkbox
            label="On the first lap"
            checked={player.first_lap ?? false}
            onChange={(first_lap) => onChange({ ...player, first_lap })}
          />
        </>
      )}
    </fieldset>
  );
}

interface DeedProps {
  deed: DeedView;
  players: PositionPlayer[];
  onChange: (players: PositionPlayer[]) => void;
}

const MORTGAGED = -1;

function DeedFields({ deed, players, onChange }: DeedProps): JSX.Element {
  const { square } = deed;
  const owner = players.findIndex(({ deeds }) => deeds.some((it) => it.square === square));
  const owned = players[owner]?.deeds.find((it) => it.square === square);
  const state = owned?.mortgaged ? MORTGAGED : owned?.hotel ? HOTEL : (owned?.houses ?? 0);
  const set = (nextOwner: number, next: number) =>
    onChange(
      players.map((player, seat) => {
        const others = player.deeds.filter((it) => it.square !== square);
        return {
          ...player,
          deeds:
            seat === nextOwner
              ? [...others, ownedDeed(square, next, next === MORTGAGED, owned)]
              : others,
        };
      }),
    );
  const levels = deed.house_cost > 0 ? [1, 2, 3, 4, HOTEL] : [];
  const states = [
    [0, "Bare"] as const,
    ...levels.map((it) => [it, it === HOTEL ? "A hotel" : counted(it, "house")] as const),
    [MORTGAGED, "Mortgaged"] as const,
  ];
  const label = deed.name || squareLabel(square, "");
  return (
    <li style={{ "--band": store.layout?.groups.find(([name]) => name === deed.group)?.[1] }}>
      <span>{label}</span>
      <Select
        label={`Owner of ${label}`}
        hidesLabel
        value={owner}
        options={[
          [-1, "The bank"],
          ...players.map((it, seat) => [seat, nameOf(it, seat)] as const),
        ]}
        onChange={(next) => set(next, state)}
      />
      {owned && (
        <Select<number>
          label={`Buildings on ${label}`}
          hidesLabel
          value={state}
          options={states}
          onChange={(next) => set(owner, next)}
        />
      )}
    </li>
  );
}
