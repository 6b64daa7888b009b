// Checks what other programs have printed against the rules, for one student or a class.
import { signal, type Signal } from "@preact/signals";
import type { JSX } from "preact";
import { useId } from "preact/hooks";

import type { Diagnosis, OutputCheck, RulesSource } from "../../generated/types";
import { Board, Scale } from "../components/Board";
import {
  Checkbox,
  FileButton,
  Form,
  NumberInput,
  Select,
  Tabs,
  TextInput,
} from "../components/controls";
import { Explanation } from "../components/Explanation";
import { Failure, JobStatus } from "../components/JobStatus";
import {
  ask,
  cores,
  rulesFrom,
  SHOWN,
  withEngines,
  type Answer,
  type Options,
  type Question,
} from "../engine/ask";
import { Cancelled } from "../engine/engine";
import type { NamedFile } from "../engine/messages";
import { counted, messageOf } from "../format";
import type { GoodRules } from "../state/board";
import { Job, subjectOf } from "../state/job";
import { tellFailure } from "../state/notices";
import {
  addOutputs,
  asFile,
  chooseLog,
  logFile,
  mode,
  MODES,
  outputFiles,
  pastedLog,
  pastedOutput,
  type GivenFile,
} from "./inputs";
import { LogSteps, stepThrough } from "./LogSteps";

const VERDICTS: Record<Diagnosis["verdict"], string> = {
  consistent: "Fits the rules",
  explained: "Has a known mistake",
  partly_explained: "Has a known mistake, and more",
  unexplained: "Does not fit",
};

interface Checked {
  name: string;
  outcome: Answer<Diagnosis | OutputCheck> | Error;
}

const jobs = { "Counts or a trace": new Job<Checked[]>(), "A dice log": new Job<Checked[]>() };
const presets = { "Counts or a trace": signal("euler84"), "A dice log": signal("brownopoly") };
const rolls = signal<number | null>(null);
const gameRolls = signal<number | null>(null);
const column = signal("");
const isExact = signal(false);
const isBankOnly = signal(false);

/** Each worker takes the next file as soon as it is free. No file can stop the others. */
function checkAll(
  subject: string,
  files: GivenFile[],
  question: (file: NamedFile) => Question,
): void {
  jobs[mode.value].start(subject, ({ signal: stopped, onProgress }) =>
    withEngines(Math.min(cores(), files.length), stopped, async (engines) => {
      if (files.length === 0) throw new Error("Paste what a program has printed, or add its file.");
      const results: Checked[] = [];
      const waiting = files.entries();
      let done = 0;
      const work = engines.map(async (engine) => {
        for (const [at, file] of waiting) {
          const outcome = file.failure
            ? new Error(file.failure)
            : await ask<Diagnosis | OutputCheck>(question(file), engine).catch((error: unknown) => {
                if (error instanceof Cancelled) throw error;
                return error instanceof Error ? error : new Error(messageOf(error));
              });
          results[at] = { name: file.name, outcome };
          onProgress({ unit: "files", done: ++done, total: files.length });
        }
      });
      await Promise.all(work);
      return results;
    }),
  );
}

