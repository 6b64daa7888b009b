// The edits that forms make to the rules.
import { batch } from "@preact/signals";

import type { Revision } from "../../generated/types";
import { revised } from "../engine/ask";
import { keysOf, opened, type Keys } from "./board";
import { tell } from "./notices";
import { inOrder, rulesText, setText } from "./workspace";

/**
 * Makes edits as one step, and ends once the forms show them. `plan` gets the keys as they are
 * when its turn comes, which quick typing can put ahead of those on screen.
 */
export function reviseBy(plan: (keys: Keys) => Revision[]): Promise<void> {
  const edit = async (): Promise<void> => {
    const before = rulesText.value ?? "";
    const now = (await keysOf(before)) ?? { keys: {}, squares: [] };
    const { text, notes } = await revised(before, plan(now));
    const keys = await keysOf(text);
    // Typing in the text, or another tab, may have changed the rules meanwhile.
    if (rulesText.value !== before) return edit();
    batch(() => {
      setText(text);
      opened.value = keys;
    });
    notes.forEach(tell);
  };
  return inOrder(edit);
}

export function revise(...revisions: Revision[]): Promise<void> {
  return reviseBy(() => revisions);
}
