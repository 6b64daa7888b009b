// Advice, in a game or in a position.
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";

import type { Advise, AdvisedOption, SessionView } from "../../generated/types";
import { WinRates } from "../answers/figures";
import { Explanation } from "../components/Explanation";
import { JobStatus } from "../components/JobStatus";
import { askAll, SHOWN, type Options } from "../engine/ask";
import { freshSeed } from "../engine/seed";
import { percent } from "../format";
import { jobs, makeMove, store, type AdviceJob } from "../store";

/** Advice that nobody has asked for must be quick, so it gets fewer games for each option.
 * Without deeds the bots look ahead at every move, which makes their games far slower. */
const UNASKED_GAMES = { withDeeds: 600, without: 200 };
/** What a player may always do between two turns, and which raises no question by itself. */
const ROUTINE = ["done", "sell", "sell_all", "mortgage"];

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

/** Drops the advice on the last decision, and starts on this one if it is a real choice. */
export function useUnaskedAdvice(view: SessionView): void {
  const job = jobs.gameAdvice;
  useLayoutEffect(() => {
    if (job.subject === view.saved_table) return;
    job.clear();
    const isChoice =
      view.decision?.question === "manage"
        ? view.actions.some(({ action }) => !ROUTINE.includes(action.action))
        : view.actions.length > 1;
    const games = UNASKED_GAMES[view.table.deeds.length > 0 ? "withDeeds" : "without"];
    if (store.showsAdvice && isChoice) adviseInGame(job, view, { games });
    return () => job.cancel();
  }, [view.saved_table, store.showsAdvice]);
}

function follow({ actions }: AdvisedOption): void {
  void makeMove({ follow: actions.length > 0 ? actions : [{ action: "done" }] });
}

/** The best option with its reasons, to follow with one press. The others are folded away. */
export function AdviceToFollow({ job, view }: { job: AdviceJob; view: SessionView }): JSX.Element {
  const advice = job.isRunning ? undefined : job.result?.data;
  const declined = view.declined.map((trade) => JSON.stringify({ action: "offer", ...trade }));
  const isOpen = ({ actions }: AdvisedOption) =>
    actions.every((action) => !declined.includes(JSON.stringify(action)));
  const [best, second] = advice?.options.filter(isOpen) ?? [];
  if (!advice || !best) return <JobStatus job={job} />;
  // Only the first option's lead has been measured.
  const isFirst = best === advice.options[0];
  const next = isFirst && second;
  return (
    <div class="advice stack">
      <p>
        <b>Advice: {best.text}.</b> You then win {percent(best.win_rate, 0)} of games
        {next &&
          (advice.settled
            ? `, and otherwise at most ${percent(next.win_rate, 0)}`
            : ", but it is too close to call")}
        . {isFirst && advice.settled && best.reasons[0]}
      </p>
      <div class="row">
        <button data-once onClick={() => follow(best)}>
          Follow the advice
        </button>
      </div>
      <details>
        <summary>All options, and why</summary>
        <AdviceShown job={job} />
      </details>
    </div>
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
