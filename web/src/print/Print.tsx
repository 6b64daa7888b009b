// The kit to print, with a preview of its pages.
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";

import type { Kit, Part } from "../../generated/types";
import { Checkbox, FileButton, NumberInput, Select } from "../components/controls";
import { JobStatus } from "../components/JobStatus";
import { askAlone, type Answer } from "../engine/ask";
import { capitalised } from "../format";
import { download } from "../keep/download";
import { readFile } from "../keep/open";
import { ownRules } from "../keep/versions";
import { attempt, fillIn, jobs, store, subjectOf, type GoodRules } from "../store";
import { Exports, withPictures } from "./Exports";

const PARTS: Part[] = ["rules", "deeds", "cards", "board", "money", "tokens"];
const PAPERS = [
  ["a4", "A4"],
  ["letter", "Letter"],
  ["a3", "A3"],
] as const;
const PDF = "kit.pdf";
const MS_TO_FINISH_TYPING = 400;

export function Print({ rules }: { rules: GoodRules }): JSX.Element {
  const { paper, boardCm, leftOut, bleed, fonts } = store.forms.print;
  const parts = PARTS.filter((part) => !leftOut.includes(part));
  const names = fonts.map(({ name }) => name);
  const subject = subjectOf(
    rules.text,
    store.design?.pictures,
    paper,
    boardCm,
    parts,
    bleed,
    names,
  );
  const job = jobs.kit;

  const make = () =>
    job.start(subject, async (watch) => {
      const { options, files } = await withPictures(rules);
      const print = { ...options, paper, parts, bleed, output: PDF, preview: "pages" };
      return askAlone({ request: { print }, forms: ["json", "lead"], files }, watch);
    });
  useEffect(() => {
    if (job.subject === subject && !job.isRunning) return;
    const timer = setTimeout(make, job.result ? MS_TO_FINISH_TYPING : 0);
    return () => clearTimeout(timer);
  }, [subject]);

  const addFonts = async (files: File[]) =>
    fillIn("print", { fonts: [...fonts, ...(await Promise.all(files.map(readFile)))] });
  const pdf = job.subject === subject && job.result?.written.find(({ name }) => name === PDF);
  const save = async () => {
    if (pdf) download((await ownRules()).title, "pdf", pdf.bytes);
  };
  const toggle = (part: Part, isWanted: boolean) =>
    fillIn("print", {
      leftOut: isWanted ? leftOut.filter((it) => it !== part) : [...leftOut, part],
    });

  return (
    <div class="page">
      <section class="panel stack">
        <h2>A kit to cut out and play</h2>
        <div class="row">
          <Select
            label="Paper"
            value={paper}
            options={PAPERS}
            onChange={(next) => fillIn("print", { paper: next })}
          />
          <NumberInput
            label="Width of the board, in cm"
            placeholder="50"
            min={10}
            max={200}
            value={boardCm}
            onChange={(next) => fillIn("print", { boardCm: next })}
          />
        </div>
        <details>
          <summary>Parts, bleed and fonts</summary>
          <div class="stack">
            <div class="row">
              {PARTS.map((part) => (
                <Checkbox
                  key={part}
                  label={capitalised(part)}
                  checked={parts.includes(part)}
                  onChange={(isWanted) => toggle(part, isWanted)}
                />
              ))}
            </div>
            <Checkbox
              label="Add 3 mm round each card, for a print shop"
              checked={bleed}
              onChange={(next) => fillIn("print", { bleed: next })}
            />
            <div class="row">
              <FileButton
                label="Add a font"
                accept=".ttf,.otf,.ttc"
                onFiles={(files) => void attempt(() => addFonts(files))}
              />
              <span class="faint">
                {names.join(", ") || "For letters that are not Latin, Greek or Cyrillic."}
              </span>
              {fonts.length > 0 && (
                <button class="quiet" onClick={() => fillIn("print", { fonts: [] })}>
                  Remove the fonts
                </button>
              )}
            </div>
          </div>
        </details>
        <div class="row">
          {job.subject === subject || job.isRunning ? (
            <button class="primary" disabled={!pdf} onClick={() => void attempt(save)}>
              Save the kit (.pdf)
            </button>
          ) : (
            <button class="primary" onClick={make}>
              Make the kit
            </button>
          )}
        </div>
        <JobStatus job={job} subject={subject} />
        {job.result && <Pages kit={job.result} />}
      </section>
      <Exports rules={rules} />
    </div>
  );
}

function Pages({ kit }: { kit: Answer<Kit> }): JSX.Element {
  const addresses = useMemo(() => {
    const pages = kit.written.filter(({ name }) => name !== PDF);
    return pages.map(({ bytes }) => URL.createObjectURL(new Blob([bytes], { type: "image/png" })));
  }, [kit]);
  useEffect(() => () => addresses.forEach((it) => URL.revokeObjectURL(it)), [addresses]);
  return (
    <div class="explanation">
      <p class="lead">{kit.lead}</p>
      {kit.data.notes.map((note) => (
        <p key={note} class="faint">
          {note}
        </p>
      ))}
      {kit.data.parts.map(({ name, first_page, pages, holds }) => (
        <section key={name}>
          <h3>{capitalised(name)}</h3>
          <small>{holds}</small>
          <div class="sheets">
            {addresses.slice(first_page - 1, first_page - 1 + pages).map((address, at) => (
              <a key={address} href={address} target="_blank" title="Open it at full size">
                <img src={address} alt={`Page ${first_page + at}`} loading="lazy" />
              </a>
            ))}
          </div>
        </section>
      ))}
    </div>
  );
}
