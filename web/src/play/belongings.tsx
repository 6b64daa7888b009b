// The fields of a position for counters, characters and kept cards.
import type { JSX } from "preact";

import type { CounterView } from "../../generated/types";
import { NumberInput, Select } from "../components/controls";
import { capitalised } from "../format";
import { listOf, tableOf, textOf } from "../json";
import { store } from "../store";
import type { PositionPlayer } from "./position";

type Counts = PositionPlayer["counters"];

interface CountersProps {
  /** The counters of the rules, with the values that they have at the table. */
  known: CounterView[] | undefined;
  given: Counts;
  onChange: (counters: Counts) => void;
}

/** One that the rules no longer have stays in sight, so that it can be cleared. */
export function CounterFields({ known = [], given = {}, onChange }: CountersProps): JSX.Element {
  const set = Object.keys(given).filter((name) => given[name] !== undefined);
  return (
    <>
      {[...new Set([...known.map(({ name }) => name), ...set])].map((name) => (
        <NumberInput
          key={name}
          label={capitalised(name.replaceAll("_", " "))}
          min={-1_000_000_000}
          placeholder={String(known.find((it) => it.name === name)?.value ?? "")}
          value={given[name] ?? null}
          onChange={(value) => onChange({ ...given, [name]: value ?? undefined })}
        />
      ))}
    </>
  );
}

interface Props {
  player: PositionPlayer;
  onChange: (player: PositionPlayer) => void;
}

export function CharacterAndHand({ player, onChange }: Props): JSX.Element {
  const keys = store.opened?.keys ?? {};
  const characters = Object.keys(tableOf(keys.characters));
  const cards = Object.values(tableOf(keys.decks))
    .flatMap((deck) => listOf(tableOf(deck).cards).map(tableOf))
    .flatMap((card) => (card.keep && card.text ? [textOf(card.text)] : []));
  const hand = player.hand ?? [];
  const named = (names: string[]) => [...new Set(names)].map((it) => [it, it] as const);
  const setCard = (at: number, card: string | undefined) =>
    onChange({ ...player, hand: hand.toSpliced(at, 1, ...(card === undefined ? [] : [card])) });
  return (
    <>
      {(characters.length > 0 || player.character) && (
        <Select<string | undefined>
          label="Character"
          value={player.character}
          options={[[undefined, "By seat"], ...named(characters)]}
          onChange={(character) => onChange({ ...player, character })}
        />
      )}
      {[...hand, ...(cards.length > 0 ? [undefined] : [])].map((card, at) => (
        <Select<string | undefined>
          key={at}
          label={`Kept card ${at + 1}`}
          value={card}
          options={[[undefined, "None"], ...named(cards)]}
          onChange={(next) => setCard(at, next)}
        />
      ))}
    </>
  );
}
