// The verdict on the design, and the search for changes that meet targets.
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";

import type {
  Assessment,
  Balance as BalanceRequest,
  Balanced,
  Document,
} from "../../generated/types";
import { Checkbox, Form, NumberInput, Select, TextInput } from "../components/controls";
import { Explanation } from "../components/Explanation";
import { JobStatus } from "../components/JobStatus";
import { ask, askAll, rulesFrom, SHOWN, type Options } from "../engine/ask";
import { dated } from "../format";
import { goToStep } from "../gallery/Guide";
import {
  fillIn,
  goTo,
  jobs,
  keepVersion,
  revise,
  showTab,
  store,
  subjectOf,
  tell,
  tellFailure,
  type GoodRules,
} from "../store";
import { Edges, WinRates } from "./figures";
import { bots, BOTS, GamesAndSeed, gamesToPlay } from "./options";

const KEEPABLE = [
  ["cash", "Opening cash"],
  ["salary", "The salary"],
  ["prices", "Prices"],
  ["rents", "Rents"],
  ["house_costs", "Costs of houses"],
  ["ending", "The ending, by a limit on turns"],
] as const;

/** With a larger share of games that never end, the first thing to do is to end them. */
const MOST_UNFINISHED = 0.05;

const { verdict, search } = jobs;

function common(rules: GoodRules) {
  const { bot, secondsPerTurn, seconds, fewest, most } = store.forms.verdict;
  return {
    rules: rulesFrom(rules.text),
    players: bots([bot]),
    seconds_per_turn: secondsPerTurn,
    seconds: [seconds],
    seats: (fewest ?? most) === null ? null : `${fewest ?? most}..${most ?? fewest}`,
    ...gamesToPlay("verdict"),
  };
}

function verdictSubject(rules: GoodRules): string {
  return subjectOf(rules.text, store.forms.verdict);
}

/** The options that give the verdict on screen again, or else one with the same settings. */
export function verdictToReport(rules: GoodRules): Options<BalanceRequest> {
  const shown = verdict.subject === verdictSubject(rules) ? verdict.result : null;
  return { ...common(rules), ...(shown && { seed: shown.data.seed }) };
}

export function Balance({ rules }: { rules: GoodRules }): JSX.Element {
  const subject = verdictSubject(rules);
  const assess = () => {
    const request = { balance: common(rules) };
    verdict.start(subject, (watch) => askAll({ request, forms: SHOWN }, watch));
  };
  useLayoutEffect(() => {
    if (verdict.subject !== subject) {
      verdict.clear();
      assess();
    }
    return () => verdict.cancel();
  }, [rules.text]);
  const answer = verdict.result;
  return (
    <>
      <section class="panel">
        <h2>Is it a good game?</h2>
        <JobStatus job={verdict} subject={subject} />
        {answer && (
          <Explanation answer={answer} subject="verdict" more={answer.data.findings.length - 1}>
            <div class="charts">
              <WinRates title="Wins by seat" chances={answer.data.seats} />
              <Edges
                title="What starting with a group adds to the chance to win, in points"
                groups={answer.data.groups}
              />
            </div>
          </Explanation>
        )}
        {answer && !answer.data.interrupted && verdict.subject === subject && (
          <NextSteps verdict={answer.data} rules={rules} />
        )}
        <details>
          <summary>Who plays, and how fast</summary>
          <Form onSubmit={assess}>
            <Select<string>
              label="Bots"
              value={store.forms.verdict.bot}
              options={BOTS}
              onChange={(bot) => fillIn("verdict", { bot })}
            />
            <NumberInput
              label="Fewest players"
              min={2}
              placeholder="as the rules say"
              value={store.forms.verdict.fewest}
              onChange={(fewest) => fillIn("verdict", { fewest })}
            />
            <NumberInput
              label="Most players"
              min={2}
              placeholder="the same"
              value={store.forms.verdict.most}
              onChange={(most) => fillIn("verdict", { most })}
            />
            <TextInput
              label="Seconds for each action"
              hint="Such as throw=15, card=20, offer=60"
              value={store.forms.verdict.seconds}
              onCommit={(seconds) => fillIn("verdict", { seconds })}
            />
            <NumberInput
              label="Seconds for a turn"
              min={1}
              placeholder="by what happens"
              value={store.forms.verdict.secondsPerTurn}
              onChange={(secondsPerTurn) => fillIn("verdict", { secondsPerTurn })}
            />
            <GamesAndSeed form="verdict" usual="as needed" />
            <button>Judge it again</button>
          </Form>
        </details>
      </section>
      <Search
        rules={rules}
        hasStreets={answer?.data.groups.some((it) => it.is_street) ?? rules.hasDeeds}
      />
    </>
  );
}

/** What can be done about each thing that the verdict has found. */
function NextSteps({ verdict, rules }: { verdict: Assessment; rules: GoodRules }): JSX.Element {
  const aim = (targets: { fairSeats: boolean; evenGroups: boolean }) => () => {
    fillIn("targets", targets);
    findChanges(rules, targets.evenGroups);
    document.getElementById("search")?.scrollIntoView();
  };
  const setLength = () => document.querySelector<HTMLElement>("#search input")?.focus();
  const giveAnEnding = () => {
    showTab("design", "Ending");
    goTo("Design");
  };
  const isEndless = verdict.unfinished.share > MOST_UNFINISHED;
  const fairSeats = verdict.seats_verdict === "unfair";
  const evenGroups = verdict.groups_verdict === "uneven";
  const steps: [boolean, string, () => void][] = [
    [isEndless, "Give it an ending", giveAnEnding],
    [fairSeats && evenGroups, "Even out seats and groups", aim({ fairSeats, evenGroups })],
    [fairSeats, "Make the seats fair", aim({ fairSeats, evenGroups: false })],
    [evenGroups, "Even out the groups", aim({ fairSeats: false, evenGroups })],
    [true, "Try it yourself", () => goToStep("play")],
    [true, "Change its length", setLength],
  ];
  return (
    <div class="row" role="group" aria-label="What to do next">
      {steps
        .filter(([applies]) => applies)
        .map(([, text, act], at) => (
          <button key={text} class={at === 0 ? "primary" : undefined} onClick={act}>
            {text}
          </button>
        ))}
    </div>
  );
}

