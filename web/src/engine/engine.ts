// One worker with the engine in it, as the page sees it.
import { decompress, initSync } from "brotli-dec-wasm/web";

import decoder from "../../generated/decoder.txt?raw";
import packed from "../../generated/engine.txt?raw";
import { fromBase64, gunzip } from "../bytes";
import type { Call, FromWorker, Progress, Replied, ToWorker } from "./messages";
import EngineWorker from "./worker?worker&inline";

const CRASHED =
  "The engine had to stop, most likely because this question needs more memory than a browser gives it. Your work is not affected.";

const module = gunzip(fromBase64(decoder), Infinity).then(async (bytes) => {
  initSync({ module: await WebAssembly.compile(bytes) });
  return WebAssembly.compile(decompress(fromBase64(packed)) as Uint8Array<ArrayBuffer>);
});

/** The error of work that was stopped on purpose. */
export class Cancelled extends Error {}

interface Waiting {
  resolve: (reply: Replied) => void;
  reject: (error: Error) => void;
  onProgress?: (progress: Progress) => void;
}

/** Answers calls in their order. After a stop or a crash, the next call starts a new worker. */
export class Engine {
  private worker: Worker | undefined;
  private waiting: Waiting[] = [];
  private stops = 0;

  async call(call: Call, onProgress?: (progress: Progress) => void): Promise<Replied> {
    const stops = this.stops;
    const compiled = await module;
    if (stops !== this.stops) throw new Cancelled();
    const worker = (this.worker ??= this.start(compiled));
    return new Promise((resolve, reject) => {
      this.waiting.push({ resolve, reject, onProgress });
      worker.postMessage(call);
    });
  }

  stop(reason: Error = new Cancelled()): void {
    this.stops += 1;
    this.worker?.terminate();
    this.worker = undefined;
    for (const { reject } of this.waiting.splice(0)) reject(reason);
  }

  private start(compiled: WebAssembly.Module): Worker {
    const worker = new EngineWorker();
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (worker !== this.worker) return;
      if ("progress" in data) this.waiting[0]?.onProgress?.(data.progress);
      else if ("reply" in data) this.waiting.shift()?.resolve(data.reply);
      else this.stop(new Error(CRASHED, { cause: data.crash }));
    };
    worker.onerror = () => this.stop(new Error("This browser did not let the engine start."));
    worker.postMessage({ kind: "start", module: compiled } satisfies ToWorker);
    return worker;
  }
}
