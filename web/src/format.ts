// Numbers and words as the page shows them.

export function grouped(number: number): string {
  return number.toLocaleString("en-US", { maximumFractionDigits: 1 });
}

export function percent(share: number, decimals = 1): string {
  return `${(100 * share).toFixed(decimals)}%`;
}

export function points(share: number): string {
  return `${share < 0 ? "−" : "+"}${Math.abs(100 * share).toFixed(1)}`;
}

export function money(currency: string, amount: number): string {
  return `${amount < 0 ? "−" : ""}${currency}${grouped(Math.abs(amount))}`;
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** One of the engine's messages, which start with a small letter and have no full stop. */
export function sentence(text: string): string {
  const hasFileName = /^\S+\.\w+[,: ]/.test(text);
  const quoted = text.replace(/`([^`]*)`/g, "“$1”");
  return (hasFileName ? quoted : capitalised(quoted)) + (/[.?!]$/.test(text) ? "" : ".");
}

/** A name with the time that tells it from others of that name. */
export function dated(name: string, time: number): string {
  const when = new Date(time).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "medium",
  });
  return `${name}, ${when}`;
}

export function squareLabel(index: number, name: string | undefined): string {
  return name ? `${name} (${index})` : `Square ${index}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
