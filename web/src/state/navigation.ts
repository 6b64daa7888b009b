// Which screen and which dialog are showing.
import { signal } from "@preact/signals";

export const AREAS = ["Design", "Answers", "Play", "Check", "Learn"] as const;
export type Area = (typeof AREAS)[number];

const KEY = "brownopoly-studio-area";

function lastArea(): Area {
  try {
    return AREAS.find((name) => name === sessionStorage.getItem(KEY)) ?? "Design";
  } catch {
    return "Design";
  }
}

export const area = signal(lastArea());
area.subscribe((name) => {
  try {
    sessionStorage.setItem(KEY, name);
  } catch {
    // After a reload the page then opens on the design.
  }
});

export const playMode = signal<"Play a game" | "Who wins from here?">("Play a game");
export const dialog = signal<"open" | "share" | null>(null);
