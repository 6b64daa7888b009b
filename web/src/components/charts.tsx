// Charts. They draw the engine's figures, and work out none of their own.
import type { ComponentChildren, JSX } from "preact";

export interface Bar {
  label: string;
  value: number;
  text: string;
  low?: number;
  high?: number;
  colour?: string;
}

const share = (part: number) => `${100 * part}%`;

/** One row for each bar, with a line for its 95% range. */
export function Bars({ title, bars }: { title: string; bars: Bar[] }): JSX.Element {
  const least = Math.min(0, ...bars.map((bar) => bar.low ?? bar.value));
  const span = Math.max(...bars.map((bar) => bar.high ?? bar.value), 0) - least || 1;
  const between = (from: number, to: number) => ({
    left: share((Math.min(from, to) - least) / span),
    width: share(Math.abs(to - from) / span),
  });
  return (
    <figure class="bars">
      <figcaption>{title}</figcaption>
      <dl>
        {bars.map(({ label, value, text, low = 0, high = 0, colour }, at) => (
          <div key={at}>
            <dt title={label}>{label}</dt>
            <dd>
              <span class="track">
                <b style={{ ...between(0, value), background: colour }} />
                {high > low && <i style={between(low, high)} />}
              </span>
              <span class="figure">{text}</span>
            </dd>
          </div>
        ))}
      </dl>
    </figure>
  );
}

type Point = [number, number];

interface Frame {
  title: string;
  xLabel: string;
  x: (value: number) => string;
  y: (value: number) => string;
}

interface PlotProps extends Frame {
  from: number;
  to: number;
  top: number;
  /** The room before `from` and after `to`, in their unit. */
  margin?: number;
  children: ComponentChildren;
  /** The name of each series, with the class that gives it its colour. */
  legend?: { name: string; colour: string }[];
}

/** Round numbers between two, and about so many of them. */
function ticks(from: number, to: number, count: number, least = 0): number[] {
  const rough = (to - from) / count || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(least, power * ([1, 2, 5].find((it) => it * power >= rough) ?? 10));
  const first = Math.ceil(from / step);
  const length = Math.floor(to / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, at) => (first + at) * step);
}

/** A chart with axes, whose children are drawn in a square from 0 to 100, with 0 at the top. */
function Plot(props: PlotProps): JSX.Element {
  const { title, xLabel, x, y, from, to, top, margin = 0, legend, children } = props;
  const across = (value: number) => (value - from + margin) / (to - from + 2 * margin || 1);
  const [xs, ys] = [ticks(from, to, 6, 1), ticks(0, top, 5)];
  const grid = [
    ...ys.map((value) => `M0 ${100 - (100 * value) / top}H100`),
    ...xs.map((value) => `M${100 * across(value)} 100v2`),
  ];
  return (
    <figure class="plot">
      <figcaption>{title}</figcaption>
      <div class="y-axis">
        {ys.map((value) => (
          <span key={value} style={{ bottom: share(value / top) }}>
            {y(value)}
          </span>
        ))}
      </div>
      <div class="plot-area">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label={title}>
          <path class="grid" d={grid.join("")} />
        </svg>
        {children}
      </div>
      <div class="x-axis">
        {xs.map((value) => (
          <span key={value} style={{ left: share(across(value)) }}>
            {x(value)}
          </span>
        ))}
      </div>
      <div class="x-label">{xLabel}</div>
      {legend && (
        <ul class="legend">
          {legend.map(({ name, colour }, at) => (
            <li key={at}>
              <i class={colour} />
              {name}
            </li>
          ))}
        </ul>
      )}
    </figure>
  );
}

function Drawing({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
      {children}
    </svg>
  );
}

const series = (name: string, at: number) => ({ name, colour: `series-${at}` });

interface ColumnsProps extends Frame {
  /** In rising order. */
  points: Point[];
  /** A mark for each column, with the names of both. */
  marks?: { values: number[]; legend: [string, string] };
  top?: number;
}

export function Columns({ points, marks, top: given, ...frame }: ColumnsProps): JSX.Element {
  const [from, to] = [points[0]?.[0] ?? 0, points.at(-1)?.[0] ?? 0];
  const top = given ?? points.reduce((most, [, value]) => Math.max(most, value), 1e-12);
  const step = points.reduce(
    (least, [at], place) => {
      const before = points[place - 1];
      return before ? Math.min(least, at - before[0]) : least;
    },
    to - from || 1,
  );
  const width = (100 * step) / (to - from + step);
  const left = (at: number) => (100 * (at - from)) / (to - from + step) + 0.1 * width;
  const height = (value: number) => 100 - 100 * Math.min(1, value / top);
  const thick = Math.max(0.8 * width, 0.25);
  const columns = points.map(([at, value]) => `M${left(at)} 100V${height(value)}h${thick}V100z`);
  const lines = marks?.values.map(
    (value, place) => `M${left(from + place * step)} ${height(value)}h${thick}`,
  );
  return (
    <Plot {...frame} {...{ from, to, top }} margin={step / 2} legend={marks?.legend.map(series)}>
      <Drawing>
        <path class="columns" d={columns.join("")} />
        <path class="line series-1" d={lines?.join("") ?? ""} />
      </Drawing>
    </Plot>
  );
}

interface CurvesProps extends Frame {
  /** Each starts at 1 and falls in steps. */
  curves: { name: string; points: Point[] }[];
  to: number;
}

export function Curves({ curves, to, ...frame }: CurvesProps): JSX.Element {
  const path = (points: Point[]) =>
    points
      .filter(([at]) => at <= to)
      .map(([at, value]) => `H${(100 * at) / to}V${100 - 100 * value}`);
  const legend = curves.length > 1 ? curves.map(({ name }, at) => series(name, at)) : undefined;
  return (
    <Plot {...frame} from={0} to={to} top={1} legend={legend}>
      <Drawing>
        {curves.map(({ points }, at) => (
          <path key={at} class={`line series-${at}`} d={`M0 0${path(points).join("")}H100`} />
        ))}
      </Drawing>
    </Plot>
  );
}

interface LinesProps extends Frame {
  /** Shares from 0 to 1. `colour` is a class. */
  lines: { name: string; colour: string; points: Point[] }[];
  /** Points that are marked A, B and so on. */
  marks: Point[];
}

export function Lines({ lines, marks, ...frame }: LinesProps): JSX.Element {
  const [from, to] = [lines[0]?.points[0]?.[0] ?? 0, lines[0]?.points.at(-1)?.[0] ?? 1];
  const across = (at: number) => (at - from) / (to - from || 1);
  const corner = ([at, value]: Point) => `${100 * across(at)} ${100 - 100 * value}`;
  return (
    <Plot {...frame} {...{ from, to }} top={1} legend={lines}>
      <Drawing>
        {lines.map(({ colour, points }, at) => (
          <path key={at} class={`line ${colour}`} d={`M${points.map(corner).join("L")}`} />
        ))}
      </Drawing>
      {marks.map(([at, value], place) => (
        <b key={place} class="mark" style={{ left: share(across(at)), bottom: share(value) }}>
          {String.fromCharCode(65 + place)}
        </b>
      ))}
    </Plot>
  );
}
