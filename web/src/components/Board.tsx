// The board, drawn from the engine's layout.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { BoardCell, BoardLayout, DeedView, PlayerView } from "../../generated/types";
import { squareLabel } from "../format";
import { pictureAddress, type Pictures } from "../store";
import { letterSize } from "./lettering";

/** The level of a street with a hotel. */
export const HOTEL = 5;

export interface Piece {
  seat: number;
  name: string;
  square: number;
  /** The route of a player who has a team of tokens. */
  route?: number;
  /** What touching it does, if it may be moved now. */
  move?: string;
}

/** A token on its way from one square to another. */
export interface Stride {
  seat: number;
  from: number;
  to: number;
  ms: number;
}

/** The tokens of all who are still in the game. */
export function piecesOf(players: PlayerView[]): Piece[] {
  return players.flatMap(({ name, square, tokens = [square], route, is_bankrupt }, seat) =>
    is_bankrupt ? [] : tokens.map((on) => ({ seat, name, square: on, route })),
  );
}

interface Props {
  layout: BoardLayout;
  /** Without the colours and figures of the odds. */
  isPlain?: boolean;
  selected?: number | null;
  onSelect?: (square: number) => void;
  /** What a click or Enter does, if that is more than the arrow keys do. */
  onPress?: (square: number) => void;
  onMove?: (square: number, to: number) => void;
  pieces?: Piece[];
  stride?: Stride | null;
  /** The squares to which a token may be moved now. */
  targets?: number[];
  /** The square that is kept in sight while the board is enlarged. */
  inSight?: number;
  /** What lies over the board. */
  overlay?: ComponentChildren;
  deeds?: DeedView[];
  /** Without them it shows those of the open design. */
  pictures?: Pictures;
  /** What stands in the middle of a ring, or else under the board. */
  children?: ComponentChildren;
}

export function bandOf(layout: BoardLayout, group: string): string | undefined {
  return layout.groups.find(([name]) => name === group)?.[1];
}

export function Token({ seat, name }: { seat: number; name: string }): JSX.Element {
  return (
    <span class={`token seat-${seat % 8}`} title={name} aria-hidden="true">
      {seat + 1}
    </span>
  );
}

export function Board(props: Props): JSX.Element {
  const { layout, isPlain, selected, onSelect, onMove, pieces = [], deeds = [], children } = props;
  const { onPress = onSelect, pictures } = props;
  const { cells, extent } = layout;
  const dragged = useRef<number | null>(null);
  const across = (length: number) => `${(100 * length) / extent[0]}%`;
  const down = (length: number) => `${(100 * length) / extent[1]}%`;
  const cellOf = (square: number) => cells.findLast((cell) => cell.square <= square);
  const current = cellOf(selected ?? 0);
  const [isEnlarged, setIsEnlarged] = useState(false);
  const view = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [box, cell] = [view.current, cellOf(props.inSight ?? -1)];
    if (!box || !cell) return;
    const [left, top, width, height] = cell.frame;
    const scale = box.scrollWidth / extent[0];
    const [x, y] = [scale * (left + width / 2), scale * (top + height / 2)];
    box.scrollTo(x - box.clientWidth / 2, y - box.clientHeight / 2);
  }, [isEnlarged, props.inSight]);
  const hasMiddle = !isEnlarged && layout.shape === "ring" && extent[1] > 0.6 * extent[0];
  const backdrop = pictureAddress(layout.image, pictures);
  const hasTeams = pieces.some(({ route }) => route !== undefined);
  const deedOn = new Map(deeds.map((deed) => [deed.square, deed]));

  const step = (event: KeyboardEvent, at: number) => {
    const way = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (!way) return;
    event.preventDefault();
    const next = (at + way + cells.length) % cells.length;
    onSelect?.(cells[next]?.square ?? 0);
    (event.currentTarget as Element).parentElement?.querySelectorAll("button")[next]?.focus();
  };

  const square = (cell: BoardCell, at: number) => {
    const [left, top, width, height] = cell.frame;
    const frame = {
      left: across(left),
      top: down(top),
      width: across(width),
      height: down(height),
    };
    const colours = isPlain ? {} : { background: cell.fill, color: cell.ink };
    // At a table, a route has the colour of whoever takes it there.
    const isLane = hasTeams && cell.route !== undefined;
    const owner = pieces.find(({ route }) => isLane && route === cell.route);
    const style = {
      ...frame,
      ...colours,
      "--band": cell.band,
      "--letters": letterSize(cell, isPlain ?? false),
      "--room": Math.min(width, 2 * height),
    };
    const kind = [
      `square inner-${cell.inner}`,
      owner ? `lane seat-${owner.seat % 8}` : cell.band && !isLane && "banded",
      props.targets?.includes(cell.square) && "target",
    ]
      .filter(Boolean)
      .join(" ");
    const label = [
      squareLabel(cell.square, cell.name),
      cell.note,
      isPlain ? "" : cell.value,
      cell.detail,
    ];
    const title = label.filter(Boolean).join(", ");
    const face = (
      <Face {...{ cell, isPlain, pictures }} deed={deedOn.get(cell.square)} shape={layout.shape} />
    );
    if (!onSelect) {
      return (
        <div key={at} class={kind} style={style} title={title}>
          {face}
        </div>
      );
    }
    return (
      <button
        key={at}
        class={kind}
        style={style}
        title={title}
        aria-label={title}
        aria-pressed={selected !== null && cell === current}
        tabIndex={cell === current ? 0 : -1}
        draggable={Boolean(onMove)}
        onClick={() => onPress?.(cell.square)}
        onKeyDown={(event) => step(event, at)}
        onDragStart={() => (dragged.current = cell.square)}
        onDragEnd={() => (dragged.current = null)}
        onDragOver={(event) => dragged.current !== null && event.preventDefault()}
        onDrop={() => dragged.current !== null && onMove?.(dragged.current, cell.square)}
      >
        {face}
      </button>
    );
  };

  const piece = (own: Piece, at: number) => {
    const { seat, name, square: on } = own;
    const [left, top, width, height] = cellOf(on)?.frame ?? [0, 0, 0, 0];
    const here = pieces.filter((other) => other.square === on);
    const columns = Math.ceil(Math.sqrt(here.length));
    const place = here.indexOf(own);
    const x = ((place % columns) + 0.5) / columns;
    const row = Math.floor(place / columns);
    const y = hasTeams ? (row + 0.5) / Math.ceil(here.length / columns) : 0.72 - 0.3 * row;
    const { stride } = props;
    const isMoving =
      stride?.seat === seat && stride.to === on && own === here.findLast((it) => it.seat === seat);
    const [fromLeft, fromTop, fromWidth, fromHeight] = cellOf(stride?.from ?? on)?.frame ?? [
      0, 0, 0, 0,
    ];
    const style = {
      left: across(left + x * width),
      top: down(top + y * height),
      ...(isMoving && {
        "--from-left": across(fromLeft + fromWidth / 2),
        "--from-top": down(fromTop + (hasTeams ? 0.5 : 0.72) * fromHeight),
        "--ms": `${stride.ms}ms`,
      }),
    };
    // A new element for each square starts the stride's animation anew.
    const key = `${at} ${on}`;
    const token = <Token seat={seat} name={name} />;
    return own.move ? (
      <button
        key={key}
        class="piece movable"
        style={style}
        aria-label={`The token that would ${own.move}`}
        onClick={() => onPress?.(on)}
      >
        {token}
      </button>
    ) : (
      <span key={key} class={isMoving ? "piece moving" : "piece"} style={style}>
        {token}
      </span>
    );
  };

  return (
    <div class={isEnlarged ? "board-frame enlarged" : "board-frame"}>
      <div class="board-stage">
        <div class="board-window" ref={view} tabIndex={isEnlarged && !onSelect ? 0 : undefined}>
          <div class="board-sheet">
            <div
              class={`board ${layout.shape}${isPlain ? " plain" : ""}`}
              style={{ aspectRatio: extent.join("/") }}
            >
              {backdrop && <img class="backdrop" src={backdrop} alt="" />}
              <div role="group" aria-label={`The board of ${layout.name}`}>
                {cells.map(square)}
              </div>
              {layout.shape === "grid" && <Jumps layout={layout} />}
              {hasMiddle && <div class="middle">{children}</div>}
              {pieces.map(piece)}
            </div>
          </div>
        </div>
        {props.overlay}
      </div>
      <button class="small enlarge" onClick={() => setIsEnlarged(!isEnlarged)}>
        {isEnlarged ? "Show the whole board" : "Enlarge the board"}
      </button>
      {!hasMiddle && <div class="under">{children}</div>}
    </div>
  );
}

