// The spreadsheet that is being imported, with the user's corrections. Both outlive a reload.
import { batch, computed } from "@preact/signals";

import { fromBase64, toBase64 } from "../bytes";
import type { NamedFile } from "../engine/messages";
import { inThisTab } from "./storage";

interface Corrections {
  roles: Record<string, string>;
  kinds: Record<string, string>;
  sheetName: string;
  keepsRules: boolean;
}

const NONE: Corrections = { roles: {}, kinds: {}, sheetName: "", keepsRules: false };

type Packed = { name: string; base64: string };

const packed = inThisTab<Packed | null>("sheet", null, { name: "", base64: "" });

export const corrections = inThisTab("sheet-corrections", NONE);
export const sheet = computed<NamedFile | null>(
  () => packed.value && { name: packed.value.name, bytes: fromBase64(packed.value.base64) },
);

export function correct(part: Partial<Corrections>): void {
  corrections.value = { ...corrections.value, ...part };
}

export function setSheet(file: NamedFile | null): void {
  batch(() => {
    packed.value = file && { name: file.name, base64: toBase64(file.bytes) };
    corrections.value = NONE;
  });
}
