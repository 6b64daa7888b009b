// What the page and its workers send each other.
import type { Form, Reply } from "../../generated/types";

export interface NamedFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface Progress {
  unit: string;
  done: number;
  total: number | null;
}

export type Call =
  | {
      kind: "ask";
      request: string;
      forms: Form[];
      files: NamedFile[];
      table?: string;
      /** This worker's number, and how many share the work. */
      split?: [number, number];
      /** The batches of split work that has been stopped, from which it is to make its answer. */
      stoppedAfter?: string[][];
    }
  /** Goes on with split work, given every worker's part of the last batch. */
  | { kind: "batch"; parts: string[] }
  | { kind: "game"; step: string };

export type ToWorker = Call | { kind: "start"; module: WebAssembly.Module };

/** A reply, with any files that its request has written. */
export type Replied = Reply & { written?: NamedFile[] };

export type FromWorker = { progress: Progress } | { reply: Replied } | { crash: string };
