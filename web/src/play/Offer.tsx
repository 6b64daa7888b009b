// A trade that is on offer, as what each side gets.
import type { JSX } from "preact";

import type { BoardLayout, Bundle, DeedView, TableView, Trade } from "../../generated/types";
import { bandOf } from "../components/Board";
import { counted, money, squareLabel } from "../format";

interface Props {
  from: number;
  trade: Trade;
  table: TableView;
  layout: BoardLayout;
}

export function Offer({ from, trade, table, layout }: Props): JSX.Element {
  const ownerAfter = ({ square, owner }: DeedView) =>
    trade.give.squares.includes(square)
      ? trade.to
      : trade.take.squares.includes(square)
        ? from
        : owner;
  const side = (seat: number, { cash, squares, jail_cards }: Bundle) => {
    const deed = (own: DeedView) => {
      const group = table.deeds.filter((it) => it.group === own.group);
      const count = group.filter((it) => ownerAfter(it) === seat).length;
      const band = bandOf(layout, own.group);
      return (
        <li key={own.square} style={{ "--band": band }}>
          <span>
            {own.name || squareLabel(own.square, "")}{" "}
            {own.mortgaged && <b class="badge">mortgaged</b>}
            {count === group.length && <b class="badge good">whole group</b>}
            <small>
              {money(layout.currency, own.price)}, making {count} of {group.length} in {own.group}
            </small>
          </span>
        </li>
      );
    };
    return (
      <div class="item">
        <h3>{table.players[seat]?.name} gets</h3>
        <ul class="deeds">
          {table.deeds.filter(({ square }) => squares.includes(square)).map(deed)}
          {jail_cards > 0 && <li>{counted(jail_cards, "jail card")}</li>}
          {cash > 0 && <li>{money(layout.currency, cash)} in cash</li>}
          {squares.length + jail_cards + cash === 0 && <li>Nothing</li>}
        </ul>
      </div>
    );
  };
  const traded = [...trade.give.squares, ...trade.take.squares];
  return (
    <>
      <div class="pair offer">
        {side(trade.to, trade.give)}
        {side(from, trade.take)}
      </div>
      {table.deeds.some(({ square, mortgaged }) => mortgaged && traded.includes(square)) && (
        <small>Whoever gets a mortgaged deed has to lift the mortgage, or pay its interest.</small>
      )}
    </>
  );
}
