// The browser's storage, format 2. What it refuses is held in memory, and offered to it again.
import { signal, type Signal } from "@preact/signals";

import { tellFailure } from "./notices";

export const PREFIX = "brownopoly-studio-2:";

const refused = new Map<string, string>();

/** Whether some work would be gone if this tab were closed. */
export const isUnstored = signal(false);

/** A browser may forbid even a look at its storage. */
function orElse<Value>(fallback: Value, work: () => Value): Value {
  try {
    return work();
  } catch {
    return fallback;
  }
}

export function storedKeys(): string[] {
  return orElse([], () => Object.keys(localStorage));
}

export function read(key: string): string | null {
  return refused.get(key) ?? orElse(null, () => localStorage.getItem(key));
}

function offerRefused(): void {
  for (const [key, text] of refused) {
    orElse(false, () => {
      localStorage.setItem(key, text);
      return refused.delete(key);
    });
  }
  isUnstored.value = refused.size > 0;
}

export function write(key: string, text: string): void {
  refused.set(key, text);
  offerRefused();
}

export function erase(key: string): void {
  refused.delete(key);
  orElse(undefined, () => localStorage.removeItem(key));
  offerRefused();
}

/** Hears of each key that another tab changes, or of null if any may have changed. */
export function watchOtherTabs(listener: (key: string | null) => void): void {
  addEventListener("storage", ({ key }) => listener(key));
  addEventListener("pageshow", ({ persisted }) => persisted && listener(null));
}

// What was refused must not be written over another tab's work later. Its shelf makes a copy of it.
addEventListener("storage", ({ key, newValue }) => {
  if (key !== null && newValue !== null) refused.delete(key);
  offerRefused();
});

addEventListener("beforeunload", (event) => {
  offerRefused();
  if (isUnstored.value) event.preventDefault();
});

/** Whether a value has the kinds of an example, in which a list's first item stands for all. */
function isLike(value: unknown, example: unknown): boolean {
  if (Array.isArray(example)) {
    return Array.isArray(value) && value.every((item) => isLike(item, example[0]));
  }
  if (example === null || example === undefined) return true;
  if (typeof example !== "object") return typeof value === typeof example;
  if (typeof value !== "object" || value === null) return false;
  const fields = value as Record<string, unknown>;
  return Object.entries(example).every(([key, part]) => isLike(fields[key], part));
}

/** Undefined if the text is neither null nor a value like the example. */
function parsed(text: string, example: unknown): unknown {
  const value = orElse<unknown>(undefined, () => JSON.parse(text));
  return value === null || isLike(value, example) ? value : undefined;
}

/** The value under a key, or null. One that is not like the example is set aside. */
export function readValue(key: string, example: unknown): unknown {
  const text = read(key) ?? "null";
  const value = parsed(text, example);
  if (value !== undefined) return value;
  write(`damaged:${key}`, text);
  if (!refused.delete(`damaged:${key}`)) erase(key);
  tellFailure("Some of your stored work is damaged. It has been set aside in this browser.");
  return null;
}

/** A value that outlives a reload of this tab. `example` shows what it has to look like. */
export function inThisTab<Value>(
  name: string,
  initial: Value,
  example: unknown = initial,
): Signal<Value> {
  const key = PREFIX + name;
  const kept = parsed(orElse(null, () => sessionStorage.getItem(key)) ?? "", example);
  const value = signal(kept === undefined ? initial : (kept as Value));
  value.subscribe((next) =>
    orElse(undefined, () => {
      // An older value must not come back if there is no room for this one.
      sessionStorage.removeItem(key);
      sessionStorage.setItem(key, JSON.stringify(next));
    }),
  );
  return value;
}

/** A value that each tab has for itself. A new tab starts with the one that was set last. */
export function setting<Value>(
  name: string,
  initial: Value,
  example: unknown = initial,
): Signal<Value> {
  const latest = readValue(PREFIX + name, example) as Value | null;
  const value = inThisTab(name, latest ?? initial, example);
  let before = value.peek();
  value.subscribe((next) => {
    if (next !== before) write(PREFIX + name, JSON.stringify((before = next)));
  });
  return value;
}
