// What is happening at the table just now: the dice, a sentence, and whatever is held up for all to see.
import type { JSX } from "preact";

import type { BoardLayout, DeedView, SessionView, TableView } from "../../generated/types";
import { HOTEL, Token } from "../components/Board";
import { counted, money, squareLabel } from "../format";
import { Dice } from "./Dice";
import type { Frame } from "./frames";
import { counterInWords } from "./Players";

interface Props {
  frame: Frame;
  view: SessionView;
  layout: BoardLayout;
}

export function Spotlight({ frame, view, layout }: Props): JSX.Element {
  const { table, dice } = frame;
  const line = view.log.findLast(({ number }) => number <= frame.line);
  const facts = [
    ...(table.switches ?? []).flatMap(({ text, is_on }) => (is_on ? `${text}.` : [])),
    table.counters?.map(counterInWords).join(" · "),
    table.pot > 0 && `The jackpot holds ${money(layout.currency, table.pot)}.`,
  ];
  return (
    <div class="spotlight">
      <h2 class="title">Round {table.round}</h2>
      {dice ? <Dice key={dice.id} thrown={dice} /> : <span class="dice" />}
      <div class="latest">
        <p>{line?.turn_of === null && line.text}</p>
        {facts.map((text) => text && <small key={text}>{text}</small>)}
      </div>
    </div>
  );
}

/** It lies over the board. The log tells the same in words. */
export function HeldUp({ frame, layout }: Omit<Props, "view">): JSX.Element | null {
  const { scene, table } = frame;
  if (!scene?.sight) return null;
  const { seat, sight } = scene;
  const party = (own: number | null) => (
    <span class="party">
      {own !== null && <Token seat={own} name="" />} {table.players[own ?? -1]?.name ?? "The bank"}
    </span>
  );
  const news = (text: string) => (
    <div key={scene.line} class={`held-up news ${sight.sight}`}>
      {party(seat)} <b>{text}</b>
    </div>
  );
  switch (sight.sight) {
    case "card":
      return <DrawnCard key={scene.line} card={sight} isHeldUp />;
    case "payment":
      return (
        <div key={scene.line} class="held-up payment">
          {party(sight.payer)}
          <b class="note">{money(layout.currency, sight.amount)}</b>
          {party(sight.payee)}
        </div>
      );
    case "knock":
      return news("is knocked back!");
    case "jail":
      return news("goes to jail!");
    case "bankruptcy":
      return news("is bankrupt!");
    default:
      return null;
  }
}

export function DrawnCard(props: {
  card: { deck: string; text: string };
  isHeldUp?: boolean;
}): JSX.Element {
  return (
    <div class={props.isHeldUp ? "held-up drawn-card" : "drawn-card"}>
      <small>{props.card.deck}</small>
      <p>{props.card.text || "A card is drawn"}</p>
    </div>
  );
}

function levelInWords({ level, mortgaged }: Pick<DeedView, "level" | "mortgaged">): string {
  if (mortgaged) return "mortgaged";
  return level === HOTEL ? "a hotel" : level > 0 ? counted(level, "house") : "";
}

interface SquareProps {
  square: number;
  table: TableView;
  layout: BoardLayout;
}

export function SquareCard({ square, table, layout }: SquareProps): JSX.Element {
  const cell = layout.cells.find((it) => it.square === square);
  const deed = table.deeds.find((it) => it.square === square);
  const cash = (amount: number) => money(layout.currency, amount);
  const owner = table.players[deed?.owner ?? -1];
  const group = table.deeds.filter((it) => it.group === deed?.group);
  const holders = table.players.flatMap(({ name }, seat) => {
    const count = group.filter((it) => it.owner === seat).length;
    return count > 0 ? `${name} has ${count}` : [];
  });
  return (
    <div class="card" style={{ "--band": cell?.band }}>
      <h3>{squareLabel(square, cell?.name)}</h3>
      {!deed && <p>{cell?.note || "Nothing happens here."}</p>}
      {deed && (
        <>
          <p>
            {owner ? `Owned by ${owner.name}` : `For sale at ${cash(deed.price)}`}
            {levelInWords(deed) && `, ${levelInWords(deed)}`}. The group {deed.group} has{" "}
            {counted(group.length, "deed")}
            {holders.length > 0 && `, of which ${holders.join(" and ")}`}.
          </p>
          <small>
            Rents: {deed.rents.map(cash).join(" · ")}.
            {deed.house_cost > 0 && ` A house costs ${cash(deed.house_cost)}.`}
          </small>
        </>
      )}
    </div>
  );
}
