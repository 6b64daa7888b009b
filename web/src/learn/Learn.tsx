// Two things to watch: the odds spreading roll by roll, and a simulation closing in on them.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { BoardLayout, Estimate, Odds } from "../../generated/types";
import { Board, Scale } from "../components/Board";
import { Bars, Columns } from "../components/charts";
import { Slider, Tabs } from "../components/controls";
import { Failure } from "../components/JobStatus";
import { ask, rulesFrom, type Answer, type Question } from "../engine/ask";
import { Cancelled, Engine } from "../engine/engine";
import { freshSeed } from "../engine/seed";
import { counted, grouped, percent, squareLabel } from "../format";
import { showTab, store, type GoodRules, type Tab } from "../store";

const LAST_ROLL = 60;
const SAMPLES = [100, 300, 1e3, 3e3, 1e4, 3e4, 1e5, 3e5, 1e6, 3e6, 1e7];
const LESSONS = { "The odds spread": Spreading, "A simulation closes in": ClosingIn };

export function Learn({ rules }: { rules: GoodRules }): JSX.Element {
  const Current = LESSONS[store.tabs.learn];
  return (
    <div class="page">
      <Tabs
        label="Lessons"
        names={Object.keys(LESSONS) as Tab["learn"][]}
        current={store.tabs.learn}
        onChange={(name) => showTab("learn", name)}
      />
      <Current rules={rules} />
    </div>
  );
}

interface Latest<Data> {
  answer?: Answer<Data>;
  error?: unknown;
  isBusy: boolean;
}

/** The answer to a question that changes often. The last one stays until the next is there. */
function useLatest<Data>(question: Question): Latest<Data> {
  const [engine] = useState(() => new Engine());
  const [latest, setLatest] = useState<Latest<Data> & { subject?: string }>({ isBusy: true });
  const subject = JSON.stringify(question);
  useEffect(() => () => engine.stop(), []);
  useEffect(() => {
    let isDone = false;
    const finish = (outcome: Omit<Latest<Data>, "isBusy">) => {
      isDone = true;
      if (!(outcome.error instanceof Cancelled)) setLatest({ ...outcome, subject, isBusy: false });
    };
    ask<Data>(question, engine).then(
      (answer) => finish({ answer }),
      (error: unknown) => finish({ error }),
    );
    return () => {
      if (!isDone) engine.stop();
    };
  }, [subject]);
  return { ...latest, isBusy: latest.subject !== subject };
}

interface StepperProps {
  label: string;
  step: number;
  last: number;
  isBusy: boolean;
  msPerStep: number;
  onChange: (step: number) => void;
}

function Stepper({ label, step, last, isBusy, msPerStep, onChange }: StepperProps): JSX.Element {
  const [isPlaying, setIsPlaying] = useState(false);
  useEffect(() => {
    if (step === last) setIsPlaying(false);
    if (!isPlaying || isBusy || step === last) return;
    const timer = setTimeout(() => onChange(step + 1), msPerStep);
    return () => clearTimeout(timer);
  }, [isPlaying, isBusy, step]);
  const play = () => {
    if (step === last) onChange(0);
    setIsPlaying(!isPlaying);
  };
  return (
    <div class="stepper">
      <button class="primary" onClick={play}>
        {isPlaying ? "Pause" : "Watch"}
      </button>
      <Slider label={label} min={0} max={last} value={step} onChange={onChange} />
    </div>
  );
}

function HeatMap({ layout }: { layout: BoardLayout | null | undefined }): JSX.Element | null {
  return !layout ? null : (
    <Board layout={layout}>
      <Scale layout={layout} />
    </Board>
  );
}

const chanceOf = ({ probability }: { probability: number }) => probability;

function Spreading({ rules }: { rules: GoodRules }): JSX.Element {
  const [rolls, setRolls] = useState(1);
  const source = rulesFrom(rules.text);
  const exact = useLatest<Odds>({ request: { odds: { rules: source } } }).answer?.data;
  const { answer, error, isBusy } = useLatest<Odds>({
    request: { odds: { rules: source, after: rolls } },
    forms: ["json", "lead", "layout"],
  });
  const marks = exact && {
    values: exact.squares.map(chanceOf),
    legend: ["Now", "In the long run"] as [string, string],
  };
  return (
    <section class="panel">
      <h2>Where will a token be?</h2>
      <p class="faint">
        At first it can be on only a few squares. With each roll its chances spread, until it no
        longer matters where it began. No dice are thrown here: these odds are worked out exactly.
      </p>
      <Stepper
        label={`After ${counted(rolls, "roll")}`}
        step={rolls}
        last={LAST_ROLL}
        isBusy={isBusy}
        msPerStep={450}
        onChange={setRolls}
      />
      {Boolean(error) && <Failure error={error} />}
      {answer && (
        <div class="charts">
          <HeatMap layout={answer.layout} />
          <div class="stack">
            <Columns
              title="The chance to be on each square"
              xLabel="Square"
              x={grouped}
              y={percent}
              points={answer.data.squares.map((it) => [it.index, it.probability])}
              marks={marks}
            />
            <p class="lead">{answer.lead}</p>
          </div>
        </div>
      )}
    </section>
  );
}

function ClosingIn({ rules }: { rules: GoodRules }): JSX.Element {
  const [step, setStep] = useState(0);
  const [seed, setSeed] = useState(freshSeed);
  const source = rulesFrom(rules.text);
  const rolls = SAMPLES[step] ?? 0;
  const exact = useLatest<Odds>({ request: { odds: { rules: source } } }).answer?.data;
  const { answer, error, isBusy } = useLatest<Estimate>({
    request: { simulate: { rules: source, rolls, seed } },
    forms: ["json", "layout"],
  });
  const marks = exact && {
    values: exact.squares.map(chanceOf),
    legend: ["Simulated", "Exact"] as [string, string],
  };
  const likeliest =
    exact?.squares.toSorted((a, b) => b.probability - a.probability).slice(0, 3) ?? [];
  const bars = likeliest.flatMap(({ index, name, probability }) => {
    const seen = answer?.data.squares[index];
    const text = `${percent(seen?.probability ?? 0, 2)}, exactly ${percent(probability, 2)}`;
    return seen
      ? {
          label: squareLabel(index, name),
          value: seen.probability,
          low: seen.low,
          high: seen.high,
          text,
        }
      : [];
  });
  return (
    <section class="panel">
      <h2>How many rolls does a simulation need?</h2>
      <p class="faint">
        A short run looks convincing, and is mostly luck. A hundred times as many rolls make its
        error only ten times smaller.
      </p>
      <Stepper
        label={counted(rolls, "roll")}
        step={step}
        last={SAMPLES.length - 1}
        isBusy={isBusy}
        msPerStep={900}
        onChange={setStep}
      />
      {Boolean(error) && <Failure error={error} />}
      {answer && (
        <div class="charts">
          <HeatMap layout={answer.layout} />
          <div class="stack">
            <Columns
              title="The share of rolls that ended on each square"
              xLabel="Square"
              x={grouped}
              y={percent}
              top={likeliest[0] && 1.5 * likeliest[0].probability}
              points={answer.data.squares.map((it) => [it.index, it.probability])}
              marks={marks}
            />
            <Bars title="The three likeliest squares, with their 95% ranges" bars={bars} />
            <div class="row">
              <button onClick={() => setSeed(freshSeed())}>Try other dice</button>
            </div>
          </div>
        </div>
      )}
    </section>
  );
}
