// Reads the files that are given to be checked.
import { messageOf } from "../format";
import { checkCount, readFile } from "../keep/open";
import { addOutputFiles, setLogFile, store, type GivenFile } from "../store";

export async function addOutputs(chosen: File[]): Promise<void> {
  checkCount(chosen);
  const read = (file: File) =>
    readFile(file).catch((error: unknown) => ({
      name: file.name,
      bytes: new Uint8Array(),
      failure: messageOf(error),
    }));
  addOutputFiles(await Promise.all(chosen.map(read)));
}

export async function chooseLog([file]: File[]): Promise<void> {
  if (file) setLogFile(await readFile(file));
}

/** One file that is dropped while a dice log is lacking is that log. */
export function addFilesToCheck(files: File[]): Promise<void> {
  const lacksLog = store.tabs.check === "A dice log" && !store.logFile && !store.pastedLog.trim();
  return lacksLog && files.length === 1 ? chooseLog(files) : addOutputs(files);
}

export function asFile(name: string, text: string): GivenFile[] {
  return text.trim() ? [{ name, bytes: new TextEncoder().encode(text), number: 0 }] : [];
}
