// A small picture of a board, without any words.
import type { JSX } from "preact";

import { Die } from "../play/Dice";

export interface SketchedSquare {
  frame: [number, number, number, number];
  inner: string;
  band: string | null;
  jump: number | null;
  route?: number;
  isMarked: boolean;
}

export interface BoardSketch {
  shape: string;
  extent: [number, number];
  squares: SketchedSquare[];
}

/** The share of a square that its group's colour takes, on a ring. */
const BAND = 0.42;

function bandOf({ frame: [x, y, width, height], inner }: SketchedSquare): number[] {
  const [across, down] = [BAND * width, BAND * height];
  if (inner === "top") return [x, y, width, down];
  if (inner === "bottom") return [x, y + height - down, width, down];
  return [inner === "left" ? x : x + width - across, y, across, height];
}

function centre({ frame: [x, y, width, height] }: SketchedSquare): string {
  return `${x + width / 2} ${y + height / 2}`;
}

export function Sketch({ sketch }: { sketch: BoardSketch }): JSX.Element {
  const { shape, extent, squares } = sketch;
  if (squares.length < 2) {
    return (
      <span class="sketch dice" aria-hidden="true">
        <Die face={6} />
        <Die face={1} />
      </span>
    );
  }
  const box = ([x, y, width, height]: number[]) => ({ x, y, width, height });
  const square = (own: SketchedSquare, at: number) => {
    const target = squares[own.jump ?? -1];
    const [x, y, width, height] = own.frame;
    return (
      <g key={at}>
        <rect {...box(own.frame)} />
        {own.band && (
          <rect {...box(shape === "ring" ? bandOf(own) : own.frame)} style={{ fill: own.band }} />
        )}
        {own.isMarked && !own.band && !target && (
          <circle cx={x + width / 2} cy={y + height / 2} r={Math.min(width, height) / 5} />
        )}
      </g>
    );
  };
  const jump = (own: SketchedSquare, at: number) => {
    const target = shape === "ring" ? undefined : squares[own.jump ?? -1];
    const way = (own.jump ?? 0) > at ? "forwards" : "back";
    return target && <path key={at} class={way} d={`M${centre(own)}L${centre(target)}`} />;
  };
  return (
    <span class="sketch" aria-hidden="true">
      <svg viewBox={`0 0 ${extent.join(" ")}`}>
        {squares.map(square)}
        {squares.map(jump)}
      </svg>
    </span>
  );
}
