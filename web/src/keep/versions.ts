// The names of the games that this browser holds.
import { useEffect, useState } from "preact/hooks";

import type { Document } from "../../generated/types";
import { ask, RULES_NAME } from "../engine/ask";
import { counted, dated } from "../format";
import { inOrder, store, type Design, type Piece } from "../store";

const MAX_QUOTED = 60;

/** The name that a game's own text gives it, even if that has a fault, or else that of its file. */
export async function titleOf({ text, fileName }: Design): Promise<string> {
  // Rules must be saved even when the engine has stopped.
  const answer = await ask<Document>({ request: { open: { text } } }).catch(() => null);
  return answer?.data.name || fileName || RULES_NAME;
}

/** The games that are not open in this tab, the latest first, each with its name and time. */
export function useOtherGames(): (Piece<Design> & { name: string })[] {
  const others = store.otherDesigns;
  const [titles, setTitles] = useState(new Map<string, string>());
  useEffect(() => {
    const titled = others.map(async ({ id, value }) => [id, await titleOf(value)] as const);
    void Promise.all(titled).then((all) => setTitles(new Map(all)));
  }, [others.map(({ id, changed }) => `${id} ${changed}`).join()]);
  return others.flatMap((piece) => {
    const title = titles.get(piece.id);
    return title === undefined ? [] : { ...piece, name: dated(title, piece.changed) };
  });
}

/** The first line in which a version differs from the rules that are open, to tell it from others. */
export function differenceOf(text: string): string {
  if (text === store.rulesText) return "the rules that are open";
  const now = new Set(store.rulesText?.split("\n"));
  const own = text.split("\n").filter((line) => !now.has(line) && !line.startsWith("#"));
  const more = own.length > 1 ? `, and ${counted(own.length - 1, "other line")}` : "";
  const first = own[0]?.trim().slice(0, MAX_QUOTED);
  return first
    ? `has ${first}${more}`
    : "differs only in its comments, or lacks some of the present rules";
}

/** The rules with their own name, once any edit that is under way has been made. */
export async function ownRules(): Promise<{ title: string; text: string }> {
  const now = await inOrder(() => store.design);
  if (!now) throw new Error("No game is open yet.");
  return { title: await titleOf(now), text: now.text };
}
