// Puts a trade together.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Advise, Bundle, Move, SessionView, TableView } from "../../generated/types";
import { Checkbox, Form, NumberInput, Select, whenValid } from "../components/controls";
import { Dialog } from "../components/Dialog";
import type { Options } from "../engine/ask";
import { money, squareLabel } from "../format";
import { Job, makeMove, type AdviceJob } from "../store";
import { adviseInGame, AdviceShown } from "./advice";

export interface Terms {
  to: number;
  give: Bundle;
  take: Bundle;
}

const NOTHING: Bundle = { cash: 0, squares: [], jail_cards: 0 };

export function noTerms(table: TableView, seat: number): Terms {
  return {
    to: table.players.findIndex((it, other) => other !== seat && !it.is_bankrupt),
    give: NOTHING,
    take: NOTHING,
  };
}

/** Advice weighs the deeds and the cash. */
export function adviceOptions({ give, take }: Terms): Options<Advise> {
  return {
    about: "trade",
    give: give.squares.map(String),
    take: take.squares.map(String),
    cash: give.cash - take.cash,
  };
}

export function hasDeeds({ give, take }: Terms): boolean {
  return give.squares.length + take.squares.length > 0;
}

interface TermsProps {
  table: TableView;
  seat: number;
  currency: string;
  terms: Terms;
  /** Whether the partner is given, as in a counter-offer. */
  hasPartner?: boolean;
  onChange: (terms: Terms) => void;
}

export function TradeTerms(props: TermsProps): JSX.Element {
  const { table, seat, currency, terms, hasPartner, onChange } = props;
  const partners = table.players.flatMap(({ name, is_bankrupt }, other) =>
    other === seat || is_bankrupt ? [] : [[other, name] as const],
  );
  const side = (owner: number, bundle: Bundle, set: (bundle: Bundle) => void) => {
    const player = table.players[owner];
    const toggle = (square: number, isIn: boolean) =>
      set({
        ...bundle,
        squares: isIn ? [...bundle.squares, square] : bundle.squares.filter((it) => it !== square),
      });
    return (
      <fieldset key={owner}>
        <legend>{player?.name} gives</legend>
        <p class="faint">Has {money(currency, player?.cash ?? 0)} in cash.</p>
        {table.deeds
          .filter((deed) => deed.owner === owner)
          .map(({ square, name, group, price, mortgaged, level }) => (
            <Checkbox
              key={square}
              label={squareLabel(square, name)}
              hint={`${group}, ${money(currency, price)}${mortgaged ? ", mortgaged" : ""}${level > 0 ? ", has buildings" : ""}`}
              checked={bundle.squares.includes(square)}
              onChange={(isIn) => toggle(square, isIn)}
            />
          ))}
        <NumberInput
          label={`Cash from ${player?.name}`}
          max={Math.max(player?.cash ?? 0, 0)}
          value={bundle.cash}
          onChange={(cash) => set({ ...bundle, cash: cash ?? 0 })}
        />
        {Boolean(player?.jail_cards) && (
          <NumberInput
            label={`Jail cards from ${player?.name}`}
            max={player?.jail_cards}
            value={bundle.jail_cards}
            onChange={(count) => set({ ...bundle, jail_cards: count ?? 0 })}
          />
        )}
      </fieldset>
    );
  };
  return (
    <>
      {!hasPartner && (
        <Select
          label="Trade with"
          value={terms.to}
          options={partners}
          onChange={(to) => onChange({ ...terms, to, take: NOTHING })}
        />
      )}
      <div class="pair">
        {side(seat, terms.give, (give) => onChange({ ...terms, give }))}
        {side(terms.to, terms.take, (take) => onChange({ ...terms, take }))}
      </div>
    </>
  );
}

interface Props {
  view: SessionView;
  seat: number;
  currency: string;
  onClose: () => void;
}

export function TradeDialog({ view, seat, currency, onClose }: Props): JSX.Element {
  // A counter-offer starts as the offer that it answers.
  const [from, offered] = view.offer ?? [];
  const [terms, setTerms] = useState<Terms>(() =>
    offered ? { to: from ?? 0, give: offered.take, take: offered.give } : noTerms(view.table, seat),
  );
  const [advice] = useState<AdviceJob>(() => new Job());
  useEffect(() => () => advice.clear(), [terms]);
  const offer = async () => {
    const move: Move = offered ? { counter: terms } : { act: { action: "offer", ...terms } };
    if (await makeMove(move)) onClose();
  };
  const weigh = () => whenValid(() => adviseInGame(advice, view, adviceOptions(terms), terms.to));
  const title = offered
    ? `A counter-offer to ${view.table.players[terms.to]?.name ?? ""}`
    : "Offer a trade";
  return (
    <Dialog title={title} onClose={onClose}>
      <Form class="stack" onSubmit={offer}>
        <TradeTerms
          table={view.table}
          {...{ seat, currency, terms }}
          hasPartner={Boolean(offered)}
          onChange={setTerms}
        />
        <div class="row">
          <button class="primary" data-once>
            Make the offer
          </button>
          {!offered && (
            <button type="button" disabled={!hasDeeds(terms)} onClick={weigh}>
              Is it a good trade?
            </button>
          )}
        </div>
      </Form>
      <AdviceShown job={advice} />
    </Dialog>
  );
}
