// What the game asks of a person, and their ways to answer.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import type {
  Action,
  BoardLayout,
  Choice,
  DeedView,
  SeatSetup,
  SessionView,
} from "../../generated/types";
import { bandOf, Token } from "../components/Board";
import { Form, NumberInput, Select } from "../components/controls";
import { capitalised, money, squareLabel } from "../format";
import { jobs, makeMove, store } from "../store";
import { adviseInGame, AdviceToFollow } from "./advice";
import { Offer } from "./Offer";
import { SquareCard } from "./Spotlight";
import { TradeDialog } from "./TradeDialog";

/** More answers than this are picked from a list. */
const MAX_BUTTONS = 6;
/** A press this soon after a question has come up was meant for the one before. */
const MS_TO_READ = 400;
const ON_DEEDS: Record<string, string> = {
  build: "Build",
  sell: "Sell",
  sell_all: "Sell all",
  mortgage: "Mortgage",
  lift: "Lift mortgage",
};

const advice = jobs.gameAdvice;

const act = (action: Action) =>
  void makeMove(action.action === "accept" ? "accept" : { act: action });

interface Props {
  view: SessionView;
  seats: SeatSetup[];
  layout: BoardLayout;
  /** What stands between the question and its answers. */
  children: ComponentChildren;
}

/**
 * Keeps the keyboard at the decision. Enter may be pressed out of habit, so it only rolls, or
 * builds again where it has just built. Any other question has to be gone into with Tab.
 */
function placeKeyboard(panel: HTMLElement, isManaging: boolean): void {
  const active = document.activeElement;
  if (!active?.contains(panel) && !panel.contains(active)) return;
  if (isManaging && active?.matches("[data-action=build]")) return;
  const target = panel.querySelector<HTMLElement>(isManaging ? "button.primary" : "h2");
  target?.focus({ preventScroll: true });
}

export function Decision({ view, seats, layout, children }: Props): JSX.Element {
  const [isTrading, setIsTrading] = useState(false);
  const panel = useRef<HTMLElement>(null);
  const { decision, table, actions } = view;
  const [lastRead, setLastRead] = useState<SessionView | null>(null);
  const isWaiting = store.isGameBusy || lastRead !== view;
  useEffect(() => {
    const timer = setTimeout(() => setLastRead(view), MS_TO_READ);
    return () => clearTimeout(timer);
  }, [view]);
  useLayoutEffect(() => {
    setIsTrading(false);
    if (panel.current) placeKeyboard(panel.current, decision?.question === "manage");
  }, [view]);
  const takenOver = decision?.question === "take_over" ? decision.square : null;
  const onDeeds = actions.filter(
    ({ action }) =>
      action.action in ON_DEEDS && !(action.action === "lift" && action.square === takenOver),
  );
  const answers = actions.filter((it) => !onDeeds.includes(it) && it.action.action !== "bid");
  const bids = actions.flatMap(({ action }) => (action.action === "bid" ? action.amount : []));
  const isManaging = decision?.question === "manage";
  const mayTrade = isManaging && table.deeds.some(({ owner }) => owner !== null);
  const hasDeeds = (seat: number) => table.deeds.some(({ owner }) => owner === seat);
  const others = seats.flatMap(({ bot, name }, seat) =>
    isManaging &&
    !view.is_after_trade &&
    decision.seat === table.mover &&
    seat !== decision.seat &&
    !bot &&
    hasDeeds(seat)
      ? { name, seat }
      : [],
  );
  return (
    <section class="panel decision" aria-label="Your decision" aria-busy={isWaiting} ref={panel}>
      <h2 aria-live="polite" tabIndex={-1}>
        {view.winner !== null && <Token seat={view.winner} name="" />} <span>{view.question}</span>
      </h2>
      {children}
      {view.offer && <Offer from={view.offer[0]} trade={view.offer[1]} {...{ table, layout }} />}
      {decision && "square" in decision && (
        <SquareCard square={decision.square} {...{ table, layout }} />
      )}
      {actions.some(({ from }) => from !== null) && (
        <small>Touch one of the tokens that are marked, or choose here.</small>
      )}
      <div
        class="stack"
        role="group"
        aria-label="Your answers"
        aria-disabled={isWaiting}
        data-once
        onClickCapture={(event) => {
          if (!isWaiting) return;
          event.preventDefault();
          event.stopPropagation();
        }}
      >
        {bids.length > 0 && <Bid key={view.saved_table} bids={bids} />}
        {answers.length > MAX_BUTTONS ? (
          <ManyAnswers key={view.saved_table} answers={answers} />
        ) : (
          <div class="row">
            {answers.map(({ action, text }, at) => (
              <button
                key={text}
                class={at === 0 && bids.length === 0 ? "primary" : undefined}
                onClick={() => act(action)}
              >
                {capitalised(text)}
              </button>
            ))}
            {view.offer && <button onClick={() => setIsTrading(true)}>Make a counter-offer</button>}
            {decision?.question === "trade" && seats.some(({ bot }) => bot) && (
              <button onClick={() => void makeMove("decline_offers")}>
                Decline all bots until my turn
              </button>
            )}
            {mayTrade && <button onClick={() => setIsTrading(true)}>Trade</button>}
            {others.map(({ name, seat }) => (
              <button key={seat} onClick={() => void makeMove({ hand_to: seat })}>
                Let {name} build or trade first
              </button>
            ))}
          </div>
        )}
        {onDeeds.length > 0 && (
          <DeedActions
            choices={onDeeds}
            deeds={table.deeds}
            layout={layout}
            isUrgent={answers.length === 0}
          />
        )}
        <AdviceToFollow job={advice} view={view} />
        {decision && (
          <div class="row">
            <button
              class="quiet"
              disabled={advice.isRunning}
              onClick={() => adviseInGame(advice, view)}
            >
              {advice.result ? "Look closer" : "Ask for advice"}
            </button>
            {mayTrade && (
              <button class="quiet" onClick={() => adviseInGame(advice, view, { about: "turn" })}>
                Plan my whole turn
              </button>
            )}
            {!view.offer && (
              <button class="quiet" onClick={() => void makeMove("delegate")}>
                Decide for me
              </button>
            )}
          </div>
        )}
      </div>
      {isTrading && decision && (
        <TradeDialog
          view={view}
          seat={decision.seat}
          currency={layout.currency}
          onClose={() => setIsTrading(false)}
        />
      )}
    </section>
  );
}

