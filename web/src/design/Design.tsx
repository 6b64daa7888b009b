// The board as its own editor.
import type { JSX } from "preact";

import { Board, Scale } from "../components/Board";
import { Checkbox, Tabs } from "../components/controls";
import { Faults } from "../components/JobStatus";
import { counted } from "../format";
import { BLANKS, presetStarts } from "../keep/starts";
import { goTo, selectSquare, showTab, showText, store, undo, type Tab } from "../store";
import { CharactersForm, CountersForm, InWords } from "./counters";
import {
  CardsForm,
  DiceForm,
  EndingForm,
  GameForm,
  GroupsForm,
  MoneyForm,
  TokensForm,
} from "./forms";
import { RulesText } from "./RulesText";
import { moveSquare, SquareForm } from "./SquareForm";

const FORMS = {
  Square: SquareForm,
  Game: GameForm,
  Tokens: TokensForm,
  Dice: DiceForm,
  Cards: CardsForm,
  Groups: GroupsForm,
  Money: MoneyForm,
  Counters: CountersForm,
  Characters: CharactersForm,
  Ending: EndingForm,
  "In words": InWords,
};

export function Design(): JSX.Element {
  return (
    <>
      <nav class="starts" aria-label="Games to start from">
        <small>Start from</small>
        {[...BLANKS, ...presetStarts()].map(({ title, about, open }) => (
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
  const PartForm = FORMS[store.tabs.design];
  const select = (square: number) => {
    selectSquare(square);
    showTab("design", "Square");
  };
  const hasText = store.showsText || (store.opened === null && store.faults.all.length > 0);
  return (
    <div class={hasText ? "design with-text" : "design"}>
      <section class="board-side" aria-label="The board">
        {store.layout && (
          <Board
            layout={store.layout}
            selected={store.selectedSquare}
            onSelect={select}
            onMove={moveSquare}
          >
            <h2 class="title">{store.layout.name}</h2>
            <Headlines />
            <Scale layout={store.layout} />
          </Board>
        )}
        {store.isSolving && <p class="banner">Working out the odds of this board…</p>}
      </section>
      <section class="panel form-side" aria-label="The rules as forms">
        <Tabs
          label="Parts of the rules"
          names={Object.keys(FORMS) as Tab["design"][]}
          current={store.tabs.design}
          onChange={(name) => showTab("design", name)}
        />
        <Problems />
        {store.opened ? (
          <PartForm key={store.visit} {...store.opened} />
        ) : (
          <p class="faint">The forms come back once the text can be read.</p>
        )}
        <div class="panel-foot">
          <Checkbox label="Show the rules as text" checked={hasText} onChange={showText} />
          <button class="primary" onClick={() => goTo("Answers")}>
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
          onFocusIn={() => showText(true)}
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
      {store.headlines.map((text, at) => (
        <p key={at}>{text}</p>
      ))}
    </div>
  );
}

function Problems(): JSX.Element | null {
  const errors = store.faults.all.filter((fault) => !fault.is_warning);
  if (errors.length > 0 || store.trouble) {
    return (
      <div class="banner failure" role="alert">
        {store.trouble ? (
          <p>{store.trouble}</p>
        ) : (
          <Faults faults={errors} text={store.faults.text} />
        )}
        <p>
          {store.layout && "The board shows the last rules that worked. "}
          {store.canUndo && <button onClick={undo}>Undo the change</button>}
        </p>
      </div>
    );
  }
  return store.faults.all.length === 0 ? null : (
    <details class="banner">
      <summary>{counted(store.faults.all.length, "thing")} to check</summary>
      <Faults faults={store.faults.all} text={store.faults.text} />
    </details>
  );
}
