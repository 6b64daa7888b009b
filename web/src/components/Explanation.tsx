// An answer in the engine's own sentences and tables.
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";

import type { Answer } from "../engine/ask";
import { downloadCsv } from "../keep/download";

/** The engine builds its HTML so that users' names in it are always text. */
function blocksOf(answer: Answer): Element[] {
  const template = document.createElement("template");
  template.innerHTML = answer.forms.html ?? "";
  return [...(template.content.firstElementChild?.children ?? [])];
}

interface Props {
  answer: Answer<{ name?: string } | object>;
  /** What a file with its table is called. */
  subject: string;
  /** Whether all is shown at once, as where there is no chart. */
  isOpen?: boolean;
  /** The paragraphs after the first that stand above the charts. */
  more?: number;
  children?: ComponentChildren;
}

export function Explanation({ answer, subject, isOpen, more = 0, children }: Props): JSX.Element {
  const title = "name" in answer.data ? answer.data.name : undefined;
  const [above, below] = useMemo(() => {
    const blocks = blocksOf(answer).slice(1);
    for (const table of blocks.filter((block) => block.matches(".rows"))) {
      // A wide table scrolls, which has to work by keyboard too.
      table.setAttribute("tabindex", "0");
      table
        .querySelectorAll("th:empty")
        .forEach((cell) => cell.replaceWith(document.createElement("td")));
    }
    const html = (part: Element[]) => ({ __html: part.map((block) => block.outerHTML).join("") });
    return [html(blocks.slice(0, more)), html(blocks.slice(more))];
  }, [answer, more]);
  const { csv } = answer.forms;
  return (
    <div class="explanation">
      <p class="lead">{answer.lead}</p>
      {more > 0 && <div class="engine-text" dangerouslySetInnerHTML={above} />}
      {children}
      <details open={isOpen}>
        <summary>The figures, and what they assume</summary>
        <div class="engine-text" dangerouslySetInnerHTML={below} />
        {csv && (
          <button onClick={() => downloadCsv(`${title ?? ""} ${subject}`, csv)}>
            Save the table (.csv)
          </button>
        )}
      </details>
    </div>
  );
}
