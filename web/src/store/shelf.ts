// Stored work of one kind. Each piece has a key of its own, so tabs that work on different pieces
// never meet. Tabs that show the same piece follow each other, and only a user's change is written.
import { batch, computed, signal, type Signal } from "@preact/signals";

import { tell } from "./notices";
import {
  erase,
  PREFIX,
  read,
  readValue,
  setting,
  storedKeys,
  watchOtherTabs,
  write,
} from "./storage";

const MAX_WRITERS = 12;

interface Stored<Value> {
  /** When it was written, in milliseconds. */
  changed: number;
  /** The latest write of each of the last tabs that wrote it, which shows what a writer had seen. */
  writes: { tab: string; changed: number }[];
  value: Value;
}

export interface Piece<Value> extends Stored<Value> {
  id: string;
}

function freshId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join("");
}

const THIS_TAB = freshId();
let lastWritten = 0;

export class Shelf<Value> {
  private readonly pieces = signal(new Map<string, Piece<Value>>());
  /** Each piece's text as this tab last read or wrote it. */
  private readonly seen = new Map<string, string | null>();
  private readonly prefix: string;
  private readonly openId: Signal<string | null>;

  /** The piece that this tab has open. */
  readonly open = computed(() => this.pieces.value.get(this.openId.value ?? "") ?? null);
  /** All but the open one, the latest first. */
  readonly others = computed(() =>
    [...this.pieces.value.values()]
      .filter(({ id }) => id !== this.openId.value)
      .sort((a, b) => b.changed - a.changed),
  );

  /** `example` shows what a stored value has to look like. */
  constructor(
    private readonly kind: string,
    private readonly example: unknown,
  ) {
    this.prefix = `${PREFIX}${kind}:`;
    this.openId = setting<string | null>(`open-${kind}`, null, "");
    const look = (key: string | null) => {
      const known = () => [...this.seen.keys()].map((id) => this.prefix + id);
      for (const own of key === null ? [...storedKeys(), ...known()] : [key]) {
        if (own.startsWith(this.prefix)) this.catchUp(own.slice(this.prefix.length));
      }
    };
    look(null);
    watchOtherTabs(look);
  }

  /** Gives the new piece's id. */
  add(value: Value): string {
    const id = freshId();
    this.store(id, value);
    return id;
  }

  /** Stores a piece again that has been removed. */
  putBack(id: string, value: Value): void {
    this.catchUp(id);
    if (!this.has(id)) this.store(id, value);
  }

  /** Opens a piece in this tab, and in any tab that is opened next. */
  choose(id: string | null): void {
    this.openId.value = id;
    write(`${PREFIX}open-${this.kind}`, JSON.stringify(id));
  }

  has(id: string): boolean {
    return this.pieces.value.has(id);
  }

  /** Changes the open piece. */
  change(value: Value): void {
    batch(() => {
      const id = this.openId.value;
      if (id === null) return this.choose(this.add(value));
      if (this.hasChanged(id) && read(this.prefix + id) !== null) return this.branch(id, value);
      this.store(id, value);
      this.choose(id);
    });
  }

  /** A piece that another tab has open, or has just changed, stays. */
  remove(id: string): void {
    if (this.hasChanged(id)) return this.catchUp(id);
    erase(this.prefix + id);
    this.note(id, null);
  }

  private hasChanged(id: string): boolean {
    return read(this.prefix + id) !== (this.seen.get(id) ?? null);
  }

  private note(id: string, stored: Stored<Value> | null): void {
    this.seen.set(id, read(this.prefix + id));
    const pieces = new Map(this.pieces.peek());
    if (stored) pieces.set(id, { ...stored, id });
    else pieces.delete(id);
    this.pieces.value = pieces;
  }

  private store(id: string, value: Value): void {
    const changed = (lastWritten = Math.max(Date.now(), lastWritten + 1));
    const earlier = this.pieces.peek().get(id)?.writes ?? [];
    const writes = [...earlier.filter(({ tab }) => tab !== THIS_TAB), { tab: THIS_TAB, changed }];
    const stored = { changed, writes: writes.slice(-MAX_WRITERS), value };
    write(this.prefix + id, JSON.stringify(stored));
    this.note(id, stored);
  }

  private load(id: string): Stored<Value> | null {
    const example = { changed: 0, writes: [{ tab: "", changed: 0 }], value: this.example };
    return readValue(this.prefix + id, example) as Stored<Value> | null;
  }

  private catchUp(id: string): void {
    if (!this.hasChanged(id)) return;
    const [mine, theirs] = [this.pieces.peek().get(id), this.load(id)];
    if (mine && !theirs && id === this.openId.peek()) return this.store(id, mine.value);
    const isUnseen =
      mine?.writes.at(-1)?.tab === THIS_TAB &&
      theirs?.writes.every(({ tab, changed }) => tab !== THIS_TAB || changed !== mine.changed) &&
      JSON.stringify(theirs.value) !== JSON.stringify(mine.value);
    if (isUnseen) this.branch(id, mine.value);
    else this.note(id, theirs);
  }

  /** Two tabs have changed a piece without seeing each other's change, so this one takes a copy. */
  private branch(id: string, value: Value): void {
    batch(() => {
      const copy = this.add(value);
      if (id === this.openId.peek()) this.choose(copy);
      this.note(id, this.load(id));
    });
    tell("Another tab changed this at the same time. Both are kept, and this tab shows its own.");
  }
}
