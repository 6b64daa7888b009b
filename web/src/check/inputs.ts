// What has been pasted or dropped to be checked.
import { signal } from "@preact/signals";

import type { NamedFile } from "../engine/messages";
import { messageOf } from "../format";
import { checkCount, readFile } from "../keep/open";
import { setting } from "../state/storage";

export const MODES = ["Counts or a trace", "A dice log"] as const;

/** A file that has been given. One that cannot be read has no bytes, and says why. */
export interface GivenFile extends NamedFile {
  /** Tells it from an earlier file of the same name. */
  number: number;
  failure?: string;
}

let filesGiven = 0;

export const mode = signal<(typeof MODES)[number]>("Counts or a trace");
export const pastedOutput = setting("pasted-output", "");
export const pastedLog = setting("pasted-log", "");
/** What programs have printed. */
export const outputFiles = signal<GivenFile[]>([]);
export const logFile = signal<GivenFile | null>(null);

export async function addOutputs(chosen: File[]): Promise<void> {
  checkCount(chosen);
  const read = (file: File) =>
    readFile(file).catch((error: unknown) => ({
      name: file.name,
      bytes: new Uint8Array(),
      failure: messageOf(error),
    }));
  const files = await Promise.all(chosen.map(read));
  const all = [...outputFiles.value];
  for (const file of files) {
    // A class's files often have the same name.
    let name = file.name;
    for (let number = 2; all.some((other) => other.name === name); number++)
      name = `(${number}) ${file.name}`;
    all.push({ ...file, name, number: ++filesGiven });
  }
  outputFiles.value = all;
}

export async function chooseLog([file]: File[]): Promise<void> {
  if (file) logFile.value = { ...(await readFile(file)), number: ++filesGiven };
}

/** One file that is dropped while a dice log is lacking is that log. */
export function addFilesToCheck(files: File[]): Promise<void> {
  const lacksLog = mode.value === "A dice log" && !logFile.value && !pastedLog.value.trim();
  return lacksLog && files.length === 1 ? chooseLog(files) : addOutputs(files);
}

export function asFile(name: string, text: string): GivenFile[] {
  return text.trim() ? [{ name, bytes: new TextEncoder().encode(text), number: 0 }] : [];
}
