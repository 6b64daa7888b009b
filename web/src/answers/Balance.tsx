// The verdict on the design, and the search for changes that meet targets.
import { signal } from "@preact/signals";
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
import { ask, askAll, rulesFrom, SHOWN, type Answer, type Options } from "../engine/ask";
import { dated } from "../format";
import { keepVersion } from "../keep/versions";
import type { GoodRules } from "../state/board";
import { revise } from "../state/edits";
import { Job, subjectOf } from "../state/job";
import { tell, tellFailure } from "../state/notices";
import { rulesText } from "../state/workspace";
import { Edges, WinRates } from "./figures";
import { bots, BOTS, GameOptions, GamesAndSeed } from "./options";

const KEEPABLE = [
  ["cash", "Opening cash"],
  ["salary", "The salary"],
  ["prices", "Prices"],
  ["rents", "Rents"],
  ["house_costs", "Costs of houses"],
] as const;

const verdict = new Job<Answer<Assessment>>();
const search = new Job<Answer<Balanced>>();
const options = new GameOptions();
const bot = signal("champion");
const secondsPerTurn = signal<number | null>(null);
const length = signal<number | null>(null);
const unit = signal<"minutes" | "rounds">("minutes");
const fairSeats = signal(true);
const evenGroups = signal(true);
const kept = signal<string[]>([]);
const varied = signal("");
/** The rules that the last changes to be applied have given. */
const applied = signal<string | null>(null);

function common(rules: GoodRules) {
  return {
    rules: rulesFrom(rules.text),
    players: bots([bot.value]),
    seconds_per_turn: secondsPerTurn.value,
    ...options.now(),
  };
}

function verdictSubject(rules: GoodRules): string {
  return subjectOf(rules.text, bot.value, secondsPerTurn.value, options.given());
}

/** The options that give the verdict on screen again, or else one with the same settings. */
export function verdictToReport(rules: GoodRules): Options<BalanceRequest> {
  const shown = verdict.subject.value === verdictSubject(rules) ? verdict.result.value : null;
  return { ...common(rules), ...(shown && { seed: shown.data.seed }) };
}

export function Balance({ rules }: { rules: GoodRules }): JSX.Element {
  const subject = verdictSubject(rules);
  const assess = () => {
    const request = { balance: common(rules) };
    verdict.start(subject, (watch) => askAll({ request, forms: SHOWN }, watch));
  };
  useLayoutEffect(() => {
    if (verdict.subject.value !== subject) {
      verdict.clear();
      assess();
    }
    return () => verdict.cancel();
  }, [rules.text]);
  const answer = verdict.result.value;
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
        <details>
          <summary>Who plays, and how fast</summary>
          <Form onSubmit={assess}>
            <Select<string>
              label="Bots"
              value={bot.value}
              options={BOTS}
              onChange={(name) => (bot.value = name)}
            />
            <NumberInput
              label="Seconds for a turn"
              min={1}
              placeholder={rules.hasDeeds ? "30" : "10"}
              value={secondsPerTurn.value}
              onChange={(next) => (secondsPerTurn.value = next)}
            />
            <GamesAndSeed options={options} usual="as needed" />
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

function Search({ rules, hasStreets }: { rules: GoodRules; hasStreets: boolean }): JSX.Element {
  const targets = {
    [unit.value]: length.value,
    fair_seats: fairSeats.value,
    even_groups: evenGroups.value && hasStreets,
  };
  const wishes = [length, unit, fairSeats, evenGroups, varied, kept].map((it) => it.value);
  const subject = subjectOf(verdictSubject(rules), wishes);
  const run = () => {
    const vary = varied.value.split(";").filter((part) => part.trim());
    const request = { balance: { ...common(rules), ...targets, vary, keep: kept.value } };
    if (applied.value !== null) search.clear();
    applied.value = null;
    search.start(subject, async (watch) => {
      if (length.value === null && !targets.fair_seats && !targets.even_groups)
        throw new Error("Choose at least one target.");
      return askAll({ request, forms: SHOWN }, watch);
    });
  };
  const apply = async ({ file }: Balanced) => {
    const { keys } = (await ask<Document>({ request: { open: { text: file } } })).data;
    keepVersion({
      name: dated(`${rules.summary.name} before balancing`, Date.now()),
      text: rules.text,
    });
    await revise({ set: { path: [], value: keys } });
    applied.value = rulesText.value;
    tell("The changes are made. Undo takes them back.");
  };
  const keep = (word: string, label: string) => (
    <Checkbox
      key={word}
      label={label}
      checked={!kept.value.includes(word)}
      onChange={(mayChange) =>
        (kept.value = mayChange ? kept.value.filter((it) => it !== word) : [...kept.value, word])
      }
    />
  );
  const answer = search.result.value;
  const isApplied = applied.value === rules.text && search.subject.value !== subject;
  return (
    <section class="panel">
      <h2>Make it better</h2>
      <p class="faint">
        Say what you want, and the studio looks for numbers that give it, near your own if it can.
        Read the changes before you apply them. That can take a minute or two.
      </p>
      <Form class="stack" onSubmit={run}>
        <div class="row">
          <NumberInput
            label="A game should take"
            min={1}
            placeholder="any length"
            value={length.value}
            onChange={(next) => (length.value = next)}
          />
          <Select<"minutes" | "rounds">
            label="Unit of length"
            hidesLabel
            value={unit.value}
            options={[
              ["minutes", "minutes"],
              ["rounds", "rounds"],
            ]}
            onChange={(next) => (unit.value = next)}
          />
          <Checkbox
            label="Fair to every seat"
            checked={fairSeats.value}
            onChange={(next) => (fairSeats.value = next)}
          />
          {hasStreets && (
            <Checkbox
              label="No group too strong or weak"
              checked={evenGroups.value}
              onChange={(next) => (evenGroups.value = next)}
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
          <TextInput
            label="Other keys, each with its range"
            hint="Such as ending.rounds=20..60; squares.12.jump_to=3..11"
            value={varied.value}
            onCommit={(text) => (varied.value = text)}
          />
        </details>
        <div class="row">
          <button class="primary">Find changes</button>
        </div>
      </Form>
      <JobStatus job={search} subject={isApplied ? undefined : subject} />
      {answer && (
        <Explanation answer={answer} subject="changes" isOpen>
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
            disabled={search.subject.value !== subject || rules.text !== rulesText.value}
            onClick={() => void apply(answer.data).catch(tellFailure)}
          >
            {isApplied ? "The changes are made" : "Apply the changes"}
          </button>
        </div>
      )}
    </section>
  );
}
