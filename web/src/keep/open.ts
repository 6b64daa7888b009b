// Opens rules, links and files. What was open before stays stored.
import type { Document, Revised } from "../../generated/types";
import { ask } from "../engine/ask";
import type { NamedFile } from "../engine/messages";
import { isTable } from "../json";
import { openPosition } from "../play/position";
import {
  addPictures,
  closeDialog,
  goTo,
  inOrder,
  openDesign,
  selectSquare,
  setSheet,
  showTab,
  store,
  tell,
  tellFailure,
  turnTo,
  type Source,
} from "../store";
import { takeLinkedRules } from "./link";
import { PICTURE_ENDINGS, unzipped } from "./pictures";

const MAX_MEGABYTES = 16;
const LARGER_MEGABYTES = [
  [PICTURE_ENDINGS, 32],
  [/\.(ttf|ttc|otf)$/i, 64],
  [/\.zip$/i, 512],
] as const;
const MAX_FILES = 500;
const SHEET_ENDINGS = /\.(csv|tsv|txt|xlsx|ods|json)$/i;

export function fromFile(name: string): Source {
  return { fileName: name.replace(/\.[^.]*$/, "") };
}

/** What is being typed goes into the game that it was meant for first. */
function afterTyping(turn: () => void): Promise<void> {
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  closeDialog();
  return inOrder(turn);
}

export function openRules(text: string, source: Source = {}): Promise<void> {
  return afterTyping(() => {
    selectSquare(0);
    openDesign(text, source);
  });
}

export function openStored(id: string): Promise<void> {
  return afterTyping(() => store.otherDesigns.filter((it) => it.id === id).forEach(turnTo));
}

export async function openLink(): Promise<void> {
  const text = await takeLinkedRules();
  if (text === null) return;
  await openRules(text);
  goTo("Design");
}

/** `usual` are the rules for a browser that holds none. */
export async function openAtStart(usual: string): Promise<void> {
  await openLink().catch(tellFailure);
  if (store.rulesText !== null) return;
  const [latest] = store.otherDesigns;
  await (latest ? openStored(latest.id) : openRules(usual, { isCopy: true }));
}

export function checkCount(files: File[]): void {
  if (files.length > MAX_FILES) throw new Error(`The limit is ${MAX_FILES} files at once.`);
}

export async function readFile(file: File): Promise<NamedFile> {
  const most = LARGER_MEGABYTES.find(([endings]) => endings.test(file.name))?.[1] ?? MAX_MEGABYTES;
  if (file.size > most * 2 ** 20) throw new Error(`${file.name} is over the limit of ${most} MB.`);
  const content = await file.arrayBuffer().catch((cause: unknown) => {
    throw new Error(`${file.name} cannot be read. If it is a folder, take the files in it.`, {
      cause,
    });
  });
  return { name: file.name, bytes: new Uint8Array(content) };
}

type TomlFile = Document & { fileName: string; text: string };

async function readToml(file: NamedFile): Promise<TomlFile> {
  const request = { read_text: { path: file.name } };
  const { text } = await ask({ request, forms: ["table"], files: [file] });
  return {
    ...(await ask<Document>({ request: { open: { text } } })).data,
    fileName: file.name,
    text,
  };
}

export async function openFiles(chosen: File[]): Promise<void> {
  checkCount(chosen);
  const read = await Promise.all(chosen.map(readFile));
  const all = read.flatMap((file) => (/\.zip$/i.test(file.name) ? unzipped(file) : [file]));
  const pictures = all.filter(({ name }) => PICTURE_ENDINGS.test(name));
  const others = all.filter((file) => !pictures.includes(file));
  const hasRules = others.length > 0 && (await openGame(others));
  // Beside a spreadsheet or a position, they may not be meant for the game that is still open.
  if (hasRules || others.length === 0) await inOrder(() => addPictures(pictures));
  else if (pictures.length > 0) tell("Drop the pictures again once their game is open.");
  if (others.length > 0 || pictures.length === 0) return;
  closeDialog();
  tell(
    "The game now has these pictures wherever its rules name them. To put one on the board, a square or a card, choose it there under Design.",
  );
}

/** Says whether rules were among the files. */
async function openGame(files: NamedFile[]): Promise<boolean> {
  const tomls = await Promise.all(files.filter(({ name }) => /\.toml$/i.test(name)).map(readToml));
  const [first] = files;
  if (tomls.length === 0 && first) {
    if (!SHEET_ENDINGS.test(first.name)) {
      throw new Error(
        `${first.name} cannot be opened here. Rules and positions end in .toml, a board's spreadsheet in .csv, .xlsx or .ods, and a picture in .png or .jpg.`,
      );
    }
    closeDialog();
    setSheet(first);
    return false;
  }
  const isPosition = ({ keys }: Document) => isTable(keys) && Array.isArray(keys.players);
  const isExtended = (name: string) =>
    tomls.some((it) => it.extends?.split(/[/\\]/).at(-1) === name);
  const mains = tomls.filter((file) => !isPosition(file) && !isExtended(file.fileName));
  if (mains.length > 1) {
    throw new Error(
      "These files are different games. Open one at a time, with those that it extends.",
    );
  }
  const [rules] = mains.length > 0 ? mains : tomls.filter((file) => !isPosition(file));
  if (rules) await openWithBases(rules, files);
  const position = tomls.find(isPosition);
  if (position) {
    await openPosition(position.text);
    closeDialog();
    showTab("play", "Who wins from here?");
  }
  goTo(position ? "Play" : "Design");
  return rules !== undefined;
}

/** The studio keeps one text, so the files that it extends are written into it. */
async function openWithBases(rules: TomlFile, files: NamedFile[]): Promise<void> {
  const source = fromFile(rules.fileName);
  if (rules.extends === null || rules.keys !== null) return openRules(rules.text, source);
  const request = { revise: { text: rules.text } };
  const { data } = await ask<Revised>({ request, files }).catch((cause: unknown) => {
    const advice = `This file extends ${rules.extends ?? ""}, so choose both files together.`;
    throw files.length === 1 && /\.toml$/.test(rules.extends ?? "") ? new Error(advice) : cause;
  });
  await openRules(data.text, source);
  data.notes.forEach(tell);
}
