// Checks what other programs have printed against the rules, for one student or a class.
import type { JSX } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";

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
  type Options,
  type Question,
} from "../engine/ask";
import { Cancelled } from "../engine/engine";
import type { NamedFile } from "../engine/messages";
import { counted, messageOf } from "../format";
import {
  fillIn,
  jobs,
  pasteLog,
  pasteOutput,
  removeOutputFile,
  setLogFile,
  showTab,
  store,
  subjectOf,
  tellFailure,
  type CheckedFile,
  type GivenFile,
  type GoodRules,
  type Job,
} from "../store";
import { addOutputs, asFile, chooseLog } from "./inputs";
import { LogSteps, stepThrough } from "./LogSteps";
import { Overview } from "./Overview";

const VERDICTS: Record<Diagnosis["verdict"], string> = {
  consistent: "Fits the rules",
  explained: "Has a known mistake",
  partly_explained: "Has a known mistake, and more",
  unexplained: "Does not fit",
};

/** Each worker takes the next file as soon as it is free. No file can stop the others. */
function checkAll(
  job: Job<CheckedFile[]>,
  subject: string,
  files: GivenFile[],
  question: (file: NamedFile) => Question,
): void {
  job.start(subject, ({ signal: stopped, onProgress }) =>
    withEngines(Math.min(cores(), files.length), stopped, async (engines) => {
      if (files.length === 0) throw new Error("Paste what a program has printed, or add its file.");
      const results: CheckedFile[] = [];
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
  const isLog = store.tabs.check === "A dice log";
  const form = isLog ? "log" : "counts";
  const { preset } = store.forms[form];
  const [named, dice] = preset.split(" ");
  const source: Options<RulesSource> = named
    ? { origin: { named }, overrides: dice ? [{ set: `dice=${dice}` }] : [] }
    : rulesFrom(rules.text);
  const outputs = [...asFile("the pasted text", store.pastedOutput), ...store.outputFiles];
  const [log] = store.logFile ? [store.logFile] : asFile("the dice log", store.pastedLog);

  const options = {
    rolls: store.forms.counts.rolls,
    game_rolls: store.forms.counts.gameRolls,
    column: store.forms.counts.column || null,
    exact: store.forms.counts.isExact,
  };
  const refereeing = { rules: source, bank_only: store.forms.log.isBankOnly };
  const logSubject = subjectOf(refereeing, store.logFile?.number ?? store.pastedLog);
  const subject = subjectOf(
    isLog ? logSubject : [source, options],
    store.pastedOutput,
    store.outputFiles.map(({ number }) => number),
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
  const job = jobs[form];
  const results = job.result;
  return (
    <div class="page">
      <Tabs
        label="What to check"
        names={["Counts or a trace", "A dice log"] as const}
        current={store.tabs.check}
        onChange={(name) => showTab("check", name)}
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
          onSubmit={() => checkAll(job, subject, outputs, isLog && log ? referee(log) : diagnose)}
        >
          <Select
            label="The game that it should play"
            value={preset}
            options={[
              ["euler84", "Project Euler 84, with 2d6"],
              ["euler84 2d4", "Project Euler 84, with 2d4"],
              ["brownopoly", "The contest game Brownopoly"],
              ["", `The game under Design: ${rules.summary.name}`],
            ]}
            onChange={(preset) => fillIn(form, { preset })}
          />
          <div class={isLog ? "pair" : undefined}>
            {isLog && (
              <div class="stack">
                {!store.logFile && (
                  <TextArea label="The dice log" text={store.pastedLog} onChange={pasteLog} />
                )}
                <Files
                  files={store.logFile ? [store.logFile] : []}
                  onRemove={() => setLogFile(null)}
                />
                <FileButton
                  label="Choose a log"
                  onFiles={(files) => void chooseLog(files).catch(tellFailure)}
                />
              </div>
            )}
            <div class="stack">
              <TextArea
                label="What the program printed"
                text={store.pastedOutput}
                onChange={pasteOutput}
              />
              <Files files={store.outputFiles} onRemove={removeOutputFile} />
              <FileButton
                label="Add files"
                onFiles={(files) => void addOutputs(files).catch(tellFailure)}
              />
            </div>
          </div>
          {isLog && !preset && (
            <Checkbox
              label="Only the moves and the bank's payments"
              hint="A log of dice cannot say who buys or chooses what. With this, nobody buys."
              checked={store.forms.log.isBankOnly}
              onChange={(isBankOnly) => fillIn("log", { isBankOnly })}
            />
          )}
          {!isLog && <small>Leave the rest empty, unless the verdict asks for it.</small>}
          {!isLog && (
            <div class="row">
              <NumberInput
                label="Rolls that it made, for shares"
                min={1}
                value={store.forms.counts.rolls}
                onChange={(rolls) => fillIn("counts", { rolls })}
              />
              <NumberInput
                label="Rolls in each game, if short"
                min={1}
                value={store.forms.counts.gameRolls}
                onChange={(gameRolls) => fillIn("counts", { gameRolls })}
              />
              <TextInput
                label="Column with the figures"
                value={store.forms.counts.column}
                onCommit={(text) => fillIn("counts", { column: text.trim() })}
              />
              <Checkbox
                label="It is an exact solver"
                checked={store.forms.counts.isExact}
                onChange={(isExact) => fillIn("counts", { isExact })}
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

interface TextAreaProps {
  label: string;
  text: string;
  onChange: (text: string) => void;
}

function TextArea({ label, text, onChange }: TextAreaProps): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <textarea
        id={id}
        rows={6}
        spellcheck={false}
        value={text}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </div>
  );
}

function Files({
  files,
  onRemove,
}: {
  files: readonly NamedFile[];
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

function verdictOf({ outcome }: CheckedFile): { text: string; fits: boolean } {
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

function checkAnother(): void {
  pasteOutput("");
  store.outputFiles.forEach(removeOutputFile);
  [...document.querySelectorAll("textarea")].at(-1)?.focus();
}

function Results({ results }: { results: CheckedFile[] }): JSX.Element {
  const result = (checked: CheckedFile) => {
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
  const panel = useRef<HTMLElement>(null);
  useEffect(() => panel.current?.scrollIntoView({ block: "nearest" }), [results]);
  return (
    <section class="panel" ref={panel}>
      <h2>
        {results.length === 1
          ? "The verdict"
          : `Right: ${right} of ${counted(results.length, "file")}`}
      </h2>
      {results.length > 1 && (
        <Overview results={results} verdictOf={(file) => verdictOf(file).text} />
      )}
      {results.map(result)}
      <p>
        {right === results.length
          ? "A longer run shows smaller mistakes. "
          : "Mend what is named, run the program again, and check its new output. "}
      </p>
      <div class="row">
        <button onClick={checkAnother}>Check another output</button>
      </div>
    </section>
  );
}
