// What has been pasted or dropped to be checked.
import { signal } from "@preact/signals";

import type { NamedFile } from "../engine/messages";
import { setting } from "./storage";

/** A file that has been given. One that cannot be read has no bytes, and says why. */
export interface GivenFile extends NamedFile {
  /** Tells it from an earlier file of the same name. */
  number: number;
  failure?: string;
}

let filesGiven = 0;

export const pastedOutput = setting("pasted-output", "");
export const pastedLog = setting("pasted-log", "");
/** What programs have printed. */
export const outputFiles = signal<GivenFile[]>([]);
export const logFile = signal<GivenFile | null>(null);

export function pasteOutput(text: string): void {
  pastedOutput.value = text;
}

export function pasteLog(text: string): void {
  pastedLog.value = text;
}

export function addOutputFiles(files: Omit<GivenFile, "number">[]): void {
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

export function removeOutputFile(file: NamedFile): void {
  outputFiles.value = outputFiles.value.filter((it) => it !== file);
}

export function setLogFile(file: NamedFile | null): void {
  logFile.value = file && { ...file, number: ++filesGiven };
}
