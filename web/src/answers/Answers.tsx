// Every question that the engine answers about the rules.
import type { JSX } from "preact";

import { Tabs } from "../components/controls";
import { showTab, store, type GoodRules, type Tab } from "../store";
import { Balance } from "./Balance";
import { CashAnswer, OddsAnswer, PaybackAnswer, RaceAnswer } from "./exact";
import { Compare, Tournament } from "./games";

const QUESTIONS = {
  Balance,
  Odds: OddsAnswer,
  Paybacks: PaybackAnswer,
  "Race length": RaceAnswer,
  Cash: CashAnswer,
  Tournament,
  Compare,
};

type Name = Tab["answers"];

export function Answers({ rules }: { rules: GoodRules }): JSX.Element {
  const applies = (name: Name) =>
    (name !== "Paybacks" || rules.hasDeeds) && (name !== "Race length" || rules.isRace);
  const names = (Object.keys(QUESTIONS) as Name[]).filter(applies);
  const current = applies(store.tabs.answers) ? store.tabs.answers : "Balance";
  const Question = QUESTIONS[current];
  return (
    <div class="page">
      <Tabs
        label="Questions"
        names={names}
        current={current}
        onChange={(name) => showTab("answers", name)}
      />
      <Question rules={rules} />
    </div>
  );
}
