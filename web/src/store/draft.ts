// What is being typed into a field, which has to outlive a reload.
import { area, selectedSquare, tabs } from "./navigation";
import { inThisTab } from "./storage";
import { designs } from "./workspace";

interface Draft {
  place: string;
  text: string;
}

const draft = inThisTab<Draft | null>("draft", null, { place: "", text: "" });
let fromBeforeReload = draft.value;

/** What tells a field from every other, also in a page that has been drawn anew. */
function placeOf(input: HTMLInputElement): string {
  const label = (it: HTMLInputElement) => it.labels?.[0]?.textContent;
  const alike = [...document.querySelectorAll("input")].filter((it) => label(it) === label(input));
  const screen = [designs.open.value?.id, area.value, tabs.value, selectedSquare.value];
  return JSON.stringify([screen, label(input), alike.indexOf(input)]);
}

export function noteDraft(input: HTMLInputElement): void {
  draft.value = { place: placeOf(input), text: input.value };
}

/** For a text that has been taken or given up. Another field may have been typed in since. */
export function dropDraft(text: string): void {
  if (draft.value?.text === text) draft.value = null;
}

/** What was being typed into this field when the page was closed. It is given only once. */
export function takeDraft(input: HTMLInputElement): string | null {
  if (!fromBeforeReload || fromBeforeReload.place !== placeOf(input)) return null;
  const { text } = fromBeforeReload;
  fromBeforeReload = null;
  return text;
}
