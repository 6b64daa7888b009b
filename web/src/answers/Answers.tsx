// Every question that the engine answers about the rules.
import type { JSX } from "preact";

import { Tabs } from "../components/controls";
import { showTab, store, type GoodRules, type Tab } from "../store";
import { Balance } from "./Balance";
import { BestPlay, CashAnswer, OddsAnswer, PaybackAnswer, RaceAnswer } from "./exact";
import { Compare, Tournament } from "./games";

const QUESTIONS = {
  Balance,
  Odds: OddsAnswer,
  Paybacks: PaybackAnswer,
  "Race length": RaceAnswer,
  "Best play": BestPlay,
  Cash: CashAnswer,
  Tournament,
  Compare,
};

type Name = Tab["answers"];

export function Answers({ rules }: { rules: GoodRules }): JSX.Element {
  const conditions: Partial<Record<Name, boolean>> = {
    Paybacks: rules.hasDeeds,
    "Race length": rules.isRace && !rules.hasTeams,
    "Best play": rules.isRace && !rules.hasDeeds,
    Cash: !rules.hasTeams,
  };
  const applies = (name: Name) => conditions[name] ?? true;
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
