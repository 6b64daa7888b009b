// The board as its own editor.
import type { JSX } from "preact";

import { Board, Scale } from "../components/Board";
import { Checkbox, Tabs } from "../components/controls";
import { goToStep } from "../gallery/Guide";
import { selectSquare, showTab, showText, store, type Tab } from "../store";
import { CharactersForm, CountersForm, InWords } from "./counters";
import { FirstSteps } from "./FirstSteps";
import {
  CardsForm,
  DiceForm,
  EndingForm,
  GameForm,
  GroupsForm,
  MoneyForm,
  TokensForm,
} from "./forms";
import { Problems } from "./Problems";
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
            inSight={store.selectedSquare}
            onSelect={select}
            onMove={moveSquare}
          >
            <h2 class="title">{store.layout.name}</h2>
            <Headlines />
            {store.isSolving && <small>Working out the odds of this board…</small>}
            <Scale layout={store.layout} />
          </Board>
        )}
      </section>
      <section class="panel form-side" aria-label="The rules as forms">
        <Tabs
          label="Parts of the rules"
          names={Object.keys(FORMS) as Tab["design"][]}
          current={store.tabs.design}
          onChange={(name) => showTab("design", name)}
        />
        <Problems hasText={hasText} />
        {store.opened && <FirstSteps {...store.opened} />}
        {store.opened ? (
          <PartForm key={store.visit} {...store.opened} />
        ) : (
          <p class="faint">The forms come back once the text can be read.</p>
        )}
        <div class="panel-foot">
          <Checkbox label="Show the rules as text" checked={hasText} onChange={showText} />
          <button class="primary" onClick={() => goToStep("balance")}>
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
