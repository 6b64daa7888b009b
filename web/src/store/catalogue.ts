// What the engine has built in: the schema of the rules file.
import { signal } from "@preact/signals";

import { linked, type Schema } from "../design/schema";
import { ask } from "../engine/ask";

export const schema = signal<Schema>({});

export async function loadCatalogue(): Promise<void> {
  const { text } = await ask({ request: "schema", forms: ["table"] });
  schema.value = linked(JSON.parse(text) as Schema);
}
