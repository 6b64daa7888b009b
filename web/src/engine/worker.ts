// Runs the engine, away from the page.
import { initSync, Job, LiveGame } from "../../generated/engine";
import type { Reply } from "../../generated/types";
import type { Call, FromWorker, NamedFile, ToWorker } from "./messages";

const MS_BETWEEN_REPORTS = 80;

let job: Job | undefined;
let game: LiveGame | undefined;
let lastReport = 0;

function send(message: FromWorker): void {
  postMessage(message);
}

function report(unit: string, done: number, total: number | null): void {
  if (performance.now() - lastReport < MS_BETWEEN_REPORTS) return;
  lastReport = performance.now();
  send({ progress: { unit, done, total } });
}

function answer(call: Call): string {
  if (call.kind === "game") return (game ??= new LiveGame()).step(call.step);
  if (call.kind === "ask") {
    job?.free();
    job = new Job(call.request, JSON.stringify(call.forms), report);
    for (const { name, bytes } of call.files) job.add_file(name, bytes);
    if (call.table !== undefined) job.set_table(call.table);
    if (call.split) job.split(...call.split);
    for (const parts of call.stoppedAfter ?? []) job.add_batch(parts);
    if (call.stoppedAfter) job.stop();
  }
  if (!job) throw new Error("there is no work to go on with");
  if (call.kind === "batch") job.add_batch(call.parts);
  return job.run();
}

function writtenBy(done: Job): NamedFile[] {
  return done.written().map((name) => ({ name, bytes: new Uint8Array(done.file(name)) }));
}

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  try {
    if (data.kind === "start") return void initSync({ module: data.module });
    const reply = JSON.parse(answer(data)) as Reply;
    send({ reply: data.kind === "ask" && job ? { ...reply, written: writtenBy(job) } : reply });
  } catch (error) {
    send({ crash: String(error) });
  }
};
