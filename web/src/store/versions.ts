// The versions of rules that are kept in this browser.
import { computed } from "@preact/signals";

import { Shelf } from "./shelf";
import type { Pictures } from "./workspace";

export interface Version {
  name: string;
  text: string;
  pictures?: Pictures;
}

const shelf = new Shelf<Version>("version", { name: "", text: "" });

/** The latest first. */
export const versions = computed(() =>
  shelf.others.value.map(({ id, value }) => ({ id, ...value })),
);

/** Keeps rules to compare with or to go back to, unless the same are kept already. */
export function keepVersion(version: Version): void {
  const isSame = ({ text, pictures }: Version) =>
    text === version.text && JSON.stringify(pictures) === JSON.stringify(version.pictures);
  if (!versions.value.some(isSame)) shelf.add(version);
}

export function forgetVersion(id: string): void {
  shelf.remove(id);
}
