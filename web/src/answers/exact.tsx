// The answers that are solved, and so follow the rules by themselves.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import type { Per, Request } from "../../generated/types";
import { Bars, Columns } from "../components/charts";
import { NumberInput, Select } from "../components/controls";
import { Explanation } from "../components/Explanation";
import { JobStatus } from "../components/JobStatus";
import { askAlone, rulesFrom, SHOWN, type Answer, type Options } from "../engine/ask";
import { grouped, money, percent, squareLabel } from "../format";
import { fillIn, jobs, store, type GoodRules, type Job } from "../store";
import { colourOfGroup } from "./figures";

const MAX_BARS = 15;

interface Props {
  rules: GoodRules;
}

/** The answer to a request, asked again whenever that changes, and the state of that work. */
function useSolved<Data>(
  job: Job<Answer<Data>>,
  request: Options<Request>,
): { answer: Answer<Data> | null; status: JSX.Element } {
  const subject = JSON.stringify(request);
  useEffect(() => {
    if (job.subject !== subject)
      job.start(subject, (watch) => askAlone({ request, forms: SHOWN }, watch));
    return () => job.cancel();
  }, [subject]);
  const answer = job.isRunning || job.subject === subject ? job.result : null;
  return { answer, status: <JobStatus job={job} subject={answer ? subject : undefined} /> };
}

export function OddsAnswer({ rules }: Props): JSX.Element {
  const { answer, status } = useSolved(jobs.odds, {
    odds: { rules: rulesFrom(rules.text), per: store.forms.odds.per },
  });
  const squares = answer?.data.squares ?? [];
  const bars = squares
    .toSorted((a, b) => b.probability - a.probability)
    .slice(0, MAX_BARS)
    .map(({ index, name, probability }) => ({
      label: squareLabel(index, name),
      value: probability,
      text: percent(probability, 2),
      colour: store.layout?.cells.find((cell) => cell.square === index)?.band ?? undefined,
    }));
  return (
    <section class="panel">
      <h2>Which squares are hit most?</h2>
      <div class="row">
        <Select<Per>
          label="Count where"
          value={store.forms.odds.per}
          options={[
            ["roll", "each roll ends"],
            ["turn", "each turn ends"],
          ]}
          onChange={(per) => fillIn("odds", { per })}
        />
      </div>
      {status}
      {answer && (
        <Explanation answer={answer} subject="odds">
          <div class="charts">
            <Bars title="The likeliest squares" bars={bars} />
            <Columns
              title="Every square, in board order"
              xLabel="Square"
              x={grouped}
              y={percent}
              points={squares.map((it) => [it.index, it.probability])}
            />
          </div>
        </Explanation>
      )}
    </section>
  );
}

export function PaybackAnswer({ rules }: Props): JSX.Element {
  const { answer, status } = useSolved(jobs.value, { value: { rules: rulesFrom(rules.text) } });
  const bars = (answer?.data.build_next ?? []).slice(0, MAX_BARS).map((building) => ({
    label: `${building.group}, ${building.label.replaceAll("_", " ")}`,
    value: building.payback_rolls,
    text: grouped(building.payback_rolls),
    colour: colourOfGroup(building.group),
  }));
  return (
    <section class="panel">
      <h2>What pays back soonest?</h2>
      {status}
      {answer && (
        <Explanation answer={answer} subject="paybacks" isOpen={bars.length === 0}>
          {bars.length > 0 && (
            <Bars
              title="Opponents' rolls until the buildings have paid for themselves. Shorter is stronger"
              bars={bars}
            />
          )}
        </Explanation>
      )}
    </section>
  );
}

function SeatWins({ chances }: { chances: number[] }): JSX.Element | null {
  const bars = chances
    .slice(0, MAX_BARS)
    .map((value, at) => ({ label: `Seat ${at + 1}`, value, text: percent(value) }));
  return bars.length > 0 ? <Bars title="Who wins" bars={bars} /> : null;
}

export function BestPlay({ rules }: Props): JSX.Element {
  const { answer, status } = useSolved(jobs.solve, { solve: { rules: rulesFrom(rules.text) } });
  return (
    <section class="panel">
      <h2>Who wins with best play?</h2>
      <p class="faint">
        This works out every position, so it takes only small games. Fewer tokens or players make a
        game smaller.
      </p>
      {status}
      {answer && (
        <Explanation answer={answer} subject="best play">
          <SeatWins chances={answer.data.seat_wins} />
        </Explanation>
      )}
    </section>
  );
}

export function RaceAnswer({ rules }: Props): JSX.Element {
  const { answer, status } = useSolved(jobs.reach, { reach: { rules: rulesFrom(rules.text) } });
  const rolls = answer?.data.rolls;
  const shown = rolls?.distribution.slice(0, (rolls.quantiles.at(-1)?.within ?? Infinity) + 1);
  return (
    <section class="panel">
      <h2>How long does the race take?</h2>
      {status}
      {answer && (
        <Explanation answer={answer} subject="race">
          <div class="charts">
            {shown && (
              <Columns
                title="The chance that one token needs exactly so many rolls"
                xLabel="Rolls"
                x={grouped}
                y={percent}
                points={shown.map((chance, at) => [at, chance])}
              />
            )}
            <SeatWins chances={answer.data.seat_wins} />
          </div>
        </Explanation>
      )}
    </section>
  );
}

export function CashAnswer({ rules }: Props): JSX.Element {
  const { answer, status } = useSolved(jobs.cash, {
    cash: { rules: rulesFrom(rules.text), turns: store.forms.cash.turns },
  });
  const sign = store.layout?.currency ?? "";
  const [least, most] = [answer?.data.quantiles[0]?.cash, answer?.data.quantiles.at(-1)?.cash];
  const usual = answer?.data.distribution.filter(
    (it) => it.cash >= (least ?? -Infinity) && it.cash <= (most ?? Infinity),
  );
  return (
    <section class="panel">
      <h2>How much cash does the bank hand out?</h2>
      <div class="row">
        <NumberInput
          label="After so many turns"
          value={store.forms.cash.turns}
          isRequired
          onChange={(next) => fillIn("cash", { turns: next ?? 0 })}
        />
      </div>
      {status}
      {answer && usual && (
        <Explanation answer={answer} subject="cash">
          <Columns
            title="The chance of each amount, without the rarest"
            xLabel="Cash"
            x={(amount) => money(sign, amount)}
            y={percent}
            points={usual.map((it) => [it.cash, it.probability])}
          />
        </Explanation>
      )}
    </section>
  );
}
