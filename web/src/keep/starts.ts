// The games that a design can start from.
import { BLANK_BOARD, BLANK_RACE } from "../design/starters";
import { capitalised } from "../format";
import { goTo, store, tellFailure } from "../store";
import { openPreset, openRules } from "./open";

export interface Start {
  title: string;
  about: string;
  open: () => void;
}

const TITLES: Record<string, string> = {
  euler84: "Euler 84",
  ur: "Royal Game of Ur",
  mensch: "Mensch ärgere dich nicht",
  "classic-uk": "Classic UK",
  "classic-pre2008": "Classic before 2008",
};

function blank(title: string, about: string, text: string): Start {
  const open = () => {
    void openRules(text, { isCopy: true });
    goTo("Design");
  };
  return { title, about, open };
}

export const BLANKS = [
  blank("Blank board", "A ring of 20 empty squares, for a game with property", BLANK_BOARD),
  blank("Blank race", "A track of 30 squares, from start to finish", BLANK_RACE),
];

export function presetStarts(): Start[] {
  return store.presets.map(({ name, about }) => ({
    title: TITLES[name] ?? capitalised(name.replaceAll("-", " ")),
    about,
    open: () => void openPreset(name).catch(tellFailure),
  }));
}
