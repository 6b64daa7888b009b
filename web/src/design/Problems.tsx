// The faults of the rules, in the words of the forms and with the way to their fields.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Fault, PathStep } from "../../generated/types";
import { Faults, MAX_FAULTS } from "../components/JobStatus";
import { ask, RULES_NAME } from "../engine/ask";
import { counted, sentence, squareLabel } from "../format";
import { listOf, tableOf, textOf } from "../json";
import { selectSquare, showTab, store, undo } from "../store";
import { tabOfKey } from "./forms";
import { formsWord } from "./schema";

/** The path of the key at each fault, once the engine has found it. */
function usePaths(faults: Fault[], text: string): PathStep[][] {
  const [found, setFound] = useState<{ subject: string; paths: PathStep[][] }>();
  const places = faults.map(({ line, column }): [number, number] => [line, column]);
  const subject = JSON.stringify([text, places]);
  useEffect(() => {
    ask<PathStep[][]>({ request: { locate: { text, places } } }).then(
      ({ data }) => setFound({ subject, paths: data }),
      // The fault is then shown without its place.
      () => null,
    );
  }, [subject]);
  return found?.subject === subject ? found.paths : [];
}

/** A message of the engine's with the forms' labels for its keys. */
function inFormsWords(text: string, path: PathStep[]): string {
  const parent = path[0] === "counters" ? "counter" : String(path.at(-2) ?? "");
  const labelled = text.replace(
    /`([\w.]+)(?: = "?([^`"]*)"?)?`/g,
    (_, key: string, value?: string) => {
      const label = `“${formsWord(key, parent)}”`;
      if (value === undefined || value === "true") return label;
      return value === "false" ? `${label} off` : `${label} as “${formsWord(value, "")}”`;
    },
  );
  return sentence(
    labelled.replace(/ under \[(\w+)\]/g, (_, key: string) => ` under ${tabOfKey(key)}`),
  );
}

function placeOf([top, item, , card]: PathStep[]): { name: string; show: () => void } | null {
  if (typeof top !== "string") return null;
  const tab = tabOfKey(top);
  const square = top === "squares" ? store.opened?.squares[Number(item)] : undefined;
  const show = () => {
    if (square !== undefined) selectSquare(square);
    showTab("design", tab);
  };
  if (square !== undefined) {
    const { name } = tableOf(listOf(store.opened?.keys.squares)[Number(item)]);
    return { name: squareLabel(square, textOf(name)), show };
  }
  const isNamed = ["decks", "groups", "counters", "characters"].includes(top) && item !== undefined;
  const within = isNamed ? `, ${item}${typeof card === "number" ? `, card ${card + 1}` : ""}` : "";
  return { name: tab + within, show };
}

function FaultsInForms({ faults }: { faults: Fault[] }): JSX.Element {
  const shown = faults.slice(0, MAX_FAULTS);
  const paths = usePaths(shown, store.faults.text);
  const item = ({ message, help, source }: Fault, at: number) => {
    const path = (source === RULES_NAME && paths[at]) || [];
    const place = placeOf(path);
    // An example of the file's own syntax is no help in a form.
    const advice = help.replace(/[,:]? as in `.*/, "");
    return (
      <li key={at}>
        <b>{inFormsWords(message, path)}</b>{" "}
        {advice && !/`[^`]*[{[]|^write/.test(advice) && inFormsWords(advice, path)}{" "}
        {place && (
          <button class="small" onClick={place.show}>
            Go to {place.name}
          </button>
        )}
      </li>
    );
  };
  return (
    <ul class="faults">
      {shown.map(item)}
      {faults.length > MAX_FAULTS && <li>There are {faults.length - MAX_FAULTS} more.</li>}
    </ul>
  );
}

/** Where the text is on screen, faults speak of its keys and lines. */
export function Problems({ hasText }: { hasText: boolean }): JSX.Element | null {
  const { all, text } = store.faults;
  const list = (faults: Fault[]) =>
    hasText ? <Faults faults={faults} text={text} /> : <FaultsInForms faults={faults} />;
  const errors = all.filter((fault) => !fault.is_warning);
  if (errors.length > 0 || store.trouble) {
    return (
      <div class="banner failure" role="alert">
        {store.trouble ? <p>{store.trouble}</p> : list(errors)}
        <p>
          {store.layout && "The board shows the last rules that worked. "}
          {store.canUndo && <button onClick={undo}>Undo the change</button>}
        </p>
      </div>
    );
  }
  return all.length === 0 ? null : (
    <details class="banner" open={store.tabs.design === "In words"}>
      <summary>{counted(all.length, "thing")} to check</summary>
      {list(all)}
    </details>
  );
}
