// Work that this browser holds, each piece to open or to forget.
import type { JSX } from "preact";

import { capitalised } from "../format";

interface Props<Item> {
  title: string;
  items: readonly Item[];
  /** What tells an item from the others, beside its name. */
  hintOf?: (item: Item) => string;
  onOpen: (item: Item) => void;
  onForget: (item: Item) => void;
}

export function StoredList<Item extends { id: string; name: string }>(
  props: Props<Item>,
): JSX.Element | null {
  const { title, items, hintOf, onOpen, onForget } = props;
  return items.length === 0 ? null : (
    <section class="stack" aria-label={title}>
      <h3>{title}</h3>
      <ul class="versions">
        {items.map((item) => (
          <li key={item.id}>
            <button onClick={() => onOpen(item)}>{item.name}</button>
            <button
              class="quiet"
              aria-label={`Forget ${item.name}`}
              onClick={() => confirm(`Forget ${item.name}?`) && onForget(item)}
            >
              Forget
            </button>
            {hintOf && <small>{capitalised(hintOf(item))}</small>}
          </li>
        ))}
      </ul>
    </section>
  );
}
