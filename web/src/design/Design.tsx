// The board as its own editor.
import { signal } from "@preact/signals";
import type { JSX } from "preact";

import { Board, Scale } from "../components/Board";
import { Checkbox, Tabs } from "../components/controls";
import { Faults } from "../components/JobStatus";
import { counted } from "../format";
import { BLANKS, presets } from "../keep/starts";
import { faults, headlines, isSolving, layout, opened, trouble } from "../state/board";
import { area } from "../state/navigation";
import { setting } from "../state/storage";
import { canUndo, undo, visit } from "../state/workspace";
import { CardsForm, DiceForm, EndingForm, GameForm, GroupsForm, MoneyForm } from "./forms";
import { RulesText } from "./RulesText";
import { moveSquare, selectedSquare, SquareForm } from "./SquareForm";

const FORMS = {
  Square: SquareForm,
  Game: GameForm,
  Dice: DiceForm,
  Cards: CardsForm,
  Groups: GroupsForm,
  Money: MoneyForm,
  Ending: EndingForm,
};

type Part = keyof typeof FORMS;

const part = signal<Part>("Square");
export const showsText = setting("shows-text", false);

export function Design(): JSX.Element {
  return (
    <>
      <nav class="starts" aria-label="Games to start from">
        <small>Start from</small>
        {[...BLANKS, ...presets.value].map(({ title, about, open }) => (
          <button key={title} class="small" title={about} onClick={open}>
            {title}
          </button>
        ))}
      </nav>
      <Editor />
    </>
  );
}

function Editor(): JSX.Element {
  const PartForm = FORMS[part.value];
  const select = (square: number) => {
    selectedSquare.value = square;
    part.value = "Square";
  };
  const hasText = showsText.value || (opened.value === null && faults.value.all.length > 0);
  return (
    <div class={hasText ? "design with-text" : "design"}>
      <section class="board-side" aria-label="The board">
        {layout.value && (
          <Board
            layout={layout.value}
            selected={selectedSquare.value}
            onSelect={select}
            onMove={moveSquare}
          >
            <h2 class="title">{layout.value.name}</h2>
            <Headlines />
            <Scale layout={layout.value} />
          </Board>
        )}
        {isSolving.value && <p class="banner">Working out the odds of this board…</p>}
      </section>
      <section class="panel form-side" aria-label="The rules as forms">
        <Tabs
          label="Parts of the rules"
          names={Object.keys(FORMS) as Part[]}
          current={part.value}
          onChange={(name) => (part.value = name)}
        />
        <Problems />
        {opened.value ? (
          <PartForm key={visit.value} {...opened.value} />
        ) : (
          <p class="faint">The forms come back once the text can be read.</p>
        )}
        <div class="panel-foot">
          <Checkbox
            label="Show the rules as text"
            checked={hasText}
            onChange={(checked) => (showsText.value = checked)}
          />
          <button class="primary" onClick={() => (area.value = "Answers")}>
            Is it a good game?
          </button>
        </div>
      </section>
      <div class="phone-headlines">
        <Headlines />
      </div>
      {hasText && (
        <section
          class="panel text-side"
          aria-label="The rules as text"
          onFocusIn={() => (showsText.value = true)}
        >
          <RulesText />
        </section>
      )}
    </div>
  );
}

function Headlines(): JSX.Element {
  return (
    <div class="headlines">
      {headlines.value.map((text, at) => (
        <p key={at}>{text}</p>
      ))}
    </div>
  );
}

function Problems(): JSX.Element | null {
  const errors = faults.value.all.filter((fault) => !fault.is_warning);
  if (errors.length > 0 || trouble.value) {
    return (
      <div class="banner failure" role="alert">
        {trouble.value ? (
          <p>{trouble.value}</p>
        ) : (
          <Faults faults={errors} text={faults.value.text} />
        )}
        <p>
          {layout.value && "The board shows the last rules that worked. "}
          {canUndo.value && <button onClick={undo}>Undo the change</button>}
        </p>
      </div>
    );
  }
  return faults.value.all.length === 0 ? null : (
    <details class="banner">
      <summary>{counted(faults.value.all.length, "thing")} to check</summary>
      <Faults faults={faults.value.all} text={faults.value.text} />
    </details>
  );
}
