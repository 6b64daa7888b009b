// The ways to take work out of the studio.
import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { verdictToReport } from "../answers/Balance";
import { Dialog } from "../components/Dialog";
import { JobStatus } from "../components/JobStatus";
import { askAll, askAlone, rulesFrom } from "../engine/ask";
import { dated } from "../format";
import { attempt, closeDialog, jobs, keepVersion, store, tell, type GoodRules } from "../store";
import { download, fileName } from "./download";
import { linkTo } from "./link";
import { pngOf, undrawable } from "./picture";
import { picturesOf, zipped } from "./pictures";
import { ownRules } from "./versions";

const MAX_NAMED_LETTERS = 20;

async function saveRules(): Promise<void> {
  const { title, text } = await ownRules();
  download(title, "toml", text);
}

async function saveWithPictures(): Promise<void> {
  const { title, text } = await ownRules();
  const rules = { name: `${fileName(title)}.toml`, bytes: new TextEncoder().encode(text) };
  download(title, "zip", zipped([rules, ...(await picturesOf(text))]));
}

async function keep(): Promise<void> {
  const { title, text } = await ownRules();
  keepVersion({ name: dated(title, Date.now()), text, pictures: store.design?.pictures });
  if (store.isUnstored)
    throw new Error(
      "This version is kept only until the page is closed. Save the rules as a file.",
    );
  tell("This version is kept. You find it under Open, and can compare with it under Answers.");
}

function savePicture(rules: GoodRules, ending: "svg" | "png"): void {
  jobs.download.start("", async (watch) => {
    const request = { board: { rules: rulesFrom(rules.text) } };
    const files = await picturesOf(rules.text);
    const svg = (await askAlone({ request, forms: ["svg"], files }, watch)).forms.svg ?? "";
    download((await ownRules()).title, ending, ending === "svg" ? svg : await pngOf(svg));
    const lacking = ending === "png" ? undrawable(svg).slice(0, MAX_NAMED_LETTERS) : [];
    if (lacking.length === 0) return null;
    const code = (letter: string) => letter.codePointAt(0)?.toString(16).toUpperCase() ?? "";
    const letters = lacking.map((letter) => `${letter} (U+${code(letter).padStart(4, "0")})`);
    throw new Error(
      `This device has no font for ${letters.join(", ")}, so the picture cannot show that. Save it as .svg, which keeps every letter, or on another device.`,
    );
  });
}

function saveReport(rules: GoodRules): void {
  jobs.download.start("", async (watch) => {
    const verdict = verdictToReport(rules);
    const report = { tournament: { rules: verdict.rules, seed: verdict.seed } };
    const request = { report_with: { report, verdict } };
    const files = await picturesOf(rules.text);
    const { text } = await askAll({ request, forms: ["table"], files }, watch);
    download(`${(await ownRules()).title} report`, "html", text);
    return null;
  });
}

export function ShareDialog(): JSX.Element {
  const [link, setLink] = useState("");
  // A picture or a report of other rules than the present ones would pass for theirs.
  const rules = store.good?.text === store.rulesText ? store.good : null;

  const hasPictures = Object.keys(store.design?.pictures ?? {}).length > 0;

  const copyLink = async () => {
    const made = await linkTo((await ownRules()).text);
    setLink(made);
    try {
      await navigator.clipboard.writeText(made);
      tell("The link is copied.");
    } catch {
      tell("This browser did not allow copying. Select the link, and copy it yourself.");
    }
  };

  return (
    <Dialog title="Save and share" onClose={closeDialog}>
      <h3>The rules</h3>
      <p class="faint">
        Your work stays in this browser as you go. A file is safer, and the command line reads it
        too.
      </p>
      <div class="row">
        <button class="primary" data-once onClick={() => void attempt(saveRules)}>
          Save the rules (.toml)
        </button>
        {hasPictures && (
          <button data-once onClick={() => void attempt(saveWithPictures)}>
            Save them with their pictures (.zip)
          </button>
        )}
        <button onClick={() => void attempt(copyLink)}>Copy a link</button>
        <button onClick={() => void attempt(keep)}>Keep this version</button>
      </div>
      {link && (
        <input
          class="link"
          type="text"
          readOnly
          aria-label="The link"
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
      )}
      {link && hasPictures && <p class="banner">A link carries the rules, but not the pictures.</p>}
      {link && location.protocol === "file:" && (
        <p class="banner">
          This page is a file on your computer, so the link opens only here. Others can add the part
          from “#” on to the address of their own copy, or you can send them the rules file.
        </p>
      )}
      <h3>For your testers</h3>
      <div class="row">
        <button disabled={!rules} onClick={() => rules && savePicture(rules, "png")}>
          Picture (.png)
        </button>
        <button disabled={!rules} onClick={() => rules && savePicture(rules, "svg")}>
          Picture (.svg)
        </button>
        <button disabled={!rules} onClick={() => rules && saveReport(rules)}>
          Report with every answer (.html)
        </button>
      </div>
      <p class="faint">
        {rules
          ? "Each answer can also save its table for a spreadsheet."
          : "These need rules without a fault."}
      </p>
      <JobStatus job={jobs.download} />
    </Dialog>
  );
}
