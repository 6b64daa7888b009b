// The rules that this browser holds beside the open ones: kept versions, and other games.
import { useEffect, useState } from "preact/hooks";

import type { Document } from "../../generated/types";
import { ask, RULES_NAME } from "../engine/ask";
import { dated } from "../format";
import { Shelf, type Piece } from "../state/shelf";
import { designs, type Design } from "../state/workspace";

export interface Version {
  name: string;
  text: string;
}

export const versions = new Shelf<Version>("version", { name: "", text: "" });

/** Keeps rules to compare with or to go back to, unless the same are kept already. */
export function keepVersion(version: Version): void {
  if (!versions.others.value.some(({ value }) => value.text === version.text))
    versions.add(version);
}

/** The name that a game's own text gives it, even if that has a fault, or else that of its file. */
export async function titleOf({ text, fileName }: Design): Promise<string> {
  // Rules must be saved even when the engine has stopped.
  const answer = await ask<Document>({ request: { open: { text } } }).catch(() => null);
  return answer?.data.name || fileName || RULES_NAME;
}

/** The games that are not open in this tab, the latest first, each with its name and time. */
export function useOtherGames(): (Piece<Design> & { name: string })[] {
  const others = designs.others.value;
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
