// After a game: how the chances went, where it turned, and which decisions cost most.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import type { CostlyDecision, Course, SeatSetup, TurningPoint } from "../../generated/types";
import { Lines } from "../components/charts";
import { JobStatus } from "../components/JobStatus";
import { askAlone } from "../engine/ask";
import { grouped, percent } from "../format";
import { jobs } from "../store";

/** A longer turn is told only by its first sentences. */
const MAX_SENTENCES = 8;

const { course, costliest } = jobs;

interface Props {
  saved: string;
  seats: SeatSetup[];
}

export function LookBack({ saved, seats }: Props): JSX.Element {
  const hasPeople = seats.some(({ bot }) => !bot);
  const start = () => {
    if (course.subject !== saved && !course.isRunning)
      course.start(saved, async (watch) => {
        return (await askAlone<Course>({ request: { look_back: { course: saved } } }, watch)).data;
      });
    if (costliest.subject !== saved && !costliest.isRunning && hasPeople)
      costliest.start(saved, async (watch) => {
        const request = { look_back: { costliest: saved } };
        return (await askAlone<CostlyDecision[]>({ request }, watch)).data;
      });
  };
  useEffect(() => {
    start();
    return () => [course, costliest].forEach((job) => job.cancel());
  }, [saved]);
  const nameOf = (seat: number) => seats[seat]?.name ?? "";
  const turningPoint = ({ round, seat, before, after, story }: TurningPoint, at: number) => {
    const told = story.length > MAX_SENTENCES ? [...story.slice(0, MAX_SENTENCES), "…"] : story;
    return (
      <li key={at}>
        <b>
          In round {round}, the chance of {nameOf(seat)} {after > before ? "rose" : "fell"} from{" "}
          {percent(before, 0)} to {percent(after, 0)}.
        </b>{" "}
        {told.join(" ")}
      </li>
    );
  };
  const decision = (own: CostlyDecision, at: number) => {
    const points = (share: number) => Math.round(100 * share);
    return (
      <li key={at}>
        <b>
          In round {own.round}, {nameOf(own.seat)} answered “{own.chosen}”.
        </b>{" "}
        The answer “{own.better}” wins about {points(own.cost)} more games in 100 ({points(own.low)}{" "}
        to {points(own.high)}). <small>The question was: {own.question}</small>
      </li>
    );
  };
  const shown = course.subject === saved ? course.result : null;
  const mistakes = costliest.subject === saved ? costliest.result : null;
  if (shown && shown.points.length < 2)
    return <p class="faint">The earlier moves of this game are not known, so there is no chart.</p>;
  const isStopped = [course, ...(hasPeople ? [costliest] : [])].some(
    (job) => job.subject !== saved && !job.isRunning,
  );
  return (
    <section class="panel look-back" aria-label="How the game went">
      <h2>How the game went</h2>
      <JobStatus job={course} />
      {shown && (
        <div class="charts">
          <div class="stack">
            <Lines
              title="Each player's chance to win"
              xLabel="Rounds played"
              x={grouped}
              y={(share) => percent(share, 0)}
              lines={seats.map(({ name }, seat) => ({
                name,
                colour: `seat-${seat % 8}`,
                points: shown.points.map(({ time, chances }) => [time, chances[seat] ?? 0]),
              }))}
              marks={shown.turning_points.map(({ time, after }) => [time, after])}
            />
            <small>
              Each point rests on {grouped(shown.games)} games from that moment, so it may be off by{" "}
              {Math.round(100 / Math.sqrt(shown.games))} points. Bots of mixed styles stand in for
              the people.
            </small>
          </div>
          <div class="stack">
            <h3>Turning points</h3>
            <ol class="moments" type="A">
              {shown.turning_points.map(turningPoint)}
            </ol>
            {shown.turning_points.length === 0 && <p>No single turn decided this game.</p>}
          </div>
        </div>
      )}
      {hasPeople && <h3>Costliest decisions</h3>}
      <JobStatus job={costliest} />
      {mistakes && <ul class="moments">{mistakes.map(decision)}</ul>}
      {mistakes?.length === 0 && (
        <p>No decision cost enough for these games to tell it from luck.</p>
      )}
      {isStopped && (
        <div class="row">
          <button onClick={start}>Work it out</button>
        </div>
      )}
    </section>
  );
}
