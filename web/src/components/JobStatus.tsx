// The progress of long work, or why it has failed.
import type { JSX } from "preact";

import type { Fault } from "../../generated/types";
import { Refused } from "../engine/ask";
import { capitalised, grouped, messageOf, sentence } from "../format";
import type { Job } from "../store";

export const MAX_FAULTS = 8;
const MAX_QUOTED = 80;

/** The options that the engine may ask for, as the page calls them. */
const ADVICE: Record<string, string> = {
  rolls: "Fill in how many rolls the program made.",
  game_rolls: "Fill in the rolls of each game.",
  column: "Say which column is which.",
  font: "Add a font that has it, or leave it out of the names.",
  vary: "Allow more under “What may change”, or add or remove squares in Design.",
};

/** Lines mean nothing where the user has not seen the text. */
interface Lines {
  hidesLines?: boolean;
}

/** With the rules' `text`, each fault quotes its line, which names the square or the card. */
export function Faults({
  faults,
  hidesLines,
  text,
}: { faults: Fault[]; text?: string } & Lines): JSX.Element {
  const lines = text?.split("\n") ?? [];
  return (
    <ul class="faults">
      {faults.slice(0, MAX_FAULTS).map((fault, at) => (
        <li key={at}>
          <b>{sentence(fault.message)}</b> {fault.help && sentence(fault.help)}{" "}
          {!hidesLines && (
            <small>
              Line {fault.line} <code>{lines[fault.line - 1]?.trim().slice(0, MAX_QUOTED)}</code>
            </small>
          )}
        </li>
      ))}
      {faults.length > MAX_FAULTS && <li>There are {faults.length - MAX_FAULTS} more.</li>}
    </ul>
  );
}

export function Failure({ error, hidesLines }: { error: unknown } & Lines): JSX.Element {
  const refusal = error instanceof Refused ? error.refusal : null;
  const advice = new Set(refusal?.wants.map((option) => ADVICE[option]));
  return (
    <div class="banner failure" role="alert">
      <p>
        {messageOf(error)} {[...advice].join(" ")}
      </p>
      {refusal && (
        <Faults
          hidesLines={hidesLines}
          faults={refusal.faults.filter((fault) => !fault.is_warning)}
        />
      )}
    </div>
  );
}

export function NeedsRules(): JSX.Element {
  return <p class="faint">This needs rules without a fault. See Design.</p>;
}

interface Props {
  job: Job<unknown>;
  /** What a result has to be about to be up to date. */
  subject?: string;
}

/** It stands right above the job's result, which it marks if that is out of date. */
export function JobStatus({ job, subject }: Props): JSX.Element | null {
  const isStale = subject !== undefined && job.subject !== subject;
  const isRunning = job.isRunning;
  if (job.error) return isStale ? null : <Failure error={job.error} />;
  return (
    <>
      {isRunning && <Working job={job} />}
      {isStale && Boolean(job.result) && (
        <p class="banner stale" role="status">
          This is from before your last change, so it is out of date.
          {!isRunning && " Run it again to update it."}
        </p>
      )}
    </>
  );
}

function Working({ job }: { job: Job<unknown> }): JSX.Element {
  const progress = job.progress;
  const total = progress?.total ? ` of ${grouped(progress.total)}` : "";
  return (
    <div class="working">
      <progress
        aria-label="Progress"
        {...(progress?.total ? { value: progress.done, max: progress.total } : {})}
        key={Boolean(progress?.total)}
      />
      <span>
        {progress ? `${capitalised(progress.unit)}: ${grouped(progress.done)}${total}` : "Working"}
      </span>
      <button onClick={() => job.stop()}>Stop</button>
    </div>
  );
}
