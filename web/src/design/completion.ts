// Completes the keys and words of a rules file, from the engine's schema.
import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";

import { listOf, tableOf, textOf } from "../json";
import { store } from "../store";
import { deckNames, groupNames } from "./fields";
import { schemaAt, shapesOf } from "./schema";

const TOKEN = /#.*|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|[\w-]+|[[\]{}=,\n]/g;

type Path = (string | number)[];

/** Where the end of some text is: within which table, and after which `key =` if any. */
function placeAtEnd(text: string): { table: Path; key: string[]; isValue: boolean } {
  const open: { path: Path; isList: boolean }[] = [];
  let heading: Path = [];
  let key: string[] = [];
  let isValue = false;
  let headingDepth = 0;
  const table = () => open.at(-1)?.path ?? heading;
  for (const [token] of text.matchAll(TOKEN)) {
    const isInList = open.at(-1)?.isList ?? false;
    if (token === "[" && open.length === 0 && !isValue) {
      heading = [];
      headingDepth += 1;
    } else if (token === "]" && headingDepth > 0) {
      heading = headingDepth === 2 ? [...key, 0] : key;
      headingDepth = 0;
    } else if (token === "[" || token === "{") {
      open.push({ path: [...table(), ...(isInList ? [0] : key)], isList: token === "[" });
      key = [];
      isValue = token === "[";
    } else if (token === "]" || token === "}") {
      open.pop();
      isValue = true;
    } else if (token === "," || (token === "\n" && open.length === 0)) {
      key = [];
      isValue = isInList;
      headingDepth = 0;
    } else if (token === "=") {
      isValue = true;
    } else if (!isValue && token !== "\n" && !token.startsWith("#")) {
      key.push(token.replace(/^["']|["']$/g, ""));
    }
  }
  return { table: table(), key, isValue };
}

function namesFor(key: string | undefined): string[] {
  if (key === "draw" || key === "or_draw" || key === "move_with") return deckNames();
  if (key === "group" || key === "advance_to_next") return groupNames();
  if (key !== "jump_to" && key !== "advance_to" && key !== "square") return [];
  const names = listOf(store.opened?.keys.squares).map((square) => textOf(tableOf(square).name));
  return [...new Set(names)].filter(Boolean);
}

export function complete(context: CompletionContext): CompletionResult | null {
  const word = context.matchBefore(/(?<==\s*)"[^"]*|[\w-]*/);
  if (!word || (word.from === word.to && !context.explicit)) return null;
  const before = context.state.sliceDoc(0, word.from);
  const last = [...before.slice(before.lastIndexOf("\n") + 1).matchAll(TOKEN)].at(-1)?.[0] ?? "";
  if (last.startsWith("#") || /^"[^"]*$/.test(last)) return null;
  const { table, key, isValue } = placeAtEnd(before);
  const node = schemaAt(store.schema, ...table, ...key);
  if (!isValue) {
    const keys = Object.entries(node.properties ?? {});
    return {
      from: word.from,
      options: keys.map(([label, it]) => ({ label, info: it.description })),
    };
  }
  const words = [...shapesOf(node).flatMap((shape) => shape.enum ?? []), ...namesFor(key.at(-1))];
  const labels =
    node.type === "boolean" ? ["true", "false"] : words.map((it) => JSON.stringify(it));
  const hasClosingQuote = context.state.sliceDoc(word.to, word.to + 1) === '"';
  const option = (label: string) => ({
    label,
    apply: hasClosingQuote ? label.slice(0, -1) : label,
  });
  return { from: word.from, options: labels.map(option) };
}
