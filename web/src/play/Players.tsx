// Who has what.
import type { JSX } from "preact";

import type { BoardLayout, CounterView, PlayerView } from "../../generated/types";
import { bandOf, Token } from "../components/Board";
import { counted, money, squareLabel } from "../format";
import type { Frame } from "./frames";

export function counterInWords({ name, value }: CounterView): string {
  return `${name.replaceAll("_", " ")}: ${value}`;
}

interface Props {
  frame: Frame;
  layout: BoardLayout;
  /** The seat that is marked. */
  active: number | null;
}

export function Players({ frame: { table, scene }, layout, active }: Props): JSX.Element {
  const hasMoney = table.players.some(
    ({ net_worth, is_bankrupt }) => net_worth !== 0 || is_bankrupt,
  );
  const payment = scene?.sight?.sight === "payment" ? scene.sight : null;
  const row = (player: PlayerView, seat: number) => {
    const tokens = player.tokens ?? [player.square];
    const places = [...new Set(tokens)].map((on) => {
      const label = squareLabel(on, layout.cells.find(({ square }) => square === on)?.name);
      const count = tokens.filter((other) => other === on).length;
      return tokens.length > 1 ? `${count} on ${label}` : `On ${label}`;
    });
    const facts = [
      player.character,
      ...(player.counters ?? []).map(counterInWords),
      player.in_jail ? "In jail" : places.join(", "),
      player.is_held && "held",
      player.turns_to_miss > 0 && `misses ${counted(player.turns_to_miss, "turn")}`,
      player.jail_cards > 0 && counted(player.jail_cards, "jail card"),
      ...(player.hand ?? []).map((card) => `holds “${card}”`),
      table.deeds.length > 0 && `worth ${money(layout.currency, player.net_worth)}`,
    ];
    const flow = seat === payment?.payer ? " pays" : seat === payment?.payee ? " gets" : "";
    return (
      <li key={seat} class={player.is_bankrupt ? "out" : seat === active ? "asked" : undefined}>
        <Token seat={seat} name={player.name} />
        <b>{player.name}</b>
        <span class={`cash${flow}`}>
          {player.is_bankrupt ? "Bankrupt" : hasMoney && money(layout.currency, player.cash)}
        </span>
        {!player.is_bankrupt && <small>{facts.filter(Boolean).join(" · ")}</small>}
        <span class="chips">
          {table.deeds
            .filter(({ owner }) => owner === seat)
            .map((deed) => (
              <i
                key={deed.square}
                class={deed.mortgaged ? "mortgaged" : undefined}
                title={squareLabel(deed.square, deed.name)}
                style={{ "--band": bandOf(layout, deed.group) }}
              />
            ))}
        </span>
      </li>
    );
  };
  return (
    <section class="panel" aria-label="The players">
      <ul class="players">{table.players.map(row)}</ul>
    </section>
  );
}
