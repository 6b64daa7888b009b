// Short messages about what has just happened.
import { signal } from "@preact/signals";

import { Refused } from "../engine/ask";
import { Cancelled } from "../engine/engine";
import { messageOf } from "../format";

const MS_SHOWN = 7000;

export interface Notice {
  text: string;
  isFailure: boolean;
}

export const notices = signal<Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

export function dismissFailures(): void {
  notices.value = notices.value.filter(({ isFailure }) => !isFailure);
}

function add(notice: Notice): void {
  notices.value = [...notices.value.filter(({ text }) => text !== notice.text).slice(-2), notice];
}

export function tell(text: string): void {
  const notice = { text, isFailure: false };
  add(notice);
  setTimeout(() => dismiss(notice), MS_SHOWN);
}

/** It stays until it is dismissed. */
export function tellFailure(error: unknown): void {
  if (error instanceof Cancelled) return;
  const fault = error instanceof Refused ? error.refusal.faults.find((it) => !it.is_warning) : null;
  const first = fault ? ` In line ${fault.line} of ${fault.source}: ${fault.message}.` : "";
  add({ text: messageOf(error) + first, isFailure: true });
}

/** Does some work at once, and tells of its failure. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    tellFailure(error);
  }
}
