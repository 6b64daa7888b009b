// The rules as text. It and the forms follow each other, and share one history.
import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { Transaction, type Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Fault } from "../../generated/types";
import { RULES_NAME } from "../engine/ask";
import { sentence } from "../format";
import { patchBetween } from "../patch";
import { store, typeText, watch } from "../store";
import { complete } from "./completion";

/** The engine counts characters, and the editor halves of the larger ones too. */
function offsetOf(text: Text, line: number, column: number): number {
  const { from, text: own } = text.line(Math.min(line, text.lines));
  return (
    from +
    Array.from(own)
      .slice(0, column - 1)
      .join("").length
  );
}

function diagnosticOf(text: Text, fault: Fault): Diagnostic {
  return {
    from: offsetOf(text, fault.line, fault.column),
    to: offsetOf(text, fault.end_line, fault.end_column),
    severity: fault.is_warning ? "warning" : "error",
    message: `${sentence(fault.message)} ${fault.help && sentence(fault.help)}`,
  };
}

/** Replaces only what differs, so that the view stays where it is, or goes to the change. */
function show(view: EditorView, text: string): void {
  const [old, next] = [view.state.doc.toString(), text.replace(/\r\n?/g, "\n")];
  if (old === next) return;
  const changes = patchBetween(old, next);
  view.dispatch({ changes, annotations: Transaction.remote.of(true) });
  view.scrollDOM.scrollTop = view.lineBlockAt(changes.from).top - view.scrollDOM.clientHeight / 3;
}

export function RulesText(): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: store.rulesText ?? "",
      extensions: [
        lineNumbers(),
        lintGutter(),
        keymap.of(defaultKeymap),
        StreamLanguage.define(toml),
        syntaxHighlighting(classHighlighter),
        autocompletion({ override: [complete], icons: false }),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": "The rules as text", tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          const isTyped = !transactions.some((it) => it.annotation(Transaction.remote));
          if (docChanged && isTyped) typeText(state.doc.toString());
        }),
      ],
    });
    const stops = [
      watch("rulesText", (text) => show(view, text ?? "")),
      watch("faults", ({ text, all }) => {
        if (text !== store.rulesText) return;
        const own = all.filter((fault) => fault.source === RULES_NAME);
        view.dispatch(
          setDiagnostics(
            view.state,
            own.map((it) => diagnosticOf(view.state.doc, it)),
          ),
        );
      }),
    ];
    return () => {
      stops.forEach((stop) => stop());
      view.destroy();
    };
  }, []);
  return <div class="rules-text" ref={parent} />;
}
