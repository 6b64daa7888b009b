// Charts that several answers share.
import type { JSX } from "preact";

import type { GroupEdge, Standings } from "../../generated/types";
import { Bars, Curves } from "../components/charts";
import { capitalised, grouped, percent, points } from "../format";
import { store } from "../store";

/** A curve is drawn until it is this close to where it ends. */
const NEARLY_ALL = 0.03;

interface Chance {
  name: string;
  win_rate: number;
  low: number;
  high: number;
}

export function colourOfGroup(name: string): string | undefined {
  return store.layout?.groups.find(([own]) => own === name)?.[1];
}

export function WinRates({ title, chances }: { title: string; chances: Chance[] }): JSX.Element {
  const bar = ({ name, win_rate: value, low, high }: Chance) => ({
    label: capitalised(name),
    value,
    low,
    high,
    text: percent(value),
  });
  return <Bars title={title} bars={chances.map(bar)} />;
}

export function Edges({
  title,
  groups,
}: {
  title: string;
  groups: GroupEdge[];
}): JSX.Element | null {
  const bar = ({ name, edge, low, high }: GroupEdge) => ({
    label: name,
    value: edge,
    low,
    high,
    text: points(edge),
    colour: colourOfGroup(name),
  });
  const streetsFirst = groups.toSorted((a, b) => Number(b.is_street) - Number(a.is_street));
  return groups.length > 0 ? <Bars title={title} bars={streetsFirst.map(bar)} /> : null;
}

export function StillRunning({ all }: { all: [string, Standings][] }): JSX.Element {
  const end = ({ survival, max_rounds }: Standings) => {
    const floor = survival.at(-1)?.running ?? 0;
    return survival.find(({ running }) => running <= floor + NEARLY_ALL)?.round ?? max_rounds;
  };
  const curves = all.map(([name, { survival }]) => ({
    name,
    points: survival.map(({ round, running }): [number, number] => [round, running]),
  }));
  const to = Math.max(...all.map(([, standings]) => end(standings)));
  return (
    <Curves
      title="Games that are still running"
      xLabel="Round"
      x={grouped}
      y={(share) => percent(share, 0)}
      {...{ curves, to }}
    />
  );
}
