// A class at a glance: which mistakes were made, and by whom.
import type { JSX } from "preact";

import { sentence } from "../format";
import type { CheckedFile } from "../store";

interface Props {
  results: CheckedFile[];
  /** For a file in which no mistake is named. */
  verdictOf: (file: CheckedFile) => string;
}

export function Overview({ results, verdictOf }: Props): JSX.Element {
  const rows = new Map<string, string[]>();
  for (const file of results) {
    const mistakes = file.outcome instanceof Error ? [] : file.outcome.data.mistakes;
    const verdict = verdictOf(file);
    for (const { text } of mistakes.length > 0 ? mistakes : [{ text: verdict }]) {
      rows.set(text, [...(rows.get(text) ?? []), file.name]);
    }
  }
  return (
    <table class="overview">
      <caption class="unseen">The findings, with the commonest first</caption>
      <thead>
        <tr>
          <th class="left">Finding</th>
          <th>Files</th>
          <th class="left">Which</th>
        </tr>
      </thead>
      <tbody>
        {[...rows]
          .toSorted((a, b) => b[1].length - a[1].length)
          .map(([text, files]) => (
            <tr key={text}>
              <td class="left">{sentence(text)}</td>
              <td>{files.length}</td>
              <td class="left">{files.join(", ")}</td>
            </tr>
          ))}
      </tbody>
    </table>
  );
}
