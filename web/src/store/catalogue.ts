// What the engine has built in: the schema of the rules file, and the presets.
import { signal } from "@preact/signals";

import type { Preset } from "../../generated/types";
import { linked, type Schema } from "../design/schema";
import { ask } from "../engine/ask";

export const schema = signal<Schema>({});
export const presets = signal<Preset[]>([]);

export async function loadCatalogue(): Promise<void> {
  const [keys, games] = await Promise.all([
    ask({ request: "schema", forms: ["table"] }),
    ask<Preset[]>({ request: "presets" }),
  ]);
  schema.value = linked(JSON.parse(keys.text) as Schema);
  presets.value = games.data;
}
