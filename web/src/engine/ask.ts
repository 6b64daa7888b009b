// Requests to the engine: quick ones, and long ones that use every core.
import type {
  BoardLayout,
  Fault,
  Form,
  Refusal,
  Request,
  Revised,
  Revision,
  RulesSource,
} from "../../generated/types";
import { sentence } from "../format";
import { Cancelled, Engine } from "./engine";
import type { Call, NamedFile, Progress, Replied } from "./messages";

const MAX_WORKERS = 16;

/** Any option may be left out, and then has the engine's default. */
export type Options<T> = T extends Revision
  ? T
  : T extends readonly unknown[]
    ? { [Key in keyof T]: Options<T[Key]> }
    : T extends object
      ? { [Key in keyof T]?: Options<T[Key]> }
      : T;

export interface Question {
  request: Options<Request>;
  forms?: Form[];
  files?: NamedFile[];
  /** The saved table of a game in progress. */
  table?: string;
}

/** The engine's reason for giving no answer. */
export class Refused extends Error {
  constructor(readonly refusal: Refusal) {
    super(sentence(refusal.message));
  }
}

export class Answer<Data = unknown> {
  readonly forms: Partial<Record<Form, string>>;
  readonly warnings: Fault[];
  readonly remarks: string[];
  readonly written: NamedFile[];
  private parsed: Data | undefined;

  constructor(reply: Replied) {
    if ("refusal" in reply) throw new Refused(reply.refusal);
    if ("part" in reply) throw new Error("the work is not finished");
    this.forms = Object.fromEntries(reply.answer.forms);
    this.warnings = reply.answer.notices.faults;
    this.remarks = reply.answer.notices.remarks;
    this.written = reply.written ?? [];
  }

  get data(): Data {
    return (this.parsed ??= JSON.parse(this.forms.json ?? "null") as Data);
  }

  get layout(): BoardLayout | null {
    return JSON.parse(this.forms.layout ?? "null") as BoardLayout | null;
  }

  /** The answer in a sentence or two. */
  get lead(): string {
    return this.forms.lead ?? "";
  }

  get text(): string {
    return this.forms.table ?? "";
  }
}

/** The forms in which the studio shows and exports most answers. */
export const SHOWN: Form[] = ["json", "lead", "html", "csv"];

/** What faults call the text of the rules, and the title of rules that give none. */
export const RULES_NAME = "My game";

export function rulesFrom(text: string, label?: string): Options<RulesSource> {
  return { origin: { read: { text: { name: RULES_NAME, text } } }, label };
}

export function positionFrom(text: string): { text: { name: string; text: string } } {
  return { text: { name: "the position", text } };
}

function callFor({
  request,
  forms = ["json"],
  files = [],
  table,
}: Question): Call & { kind: "ask" } {
  return { kind: "ask", request: JSON.stringify(request), forms, files, table };
}

/** For edits and other work that is over at once. */
const quick = new Engine();

export async function ask<Data>(
  question: Question,
  engine = quick,
  onProgress?: (progress: Progress) => void,
): Promise<Answer<Data>> {
  return new Answer(await engine.call(callFor(question), onProgress));
}

export async function revised(text: string, revisions: Revision[]): Promise<Revised> {
  return (await ask<Revised>({ request: { revise: { text, revisions } } })).data;
}

/** A board without odds, which takes no solving. */
export async function plainLayout(rules: string, engine?: Engine): Promise<BoardLayout | null> {
  const request = { odds: { rules: rulesFrom(rules), after: 0 } };
  return (await ask({ request, forms: ["layout"] }, engine)).layout;
}

/** What long work gets from whoever started it. */
export interface Watch {
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
  /** Takes other work, which makes an answer of what has been measured so far. */
  onMeasured?: (finish: (watch: Watch) => Promise<unknown>) => void;
}

export function cores(): number {
  return Math.min(navigator.hardwareConcurrency || 1, MAX_WORKERS);
}

/** Lends so many workers, which end with the work or when it is cancelled. */
export async function withEngines<Result>(
  count: number,
  signal: AbortSignal,
  work: (engines: Engine[]) => Promise<Result>,
): Promise<Result> {
  if (signal.aborted) throw new Cancelled();
  const engines = Array.from({ length: count }, () => new Engine());
  const stop = () => engines.forEach((engine) => engine.stop());
  signal.addEventListener("abort", stop);
  try {
    return await work(engines);
  } finally {
    signal.removeEventListener("abort", stop);
    stop();
  }
}

/** For work that one worker has to do alone, such as an exact answer. */
export function askAlone<Data>(question: Question, watch: Watch): Promise<Answer<Data>> {
  return withEngines(1, watch.signal, ([engine]) => ask(question, engine, watch.onProgress));
}

/** For whole games. Each worker plays its part of a batch, and all then get all parts. */
export function askAll<Data>(question: Question, watch: Watch): Promise<Answer<Data>> {
  return withEngines(cores(), watch.signal, async (engines) => {
    let callOf = (part: number): Call => ({ ...callFor(question), split: [part, engines.length] });
    const batches: string[][] = [];
    const finish = ({ signal, onProgress }: Watch) =>
      withEngines(1, signal, async ([engine = quick]) => {
        const call: Call = { ...callFor(question), split: [0, 1], stoppedAfter: batches };
        return new Answer<Data>(await engine.call(call, onProgress));
      });
    for (;;) {
      const reports: Progress[] = [];
      let earlier = Infinity;
      const listen = (part: number) => (progress: Progress) => {
        reports[part] = progress;
        earlier = Math.min(earlier, progress.done);
        watch.onProgress(together(reports, progress, earlier));
      };
      const replies = await Promise.all(
        engines.map((engine, part) => engine.call(callOf(part), listen(part))),
      );
      const last = replies.find((reply) => !("part" in reply));
      if (last) return new Answer<Data>(last);
      const parts = replies.flatMap((reply) => ("part" in reply ? reply.part : []));
      batches.push(parts);
      watch.onMeasured?.(finish);
      callOf = () => ({ kind: "batch", parts });
    }
  });
}

/** Each worker counts the games of earlier batches, and its own of this one. */
function together(reports: Progress[], latest: Progress, earlier: number): Progress {
  const counts = reports.filter(({ unit }) => unit === latest.unit).map(({ done }) => done);
  if (latest.total === null) return { ...latest, done: Math.max(...counts) };
  const all = counts.reduce((sum, done) => sum + Math.max(done - earlier, 0), earlier);
  return { ...latest, done: Math.min(latest.total, all) };
}
