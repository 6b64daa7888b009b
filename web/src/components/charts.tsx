// Charts. They draw the engine's figures, and work out none of their own.
import type { JSX } from "preact";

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
  children: JSX.Element | JSX.Element[];
  legend?: string[];
}

/** A chart with axes, whose children are drawn in a square from 0 to 100, with 0 at the top. */
function Plot({ title, xLabel, x, y, from, to, top, legend, children }: PlotProps): JSX.Element {
  return (
    <figure class="plot">
      <figcaption>{title}</figcaption>
      <div class="y-axis">
        {[top, top / 2, 0].map((value, at) => (
          <span key={at}>{y(value)}</span>
        ))}
      </div>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label={title}>
        <path class="grid" d="M0 0H100M0 50H100M0 100H100" />
        {children}
      </svg>
      <div class="x-axis">
        <span>{x(from)}</span>
        <span>{xLabel}</span>
        <span>{x(to)}</span>
      </div>
      {legend && (
        <ul class="legend">
          {legend.map((name, at) => (
            <li key={at}>
              <i class={`series-${at}`} />
              {name}
            </li>
          ))}
        </ul>
      )}
    </figure>
  );
}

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
    <Plot {...frame} {...{ from, to, top }} legend={marks?.legend}>
      <path class="columns" d={columns.join("")} />
      <path class="line series-1" d={lines?.join("") ?? ""} />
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
  const legend = curves.length > 1 ? curves.map(({ name }) => name) : undefined;
  return (
    <Plot {...frame} from={0} to={to} top={1} legend={legend}>
      {curves.map(({ points }, at) => (
        <path key={at} class={`line series-${at}`} d={`M0 0${path(points).join("")}H100`} />
      ))}
    </Plot>
  );
}
