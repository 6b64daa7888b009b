// A game's pictures as files: those that its rules name, and an archive of both.
import { unzipSync, zipSync } from "fflate";

import type { NamedFile } from "../engine/messages";
import { listOf, tableOf, textOf } from "../json";
import { keysOf, pictureFiles } from "../store";

export const PICTURE_ENDINGS = /\.(png|jpe?g)$/i;
const MAX_UNPACKED_BYTES = 512 * 2 ** 20;

/** The files that rules name as their pictures, as far as the open game has them. */
export async function picturesOf(text: string): Promise<NamedFile[]> {
  const keys = (await keysOf(text))?.keys ?? {};
  const cards = Object.values(tableOf(keys.decks)).flatMap((deck) => listOf(tableOf(deck).cards));
  const holders = [keys, ...[...listOf(keys.squares), ...cards].map(tableOf)];
  return pictureFiles(holders.map(({ image }) => textOf(image)).filter(Boolean));
}

/** A file whose path leads out of the archive's folder goes by its name alone. */
export function zipped(files: NamedFile[]): Uint8Array<ArrayBuffer> {
  const within = (name: string) => (/^\/|:|\.\./.test(name) ? name.replace(/.*[/:]/, "") : name);
  const entries = files.map(({ name, bytes }) => [within(name), bytes] as const);
  return new Uint8Array(zipSync(Object.fromEntries(entries), { level: 0 }));
}

/** The rules and the pictures in an archive, by their paths from the folder of the rules. */
export function unzipped({ name, bytes }: NamedFile): NamedFile[] {
  let size = 0;
  const filter = (file: { name: string; originalSize: number }) => {
    const isWanted = /\.toml$/i.test(file.name) || PICTURE_ENDINGS.test(file.name);
    if (!isWanted || /(^|\/)\.[^/]/.test(file.name)) return false;
    if ((size += file.originalSize) > MAX_UNPACKED_BYTES)
      throw new RangeError("it unpacks to over 512 MB");
    return true;
  };
  try {
    const entries = Object.entries(unzipSync(bytes, { filter }));
    const rules = entries.find(([path]) => /\.toml$/i.test(path))?.[0];
    if (rules === undefined) throw new Error("it holds no rules file");
    const folder = rules.replace(/[^/]*$/, "");
    return entries.map(([path, content]) => ({
      name: path.startsWith(folder) ? path.slice(folder.length) : path,
      bytes: new Uint8Array(content),
    }));
  } catch (cause) {
    throw new Error(
      `${name} cannot be opened: ${cause instanceof Error ? cause.message : "it is damaged"}.`,
      { cause },
    );
  }
}