function searchSubject(rules: GoodRules): string {
  return subjectOf(verdictSubject(rules), store.forms.targets);
}

function findChanges(rules: GoodRules, hasStreets: boolean): void {
  const { unit, length, fairSeats, evenGroups, varied, kept: keep, coin } = store.forms.targets;
  const targets = { [unit]: length, fair_seats: fairSeats, even_groups: evenGroups && hasStreets };
  const vary = varied.split(";").filter((part) => part.trim());
  const request = { balance: { ...common(rules), ...targets, vary, keep, coin } };
  if (store.forms.search.applied !== null) search.clear();
  fillIn("search", { applied: null });
  search.start(searchSubject(rules), async (watch) => {
    if (length === null && !targets.fair_seats && !targets.even_groups)
      throw new Error("Choose at least one target.");
    return askAll({ request, forms: SHOWN }, watch);
  });
}

function Search({ rules, hasStreets }: { rules: GoodRules; hasStreets: boolean }): JSX.Element {
  const subject = searchSubject(rules);
  const apply = async ({ file }: Balanced) => {
    const { keys } = (await ask<Document>({ request: { open: { text: file } } })).data;
    keepVersion({
      name: dated(`${rules.summary.name} before balancing`, Date.now()),
      text: rules.text,
    });
    await revise({ set: { path: [], value: keys } });
    fillIn("search", { applied: store.rulesText });
    tell("The changes are made. Undo takes them back.");
  };
  const keep = (word: string, label: string) => (
    <Checkbox
      key={word}
      label={label}
      checked={!store.forms.targets.kept.includes(word)}
      onChange={(mayChange) =>
        fillIn("targets", {
          kept: mayChange
            ? store.forms.targets.kept.filter((it) => it !== word)
            : [...store.forms.targets.kept, word],
        })
      }
    />
  );
  const answer = search.result;
  const isApplied = store.forms.search.applied === rules.text && search.subject !== subject;
  return (
    <section class="panel" id="search">
      <h2>Make it better</h2>
      <p class="faint">
        Say what you want, and the studio looks for a few changes that give it, for the players who
        are set above. Read the changes before you apply them. That can take some minutes.
      </p>
      <Form class="stack" onSubmit={() => findChanges(rules, hasStreets)}>
        <div class="row">
          <NumberInput
            label="A game should take"
            min={1}
            placeholder="any length"
            value={store.forms.targets.length}
            onChange={(length) => fillIn("targets", { length })}
          />
          <Select<"minutes" | "rounds">
            label="Unit of length"
            hidesLabel
            value={store.forms.targets.unit}
            options={[
              ["minutes", "minutes"],
              ["rounds", "rounds"],
            ]}
            onChange={(unit) => fillIn("targets", { unit })}
          />
          <Checkbox
            label="Fair to every seat"
            checked={store.forms.targets.fairSeats}
            onChange={(fairSeats) => fillIn("targets", { fairSeats })}
          />
          {hasStreets && (
            <Checkbox
              label="No group too strong or weak"
              checked={store.forms.targets.evenGroups}
              onChange={(evenGroups) => fillIn("targets", { evenGroups })}
            />
          )}
        </div>
        <details>
          <summary>What may change</summary>
          <div class="row">
            {rules.isRace
              ? keep("starts", "The start squares")
              : KEEPABLE.map(([word, label]) => keep(word, label))}
          </div>
          {!rules.isRace && (
            <NumberInput
              label="The smallest money in the box"
              min={1}
              placeholder="any amount"
              value={store.forms.targets.coin}
              onChange={(coin) => fillIn("targets", { coin })}
            />
          )}
          <TextInput
            label="Other keys, each with its range"
            hint="Such as ending.rounds=20..60; squares.12.jump_to=3..11"
            value={store.forms.targets.varied}
            onCommit={(varied) => fillIn("targets", { varied })}
          />
        </details>
        <div class="row">
          <button class="primary">Find changes</button>
        </div>
      </Form>
      <JobStatus job={search} subject={isApplied ? undefined : subject} />
      {answer && (
        <Explanation
          answer={answer}
          subject="changes"
          more={answer.data.changes.length + answer.data.notes.length}
          isOpen
        >
          {answer.data.changes.length > 0 && (
            <div class="charts">
              <WinRates title="Wins by seat, before" chances={answer.data.before.seats} />
              <WinRates title="Wins by seat, after" chances={answer.data.after.seats} />
              <Edges title="Groups' edges, before" groups={answer.data.before.groups} />
              <Edges title="Groups' edges, after" groups={answer.data.after.groups} />
            </div>
          )}
        </Explanation>
      )}
      {answer && answer.data.changes.length > 0 && (
        <div class="row">
          <button
            class="primary"
            data-once
            disabled={search.subject !== subject || rules.text !== store.rulesText}
            onClick={() => void apply(answer.data).catch(tellFailure)}
          >
            {isApplied ? "The changes are made" : "Apply the changes"}
          </button>
          {isApplied && <button onClick={() => goToStep("play")}>Play the new rules</button>}
        </div>
      )}
    </section>
  );
}