interface FaceProps {
  cell: BoardCell;
  shape: string;
  isPlain?: boolean;
  deed?: DeedView;
  pictures?: Pictures;
}

function Face({ cell, shape, isPlain, deed, pictures }: FaceProps): JSX.Element | null {
  if (shape === "strip") return null;
  const isOwned = deed && deed.owner !== null;
  const picture = pictureAddress(cell.image, pictures);
  const built = deed?.level === HOTEL ? "hotel" : "house";
  return (
    <>
      {shape === "grid" || !cell.name ? <span class="number">{cell.square}</span> : null}
      {picture && <img class="picture" src={picture} alt="" draggable={false} />}
      {cell.name && <span class="name">{cell.name}</span>}
      {!isOwned && cell.note && <span class="note">{cell.note}</span>}
      {!isPlain && <span class="value">{cell.value}</span>}
      {isOwned && (
        <span class={`owner seat-${deed.owner ?? 0}${deed.mortgaged ? " mortgaged" : ""}`}>
          {(deed.owner ?? 0) + 1}
        </span>
      )}
      {deed && deed.level > 0 && (
        <span class="buildings">
          {Array.from({ length: built === "hotel" ? 1 : deed.level }, (_, at) => (
            <i key={at} class={built} />
          ))}
        </span>
      )}
    </>
  );
}

function Jumps({ layout: { cells, extent } }: { layout: BoardLayout }): JSX.Element {
  const centre = ({ frame: [left, top, width, height] }: BoardCell) => ({
    x: left + width / 2,
    y: top + height / 2,
  });
  const jump = (cell: BoardCell) => {
    const target = cell.jump === null ? undefined : cells[cell.jump];
    if (!target) return null;
    const [from, to] = [centre(cell), centre(target)];
    return (
      <g key={cell.square} class={target.square > cell.square ? "forwards" : "back"}>
        <line x1={from.x} y1={from.y} x2={to.x} y2={to.y} />
        <circle cx={to.x} cy={to.y} r="7" />
      </g>
    );
  };
  return (
    <svg class="jumps" viewBox={`0 0 ${extent.join(" ")}`} aria-hidden="true">
      {cells.map(jump)}
    </svg>
  );
}

export function Scale({ layout }: { layout: BoardLayout }): JSX.Element {
  return (
    <figure class="scale">
      <figcaption>{layout.caption}</figcaption>
      <div>
        {layout.scale.map(([colour, cut]) => (
          <span key={colour}>
            <i style={{ background: colour }} />
            <small>{cut}</small>
          </span>
        ))}
      </div>
      {layout.never && <small>No roll ends on a grey square.</small>}
    </figure>
  );
}