export function Check({ rules }: { rules: GoodRules }): JSX.Element {
  const isLog = mode.value === "A dice log";
  const preset = presets[mode.value];
  const source: Options<RulesSource> = preset.value
    ? { origin: { named: preset.value } }
    : rulesFrom(rules.text);
  const outputs = [...asFile("the pasted text", pastedOutput.value), ...outputFiles.value];
  const [log] = logFile.value ? [logFile.value] : asFile("the dice log", pastedLog.value);

  const options = {
    rolls: rolls.value,
    game_rolls: gameRolls.value,
    column: column.value || null,
    exact: isExact.value,
  };
  const refereeing = { rules: source, bank_only: isBankOnly.value };
  const logSubject = subjectOf(refereeing, logFile.value?.number ?? pastedLog.value);
  const subject = subjectOf(
    isLog ? logSubject : [source, options],
    pastedOutput.value,
    outputFiles.value.map(({ number }) => number),
  );

  const diagnose = (file: NamedFile): Question => {
    return {
      request: { diagnose: { rules: source, files: [{ path: file.name }], ...options } },
      forms: [...SHOWN, "layout"],
      files: [file],
    };
  };
  const referee =
    (dice: NamedFile) =>
    (file: NamedFile): Question => {
      const output = { ...file, name: file.name === dice.name ? `output ${file.name}` : file.name };
      return {
        request: {
          replay: {
            ...refereeing,
            log: { path: dice.name },
            expect: { path: output.name },
            seed: 0,
          },
        },
        forms: SHOWN,
        files: [dice, output],
      };
    };
  const job = jobs[mode.value];
  const results = job.result.value;
  return (
    <div class="page">
      <Tabs
        label="What to check"
        names={MODES}
        current={mode.value}
        onChange={(name) => (mode.value = name)}
      />
      <section class="panel">
        <h2>
          {isLog ? "Does a program referee a game rightly?" : "What is wrong with my simulator?"}
        </h2>
        <p class="faint">
          {isLog
            ? "A dice log is the number of games, and for each game its number of rolls and then every die."
            : "Paste how often it ended on each square, its rolls one by one, or just its six-digit answer. For a class, drop all their files here."}
        </p>
        <Form
          class="stack"
          onSubmit={() => checkAll(subject, outputs, isLog && log ? referee(log) : diagnose)}
        >
          <Select
            label="The game that it should play"
            value={preset.value}
            options={[
              ["euler84", "Project Euler 84, with 2d6"],
              ["brownopoly", "The contest game Brownopoly"],
              ["", `The game under Design: ${rules.summary.name}`],
            ]}
            onChange={(name) => (preset.value = name)}
          />
          <div class={isLog ? "pair" : undefined}>
            {isLog && (
              <div class="stack">
                {!logFile.value && <TextArea label="The dice log" text={pastedLog} />}
                <Files
                  files={logFile.value ? [logFile.value] : []}
                  onRemove={() => (logFile.value = null)}
                />
                <FileButton
                  label="Choose a log"
                  onFiles={(files) => void chooseLog(files).catch(tellFailure)}
                />
              </div>
            )}
            <div class="stack">
              <TextArea label="What the program printed" text={pastedOutput} />
              <Files
                files={outputFiles.value}
                onRemove={(file) =>
                  (outputFiles.value = outputFiles.value.filter((it) => it !== file))
                }
              />
              <FileButton
                label="Add files"
                onFiles={(files) => void addOutputs(files).catch(tellFailure)}
              />
            </div>
          </div>
          {isLog && !preset.value && (
            <Checkbox
              label="Only the moves and the bank's payments"
              hint="A log of dice cannot say who buys or chooses what. With this, nobody buys."
              checked={isBankOnly.value}
              onChange={(next) => (isBankOnly.value = next)}
            />
          )}
          {!isLog && (
            <div class="row">
              <NumberInput
                label="Rolls that it made, for shares"
                min={1}
                value={rolls.value}
                onChange={(next) => (rolls.value = next)}
              />
              <NumberInput
                label="Rolls in each game, if short"
                min={1}
                value={gameRolls.value}
                onChange={(next) => (gameRolls.value = next)}
              />
              <TextInput
                label="Column with the figures"
                value={column.value}
                onCommit={(text) => (column.value = text.trim())}
              />
              <Checkbox
                label="It is an exact solver"
                checked={isExact.value}
                onChange={(next) => (isExact.value = next)}
              />
            </div>
          )}
          <div class="row">
            <button class="primary" disabled={isLog && !log}>
              Check it
            </button>
            {isLog && (
              <button
                type="button"
                disabled={!log}
                onClick={() => log && stepThrough(logSubject, refereeing, log, 1)}
              >
                Step through the log
              </button>
            )}
          </div>
        </Form>
      </section>
      <JobStatus job={job} subject={subject} />
      {results && <Results results={results} />}
      {isLog && <LogSteps subject={logSubject} />}
    </div>
  );
}

function TextArea({ label, text }: { label: string; text: Signal<string> }): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <textarea
        id={id}
        rows={6}
        spellcheck={false}
        value={text.value}
        onInput={(event) => (text.value = event.currentTarget.value)}
      />
    </div>
  );
}

function Files({
  files,
  onRemove,
}: {
  files: NamedFile[];
  onRemove: (file: NamedFile) => void;
}): JSX.Element | null {
  return files.length === 0 ? null : (
    <div class="row">
      {files.map((file) => (
        <button
          key={file.name}
          type="button"
          class="small"
          data-once
          aria-label={`Remove ${file.name}`}
          onClick={() => onRemove(file)}
        >
          {file.name} ×
        </button>
      ))}
    </div>
  );
}

function verdictOf({ outcome }: Checked): { text: string; fits: boolean } {
  if (outcome instanceof Error) return { text: "Cannot be read", fits: false };
  const { data } = outcome;
  if (!("matches" in data)) {
    const fits = data.verdict === "consistent";
    return { text: data.answer && !fits ? "Is wrong" : VERDICTS[data.verdict], fits };
  }
  return {
    text: data.matches ? "Is right" : `Differs in ${counted(data.differing_games, "game")}`,
    fits: data.matches,
  };
}

function Results({ results }: { results: Checked[] }): JSX.Element {
  const result = (checked: Checked) => {
    const { name, outcome } = checked;
    const { text, fits } = verdictOf(checked);
    const layout = outcome instanceof Error ? null : outcome.layout;
    return (
      <details key={name} class="item" open={results.length === 1}>
        <summary>
          {name} <span class={fits ? "badge good" : "badge"}>{text}</span>
        </summary>
        {outcome instanceof Error ? (
          <Failure error={outcome} />
        ) : (
          <div class="charts">
            <Explanation
              answer={outcome}
              subject={name}
              more={outcome.data.mistakes.length}
              isOpen
            />
            {layout && (
              <Board layout={layout}>
                <Scale layout={layout} />
              </Board>
            )}
          </div>
        )}
      </details>
    );
  };
  const right = results.filter((checked) => verdictOf(checked).fits).length;
  return (
    <section class="panel">
      <h2>
        {results.length === 1
          ? "The verdict"
          : `Right: ${right} of ${counted(results.length, "file")}`}
      </h2>
      {results.map(result)}
    </section>
  );
}
