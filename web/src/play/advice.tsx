// Advice, in a game or in a position.
import type { JSX } from "preact";

import type { Advise, SessionView } from "../../generated/types";
import { WinRates } from "../answers/figures";
import { Explanation } from "../components/Explanation";
import { JobStatus } from "../components/JobStatus";
import { askAll, SHOWN, type Options } from "../engine/ask";
import { freshSeed } from "../engine/seed";
import type { AdviceJob } from "../store";

/** About the decision that is due, or about a question or a trade with a partner. */
export function adviseInGame(
  job: AdviceJob,
  view: SessionView,
  question: Options<Advise> = {},
  partner: number | null = null,
): void {
  const names = view.table.players.map(({ name }) => name);
  const request = {
    advise_on: { table: 0, names, partner, advise: { ...question, seed: freshSeed() } },
  };
  job.start(view.saved_table, (watch) =>
    askAll({ request, forms: SHOWN, table: view.saved_table }, watch),
  );
}

export function AdviceShown({ job, subject }: { job: AdviceJob; subject?: string }): JSX.Element {
  const answer = job.result;
  const options = answer?.data.options.map((option) => ({ ...option, name: option.text })) ?? [];
  const prices = [answer?.data.fair_cash, answer?.data.max_bid].filter(Boolean);
  const hasReasons = Boolean(options[0]?.reasons.length);
  const more = prices.length + Number(hasReasons) + (answer?.data.notes.length ?? 0);
  return (
    <>
      <JobStatus job={job} subject={subject} />
      {answer && (
        <Explanation answer={answer} subject="advice" more={more}>
          {options.length > 1 && (
            <WinRates title="How often you win after each option" chances={options} />
          )}
        </Explanation>
      )}
    </>
  );
}
