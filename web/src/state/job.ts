// Long work that goes on while the user looks at something else.
import { batch, signal } from "@preact/signals";

import type { Watch } from "../engine/ask";
import type { Progress } from "../engine/messages";

/** All that a result depends on, as the subject of its job. */
export function subjectOf(...inputs: unknown[]): string {
  return JSON.stringify(inputs);
}

export class Job<Result> {
  readonly result = signal<Result | null>(null);
  /** What the result is about, such as the text of the rules. */
  readonly subject = signal<string | null>(null);
  readonly error = signal<unknown>(null);
  readonly isRunning = signal(false);
  readonly progress = signal<Progress | null>(null);
  private running: AbortController | undefined;

  /** Takes the place of any run that is under way. The last result stays until there is a new one. */
  start(subject: string, work: (watch: Watch) => Promise<Result>): void {
    this.cancel();
    const { signal: stopped } = (this.running = new AbortController());
    const finish = (result: Result | null, error: unknown) => {
      if (stopped.aborted) return;
      batch(() => {
        this.result.value = result;
        this.subject.value = subject;
        this.error.value = error;
        this.isRunning.value = false;
      });
    };
    batch(() => {
      this.isRunning.value = true;
      this.error.value = null;
      this.progress.value = null;
    });
    work({ signal: stopped, onProgress: (progress) => (this.progress.value = progress) }).then(
      (result) => finish(result, null),
      (error: unknown) => finish(null, error),
    );
  }

  cancel(): void {
    this.running?.abort();
    this.isRunning.value = false;
  }

  clear(): void {
    this.cancel();
    this.result.value = null;
    this.subject.value = null;
    this.error.value = null;
  }
}
