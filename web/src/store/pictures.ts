// The pictures of the games. They are too large for the storage that holds the rules, so a game
// only lists them there, and each lies under an id of its own in the browser's database.
import { signal } from "@preact/signals";
import { createStore, del, get, keys, set } from "idb-keyval";

import type { NamedFile } from "../engine/messages";
import { game, otherGames } from "./game";
import { tellFailure } from "./notices";
import { versions } from "./versions";
import { design, designs, type Pictures } from "./workspace";

/** A picture that no game lists may be one that another tab has only just added. */
const MS_SPARED = 24 * 3600_000;

const database = () => createStore("brownopoly-studio-2", "pictures");
let opened: ReturnType<typeof database> | undefined;
const shelf = () => (opened ??= database());

const known = new Map<string, Promise<Uint8Array<ArrayBuffer> | undefined>>();
const addresses = signal<Record<string, string>>({});

function bytesOf(id: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
  const read = async () => get<Uint8Array<ArrayBuffer>>(id, shelf());
  const bytes = known.get(id) ?? read().catch(() => undefined);
  known.set(id, bytes);
  return bytes;
}

/** A browser gives files without their folders, so a path is also found by its last part. */
function idOf(path: string, pictures = design.value?.pictures): string | undefined {
  const all = new Map(Object.entries(pictures ?? {}));
  return all.get(path) ?? all.get(path.split(/[/\\]/).at(-1) ?? "");
}

export function hasPicture(path: string): boolean {
  return idOf(path) !== undefined;
}

const asked = new Set<string>();

/** The address that shows one of these pictures, or of the open game's, once it has been read. */
export function pictureAddress(path: string | undefined, pictures?: Pictures): string | undefined {
  const id = path && idOf(path, pictures);
  if (id && !asked.has(id)) {
    asked.add(id);
    void bytesOf(id).then((bytes) => {
      if (bytes)
        addresses.value = { ...addresses.value, [id]: URL.createObjectURL(new Blob([bytes])) };
    });
  }
  return id ? addresses.value[id] : undefined;
}

/** Those of these paths that the open game has. */
export async function pictureFiles(paths: string[]): Promise<NamedFile[]> {
  const file = async (name: string) => {
    const id = idOf(name);
    const bytes = id === undefined ? undefined : await bytesOf(id);
    return bytes ? [{ name: name.replaceAll("\\", "/"), bytes }] : [];
  };
  return (await Promise.all([...new Set(paths)].map(file))).flat();
}

/** Gives the open game these pictures, in place of any of the same names. */
export async function addPictures(files: NamedFile[]): Promise<void> {
  const added = files.map((file) => ({
    ...file,
    id: `${Date.now()}-${crypto.getRandomValues(new Uint32Array(2)).join("")}`,
  }));
  for (const { id, bytes } of added) known.set(id, Promise.resolve(bytes));
  const now = design.value;
  if (!now || added.length === 0) return;
  const pictures = {
    ...now.pictures,
    ...Object.fromEntries(added.map(({ name, id }) => [name, id])),
  };
  designs.change({ ...now, pictures });
  try {
    for (const { id, bytes } of added) await set(id, bytes, shelf());
  } catch {
    tellFailure(
      "This browser cannot store pictures, so they will be gone after a reload. Save the game with its pictures.",
    );
  }
}

/** Frees the room of pictures that no game and no version has any more. */
export async function forgetUnusedPictures(): Promise<void> {
  const holders: { pictures?: Pictures }[] = [
    design.value ?? {},
    ...designs.others.value.map(({ value }) => value),
    ...versions.value,
    game.value ?? {},
    ...otherGames.value.map(({ value }) => value),
  ];
  const used = new Set(holders.flatMap(({ pictures }) => Object.values(pictures ?? {})));
  for (const id of await keys<string>(shelf())) {
    if (!used.has(id) && parseInt(id) < Date.now() - MS_SPARED) await del(id, shelf());
  }
}
