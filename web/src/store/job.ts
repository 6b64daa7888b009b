// Long work that goes on while the user looks at something else.
import { batch, signal } from "@preact/signals";

import type { Watch } from "../engine/ask";
import type { Progress } from "../engine/messages";

/** All that a result depends on, as the subject of its job. */
export function subjectOf(...inputs: unknown[]): string {
  return JSON.stringify(inputs);
}

interface Ending<Result> {
  result: Result | null;
  subject: string | null;
  error: unknown;
}

const NONE = { result: null, subject: null, error: null };

export class Job<Result> {
  private readonly last = signal<Ending<Result>>(NONE);
  private readonly running = signal<AbortController | null>(null);
  private readonly reported = signal<Progress | null>(null);

  private finishEarly: (() => void) | null = null;

  /** With `keepsParts`, work that is stopped gives what it has measured until then. */
  constructor(private readonly keepsParts = false) {}

  get result(): Result | null {
    return this.last.value.result;
  }

  /** What the result is about, such as the text of the rules. */
  get subject(): string | null {
    return this.last.value.subject;
  }

  get error(): unknown {
    return this.last.value.error;
  }

  get isRunning(): boolean {
    return this.running.value !== null;
  }

  get progress(): Progress | null {
    return this.reported.value;
  }

  /** Takes the place of any run that is under way. The last result stays until there is a new one. */
  start(subject: string, work: (watch: Watch) => Promise<Result>): void {
    const run = new AbortController();
    const finish = (result: Result | null, error: unknown) => {
      if (run.signal.aborted) return;
      batch(() => {
        this.last.value = { result, subject, error };
        this.running.value = null;
      });
    };
    batch(() => {
      this.cancel();
      this.running.value = run;
      this.last.value = { ...this.last.value, error: null };
      this.reported.value = null;
    });
    const onMeasured: Watch["onMeasured"] = (rest) => {
      if (this.keepsParts && !run.signal.aborted)
        this.finishEarly = () => this.start(subject, rest as typeof work);
    };
    const onProgress: Watch["onProgress"] = (progress) => (this.reported.value = progress);
    work({ signal: run.signal, onProgress, onMeasured }).then(
      (result) => finish(result, null),
      (error: unknown) => finish(null, error),
    );
  }

  /** Ends the work at the user's wish. */
  stop(): void {
    if (this.finishEarly) this.finishEarly();
    else this.cancel();
  }

  cancel(): void {
    this.finishEarly = null;
    this.running.value?.abort();
    this.running.value = null;
  }

  clear(): void {
    this.cancel();
    this.last.value = NONE;
  }
}
