// Shows how a spreadsheet is understood, and lets the user correct that.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { BoardLayout, SheetColumns } from "../../generated/types";
import { Board } from "../components/Board";
import { Checkbox, Select, TextInput } from "../components/controls";
import { Dialog } from "../components/Dialog";
import { Failure, Faults, JobStatus } from "../components/JobStatus";
import { ask, plainLayout, Refused, rulesFrom, withEngines, type Answer } from "../engine/ask";
import type { NamedFile } from "../engine/messages";
import { capitalised, sentence } from "../format";
import { fromFile, openRules } from "../keep/open";
import { correct, goTo, Job, setSheet, store } from "../store";

const ROLES: Record<string, string> = {
  index: "Number of the square",
  house_cost: "Cost of a house",
  hotel_cost: "Cost of a hotel",
  rent0: "Rent, bare",
  rent1: "Rent with 1 house",
  rent2: "Rent with 2 houses",
  rent3: "Rent with 3 houses",
  rent4: "Rent with 4 houses",
  rent_hotel: "Rent with a hotel",
  rent_group: "Rent with the whole group",
  rents: "All rents in one cell",
  ignore: "Leave it out",
};

const inWords = (role: string) => ROLES[role] ?? capitalised(role.replaceAll("_", " "));

interface Preview extends SheetColumns {
  /** The rules, or why the sheet gives none. */
  outcome: Answer | Refused;
  layout: BoardLayout | null;
}

const settings = (chosen: Record<string, string>) =>
  Object.entries(chosen).map((pair) => pair.join("="));

export function ImportDialog({ file }: { file: NamedFile }): JSX.Element {
  const { roles, kinds, sheetName, keepsRules } = store.corrections;
  const [job] = useState(() => new Job<Preview>());

  useEffect(() => () => job.clear(), [file]);
  useEffect(() => {
    const options = {
      file: { path: file.name },
      column: settings(roles),
      kind: settings(kinds),
      sheet: sheetName || null,
      base: keepsRules && store.good ? rulesFrom(store.good.text) : null,
    };
    job.start("", ({ signal }) =>
      withEngines(1, signal, async ([engine]) => {
        const files = [file];
        const { data } = await ask<SheetColumns>({ request: { columns: options }, files }, engine);
        try {
          const outcome = await ask(
            { request: { import: options }, forms: ["table"], files },
            engine,
          );
          return { ...data, outcome, layout: await plainLayout(outcome.text, engine) };
        } catch (error) {
          if (error instanceof Refused) return { ...data, outcome: error, layout: null };
          throw error;
        }
      }),
    );
  }, [file, roles, kinds, sheetName, keepsRules]);

  const close = () => setSheet(null);
  const preview = job.result;
  const refusal = preview?.outcome instanceof Refused ? preview.outcome.refusal : null;
  const rules = preview?.outcome instanceof Refused ? null : preview?.outcome;
  // A workbook that the studio has saved has no columns to explain.
  const isWhole = preview?.columns.length === 0;
  const isOfThisGame = isWhole && preview.layout?.name === store.good?.summary.name;
  const words = [...new Set([...Object.keys(kinds), ...(refusal?.unknown_kinds ?? [])])];
  // A column goes by its number, unless only its title tells which row is the header.
  const keyOf = (title: string, at: number) =>
    title && preview?.columns.filter((it) => it.title === title).length === 1
      ? title
      : String(at + 1);
  const guesses = (preview?.columns ?? []).flatMap(({ title, guess }, at) =>
    guess ? [[keyOf(title, at), guess] as const] : [],
  );

  return (
    <Dialog title={`A board from ${file.name}`} onClose={close}>
      <p>
        {isWhole
          ? preview.notes[0]
          : "Each row becomes a square. This is how the columns are understood. Change any that is wrong."}
      </p>
      <div class="columns">
        {preview?.columns.map(({ title, role, examples }, at) => (
          <Select
            key={at}
            label={title || `Column ${at + 1}`}
            hint={examples.join(" · ").slice(0, 60)}
            value={role ?? "ignore"}
            options={preview.roles.map((it) => [it, inWords(it)] as const)}
            onChange={(next) => correct({ roles: { ...roles, [keyOf(title, at)]: next } })}
          />
        ))}
        {words.map((word) => (
          <Select
            key={word}
            label={`What kind of square is “${word}”?`}
            value={kinds[word] ?? ""}
            options={[
              ["", "Choose…"],
              ...(preview?.kinds ?? []).map((it) => [it, inWords(it)] as const),
            ]}
            onChange={(next) => next && correct({ kinds: { ...kinds, [word]: next } })}
          />
        ))}
      </div>
      <div class="row" hidden={isWhole}>
        {guesses.length > 0 && (
          <button onClick={() => correct({ roles: { ...roles, ...Object.fromEntries(guesses) } })}>
            Guess the other columns
          </button>
        )}
        {/\.(xlsx|ods)$/i.test(file.name) && (
          <TextInput
            label="Sheet"
            hint={preview?.notes[0] && sentence(preview.notes[0])}
            placeholder="The one with a board"
            value={sheetName}
            onCommit={(name) => correct({ sheetName: name })}
          />
        )}
        <Checkbox
          label="Keep the dice, cards and money of the game that is open"
          checked={keepsRules}
          onChange={(keeps) => correct({ keepsRules: keeps })}
        />
      </div>
      <JobStatus job={job} />
      {refusal && <Failure error={preview?.outcome} />}
      {rules && rules.warnings.length > 0 && (
        <div class="banner">
          <Faults faults={rules.warnings} />
        </div>
      )}
      <div class="row">
        <button
          class="primary"
          disabled={!rules || job.isRunning}
          onClick={() => {
            void openRules(rules?.text ?? "", {
              ...fromFile(file.name),
              pictures: isOfThisGame ? store.design?.pictures : undefined,
            });
            goTo("Design");
            close();
          }}
        >
          Use this board
        </button>
      </div>
      {preview?.layout && <Board layout={preview.layout} isPlain />}
    </Dialog>
  );
}
