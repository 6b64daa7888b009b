// Dice as they lie on the table.
import type { JSX } from "preact";

import type { Sight } from "../../generated/types";

export type Throw = Extract<Sight, { sight: "throw" }>;

/** The pips of each face, as places in a square of three by three. */
const PIPS = [[], [4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const SPEED_FACES: Record<string, number | string> = {
  one: 1,
  two: 2,
  three: 3,
  bus: "Bus",
  move_on: "On",
};

export function Die({ face }: { face: number | string }): JSX.Element {
  const pips = typeof face === "number" ? PIPS[face] : undefined;
  return (
    <svg class="die" viewBox="0 0 40 40" data-face={face}>
      <rect x="1" y="1" width="38" height="38" rx="8" />
      {pips?.map((at) => (
        <circle key={at} cx={11 + 9 * (at % 3)} cy={11 + 9 * Math.floor(at / 3)} r="3.6" />
      )) ?? (
        <text x="20" y="26" font-size={String(face).length > 2 ? 15 : 20}>
          {face}
        </text>
      )}
    </svg>
  );
}

export function Dice({ thrown: { total, faces, speed_die } }: { thrown: Throw }): JSX.Element {
  const shown: (number | string)[] = faces.length > 0 && faces.length <= 6 ? faces : [`${total}`];
  const all = speed_die === null ? shown : [...shown, SPEED_FACES[speed_die] ?? speed_die];
  return (
    <span class="dice" role="img" aria-label={`The dice show ${all.join(" and ")}`}>
      {all.map((face, at) => (
        <Die key={at} face={face} />
      ))}
    </span>
  );
}
