// One game of a dice log, roll by roll on the board.
import type { JSX } from "preact";

import type { RulesSource, SteppedGame } from "../../generated/types";
import { Board, Token } from "../components/Board";
import { NumberInput, Slider } from "../components/controls";
import { JobStatus } from "../components/JobStatus";
import { ask, withEngines, type Options } from "../engine/ask";
import type { NamedFile } from "../engine/messages";
import { grouped, money, sentence as sentenceOf } from "../format";
import { fillIn, jobs, store } from "../store";

const BANK_ONLY =
  "Only the moves and the bank's payments are shown. Nobody buys, so there is no rent, and no choice is made.";

const job = jobs.steps;
const showRoll = (roll: number) => fillIn("log", { roll });

export function stepThrough(
  subject: string,
  refereeing: { rules: Options<RulesSource>; bank_only: boolean },
  log: NamedFile,
  game: number,
): void {
  job.start(subject, ({ signal: stopped, onProgress }) =>
    withEngines(1, stopped, async ([engine]) => {
      const request = { steps: { ...refereeing, log: { path: log.name }, game, seed: 0 } };
      const { data, remarks } = await ask<SteppedGame>(
        { request, files: [log] },
        engine,
        onProgress,
      );
      const { layout } = await ask(
        { request: { odds: { rules: refereeing.rules, after: 0 } }, forms: ["layout"] },
        engine,
      );
      showRoll(1);
      return {
        ...data,
        remarks: refereeing.bank_only ? [BANK_ONLY, ...remarks] : remarks,
        layout,
        game,
        showGame: (next) => stepThrough(subject, refereeing, log, next),
      };
    }),
  );
}

export function LogSteps({ subject }: { subject: string }): JSX.Element {
  const stepped = job.result;
  if (!stepped?.layout) return <JobStatus job={job} subject={subject} />;
  const { layout, rolls, game, games, showGame } = stepped;
  const { roll } = store.forms.log;
  const [sentence, players] = rolls[roll - 1] ?? ["This game has no rolls.", []];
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
            <button disabled={roll <= 1} onClick={() => showRoll(roll - 1)}>
              Back
            </button>
            <button
              class="primary"
              disabled={roll >= rolls.length}
              onClick={() => showRoll(roll + 1)}
            >
              Next roll
            </button>
          </div>
          <Slider
            label={`Roll ${roll} of ${rolls.length}`}
            min={1}
            max={rolls.length}
            value={roll}
            onChange={showRoll}
          />
          {stepped.all_rolls > rolls.length && (
            <p class="banner">
              This game has {grouped(stepped.all_rolls)} rolls, and only the first{" "}
              {grouped(rolls.length)} are shown.
            </p>
          )}
          {stepped.remarks.map((text) => (
            <p key={text} class="banner">
              {sentenceOf(text)}
            </p>
          ))}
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
