// The difference between two texts, which takes far less storage than a second text.

export interface Patch {
  from: number;
  to: number;
  insert: string;
}

/** What turns `old` into `next`: all between their common start and their common end. */
export function patchBetween(old: string, next: string): Patch {
  const shorter = Math.min(old.length, next.length);
  let from = 0;
  while (from < shorter && old[from] === next[from]) from++;
  let kept = 0;
  while (kept < shorter - from && old.at(-1 - kept) === next.at(-1 - kept)) kept++;
  return { from, to: old.length - kept, insert: next.slice(from, next.length - kept) };
}

export function patched(text: string, { from, to, insert }: Patch): string {
  return text.slice(0, from) + insert + text.slice(to);
}
