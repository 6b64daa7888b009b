// The versions of rules that are kept in this browser.
import { computed } from "@preact/signals";

import { Shelf } from "./shelf";

export interface Version {
  name: string;
  text: string;
}

const shelf = new Shelf<Version>("version", { name: "", text: "" });

/** The latest first. */
export const versions = computed(() =>
  shelf.others.value.map(({ id, value }) => ({ id, ...value })),
);

/** Keeps rules to compare with or to go back to, unless the same are kept already. */
export function keepVersion(version: Version): void {
  if (!versions.value.some(({ text }) => text === version.text)) shelf.add(version);
}

export function forgetVersion(id: string): void {
  shelf.remove(id);
}