/**
 * The engine lists the least bid, a deed's price if the player has more than that, and all their
 * cash. The bid starts at that price, or else at the least.
 */
function Bid({ bids }: { bids: number[] }): JSX.Element {
  const [amount, setAmount] = useState<number | null>(bids.at(-2) ?? bids[0] ?? null);
  return (
    <Form onSubmit={() => act({ action: "bid", amount: amount ?? 0 })}>
      <NumberInput
        label="Your highest bid"
        isRequired
        min={bids[0]}
        max={bids.at(-1)}
        value={amount}
        onChange={setAmount}
      />
      <button class="primary">Bid</button>
    </Form>
  );
}

function ManyAnswers({ answers }: { answers: Choice[] }): JSX.Element {
  const [chosen, setChosen] = useState(0);
  const action = answers[chosen]?.action;
  return (
    <Form onSubmit={() => action && act(action)}>
      <Select
        label="Your choice"
        value={chosen}
        options={answers.map(({ text }, at) => [at, capitalised(text)] as const)}
        onChange={setChosen}
      />
      <button class="primary">Do it</button>
    </Form>
  );
}

interface DeedProps {
  choices: Choice[];
  deeds: DeedView[];
  layout: BoardLayout;
  /** Whether there is no other answer. */
  isUrgent: boolean;
}

function DeedActions({ choices, deeds, layout, isUrgent }: DeedProps): JSX.Element {
  const canBuild = choices.some(({ action: { action } }) => action === "build");
  const row = (deed: DeedView) => {
    const own = choices.filter(({ action }) => "square" in action && action.square === deed.square);
    const band = bandOf(layout, deed.group);
    return own.length === 0 ? null : (
      <li key={deed.square} style={{ "--band": band }}>
        <span>{deed.name || squareLabel(deed.square, "")}</span>
        {own.map(({ action, text, amount }) => (
          <button
            key={action.action}
            class="small"
            data-action={action.action}
            title={capitalised(text)}
            aria-label={capitalised(text)}
            onClick={() => act(action)}
          >
            {ON_DEEDS[action.action]} {amount !== null && money(layout.currency, amount)}
          </button>
        ))}
      </li>
    );
  };
  return (
    <details open={isUrgent || canBuild}>
      <summary>
        {canBuild ? "Build, sell or mortgage" : "Sell, mortgage or lift a mortgage"}
      </summary>
      <ul class="deeds">{deeds.map(row)}</ul>
    </details>
  );
}
