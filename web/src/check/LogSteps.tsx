// One game of a dice log, roll by roll on the board.
import { signal } from "@preact/signals";
import type { JSX } from "preact";

import type { BoardLayout, RulesSource, SteppedGame } from "../../generated/types";
import { Board, Token } from "../components/Board";
import { NumberInput, Slider } from "../components/controls";
import { JobStatus } from "../components/JobStatus";
import { ask, withEngines, type Options } from "../engine/ask";
import type { NamedFile } from "../engine/messages";
import { money } from "../format";
import { Job } from "../state/job";

interface Stepped extends SteppedGame {
  layout: BoardLayout | null;
  game: number;
  showGame: (game: number) => void;
}

const job = new Job<Stepped>();
const roll = signal(1);

export function stepThrough(
  subject: string,
  refereeing: { rules: Options<RulesSource>; bank_only: boolean },
  log: NamedFile,
  game: number,
): void {
  job.start(subject, ({ signal: stopped, onProgress }) =>
    withEngines(1, stopped, async ([engine]) => {
      const request = { steps: { ...refereeing, log: { path: log.name }, game, seed: 0 } };
      const { data } = await ask<SteppedGame>({ request, files: [log] }, engine, onProgress);
      const { layout } = await ask(
        { request: { odds: { rules: refereeing.rules, after: 0 } }, forms: ["layout"] },
        engine,
      );
      roll.value = 1;
      return {
        ...data,
        layout,
        game,
        showGame: (next) => stepThrough(subject, refereeing, log, next),
      };
    }),
  );
}

export function LogSteps({ subject }: { subject: string }): JSX.Element {
  const stepped = job.result.value;
  if (!stepped?.layout) return <JobStatus job={job} subject={subject} />;
  const { layout, rolls, game, games, showGame } = stepped;
  const [sentence, players] = rolls[roll.value - 1] ?? ["This game has no rolls.", []];
  const pieces = players.map(({ square }, seat) => ({ seat, square, name: `Player ${seat + 1}` }));
  return (
    <section class="panel" aria-label="The log, roll by roll">
      <JobStatus job={job} subject={subject} />
      <div class="charts">
        <div class="stack">
          <div class="row">
            <NumberInput
              label={`Game, of ${games}`}
              min={1}
              max={games}
              isRequired
              value={game}
              onChange={(next) => showGame(next ?? 1)}
            />
            <button disabled={roll.value <= 1} onClick={() => roll.value--}>
              Back
            </button>
            <button
              class="primary"
              disabled={roll.value >= rolls.length}
              onClick={() => roll.value++}
            >
              Next roll
            </button>
          </div>
          <Slider
            label={`Roll ${roll.value} of ${rolls.length}`}
            min={1}
            max={rolls.length}
            value={roll.value}
            onChange={(next) => (roll.value = next)}
          />
          <p class="lead" aria-live="polite">
            {sentence}
          </p>
          <ul class="players">
            {players.map(({ cash, in_jail }, seat) => (
              <li key={seat}>
                <Token seat={seat} name="" />
                <b>
                  Player {seat + 1}
                  {in_jail && ", in jail"}
                </b>
                <span class="cash">{money(layout.currency, cash)}</span>
              </li>
            ))}
          </ul>
        </div>
        <Board layout={layout} isPlain pieces={pieces} />
      </div>
    </section>
  );
}
