// Tournaments between bots, and comparisons of rules.
import type { JSX } from "preact";

import type { Compare as CompareRequest } from "../../generated/types";
import { Bars } from "../components/charts";
import { Form, Select } from "../components/controls";
import { Explanation } from "../components/Explanation";
import { JobStatus } from "../components/JobStatus";
import { labelOf, schemaAt } from "../design/schema";
import { askAll, rulesFrom, SHOWN, type Options } from "../engine/ask";
import { capitalised, points } from "../format";
import { tableOf } from "../json";
import { differenceOf, useOtherGames } from "../keep/versions";
import { fillIn, jobs, store, subjectOf, type GoodRules, type Version } from "../store";
import { StillRunning, WinRates } from "./figures";
import { bots, BOTS, GamesAndSeed, gamesToPlay } from "./options";

const MAX_SEATS = 8;

const { tournament, comparison } = jobs;

export function Tournament({ rules }: { rules: GoodRules }): JSX.Element {
  const names = Array.from(
    { length: Math.min(rules.summary.players, MAX_SEATS + 1) },
    (_, at) => store.forms.tournament.lineup[at] ?? "trader",
  );
  const { games, seed } = store.forms.tournament;
  const subject = subjectOf(rules.text, names, games, seed);
  const run = () => {
    const options = {
      rules: rulesFrom(rules.text),
      players: bots(names),
      ...gamesToPlay("tournament"),
    };
    tournament.start(subject, (watch) =>
      askAll({ request: { play: { tournament: options } }, forms: SHOWN }, watch),
    );
  };
  const answer = tournament.result;
  const isMixed = new Set(answer?.data.players.map(({ name }) => name)).size > 1;
  return (
    <section class="panel">
      <h2>Who wins whole games?</h2>
      <p class="faint">Bots buy, build and trade, and change seats after each game.</p>
      <Form onSubmit={run}>
        {names.map((name, at) => (
          <Select<string>
            key={at}
            label={`Player ${at + 1}`}
            value={name}
            options={BOTS}
            onChange={(next) =>
              fillIn("tournament", { lineup: { ...store.forms.tournament.lineup, [at]: next } })
            }
          />
        ))}
        <GamesAndSeed form="tournament" usual="1000" />
        <button class="primary">Play the games</button>
      </Form>
      <JobStatus job={tournament} subject={subject} />
      {answer && (
        <Explanation answer={answer} subject="tournament">
          <div class="charts">
            {isMixed && (
              <WinRates title="Wins by bot, with their 95% ranges" chances={answer.data.players} />
            )}
            <WinRates title="Wins by seat, with their 95% ranges" chances={answer.data.seats} />
            <StillRunning all={[["", answer.data]]} />
          </div>
        </Explanation>
      )}
    </section>
  );
}

interface Rival {
  /** Two versions may have one name. */
  id: string;
  name: string;
  request: Options<CompareRequest>;
}

/** Earlier versions and other games, each house rule switched over, and one player more or less. */
function rivalsOf({ text, summary }: GoodRules, games: (Version & { id: string })[]): Rival[] {
  const earlier = [
    { id: "original", name: "The game as it was opened", text: store.design?.original ?? text },
    ...store.versions.map((it) => ({ ...it, name: `${it.name}, which ${differenceOf(it.text)}` })),
    ...games,
  ];
  const ofVersions = earlier
    .filter((version) => version.text !== text)
    .map(({ id, name, text: old }) => ({
      id,
      name,
      request: {
        tournament: { rules: rulesFrom(old, "the earlier version") },
        against: rulesFrom(text, "the present one"),
      },
    }));
  const changed = (name: string, label: string, set: string) => ({
    id: set,
    name,
    request: {
      tournament: { rules: rulesFrom(text, "your rules") },
      with: { label, overrides: [{ set }] },
    },
  });
  const chosen = tableOf(store.opened?.keys.house_rules);
  const switches = Object.entries(schemaAt(store.schema, "house_rules").properties ?? {})
    .filter(([, { type }]) => type === "boolean")
    .map(([key]) => {
      const [isOn, rule] = [chosen[key] === true, labelOf(key, "house_rules").toLowerCase()];
      const label = `${isOn ? "dropping" : "adding"} the house rule “${rule}”`;
      return changed(capitalised(label), label, `house_rules.${key}=${!isOn}`);
    });
  const counts = [summary.players - 1, summary.players + 1].filter(
    (count) => count >= 2 && count <= MAX_SEATS,
  );
  const ofPlayers = counts.map((count) =>
    changed(`Having ${count} players`, `having ${count} players`, `players=${count}`),
  );
  return [...ofVersions, ...switches, ...ofPlayers];
}

export function Compare({ rules }: { rules: GoodRules }): JSX.Element {
  const games = useOtherGames().map(({ id, name, value }) => ({ id, name, text: value.text }));
  const rivals = rivalsOf(rules, games);
  const rival = rivals.find(({ id }) => id === store.forms.comparison.rival) ?? rivals[0];
  const subject = subjectOf(rival?.request, { ...store.forms.comparison, rival: null });
  const run = () => {
    const players = bots(
      Array.from(
        { length: Math.min(rules.summary.players, MAX_SEATS + 1) },
        () => store.forms.comparison.bot,
      ),
    );
    const compare = {
      ...rival?.request,
      tournament: { ...rival?.request.tournament, players, ...gamesToPlay("comparison") },
    };
    fillIn("comparison", { rival: rival?.id ?? null });
    comparison.start(subject, (watch) => askAll({ request: { compare }, forms: SHOWN }, watch));
  };
  const answer = comparison.result;
  const variant = answer?.data.variants[0];
  const shares =
    variant?.differences.filter(({ id }) => !/^(rounds_played|length|player_)/.test(id)) ?? [];
  const bars = shares.map(({ what, difference, low, high, real }) => ({
    label: capitalised(what),
    value: difference,
    low,
    high,
    text: points(difference) + (real ? " real" : ""),
    colour: real ? undefined : "var(--rule-strong)",
  }));
  return (
    <section class="panel">
      <h2>What does a change really do?</h2>
      <p class="faint">
        Both sets of rules get the same dice. To compare with today's rules later, keep this version
        under Save.
      </p>
      <Form onSubmit={run}>
        <Select
          label="Compare with"
          value={rival?.id ?? ""}
          options={rivals.map(({ id, name }) => [id, name] as const)}
          onChange={(id) => fillIn("comparison", { rival: id })}
        />
        <Select<string>
          label="Bots"
          value={store.forms.comparison.bot}
          options={BOTS}
          onChange={(bot) => fillIn("comparison", { bot })}
        />
        <GamesAndSeed form="comparison" usual="1000" />
        <button class="primary">Compare them</button>
      </Form>
      <JobStatus job={comparison} subject={subject} />
      {answer && variant && (
        <Explanation answer={answer} subject="comparison">
          <div class="charts">
            <StillRunning
              all={[
                [capitalised(answer.data.label), answer.data.base],
                [capitalised(variant.label), variant.standings],
              ]}
            />
            <Bars
              title="Change in percentage points. Only those marked real are beyond luck"
              bars={bars}
            />
          </div>
        </Explanation>
      )}
    </section>
  );
}
