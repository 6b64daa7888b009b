// Which screen, tab and dialog are showing.
import { signal } from "@preact/signals";

import { inThisTab, setting } from "./storage";

export const AREAS = ["Games", "Design", "Answers", "Play", "Print", "Check", "Learn"] as const;
type Area = (typeof AREAS)[number];

const KEY = "brownopoly-studio-area";

function lastArea(): Area {
  try {
    return AREAS.find((name) => name === sessionStorage.getItem(KEY)) ?? "Games";
  } catch {
    return "Games";
  }
}

export const area = signal(lastArea());
area.subscribe((name) => {
  try {
    sessionStorage.setItem(KEY, name);
  } catch {
    // After a reload the page then opens on the gallery.
  }
});

/** The names in each screen's row of tabs. */
export interface Tab {
  design:
    | "Square"
    | "Game"
    | "Tokens"
    | "Dice"
    | "Cards"
    | "Groups"
    | "Money"
    | "Counters"
    | "Characters"
    | "Ending"
    | "In words";
  answers:
    | "Balance"
    | "Odds"
    | "Paybacks"
    | "Race length"
    | "Best play"
    | "Cash"
    | "Tournament"
    | "Compare";
  play: "Play a game" | "Who wins from here?";
  check: "Counts or a trace" | "A dice log";
  learn: "The odds spread" | "A simulation closes in";
}

export const tabs = inThisTab<Tab>("tabs", {
  design: "Square",
  answers: "Balance",
  play: "Play a game",
  check: "Counts or a trace",
  learn: "The odds spread",
});
export const dialog = signal<"open" | "share" | null>(null);
export const selectedSquare = inThisTab("square", 0);
export const showsText = setting("shows-text", false);

export function goTo(name: Area): void {
  area.value = name;
}

export function showTab<Screen extends keyof Tab>(screen: Screen, name: Tab[Screen]): void {
  tabs.value = { ...tabs.value, [screen]: name };
}

export function openDialog(name: "open" | "share"): void {
  dialog.value = name;
}

export function closeDialog(): void {
  dialog.value = null;
}

export function selectSquare(square: number): void {
  selectedSquare.value = square;
}

export function showText(isShown: boolean): void {
  showsText.value = isShown;
}
