// The studio's one store: every value that outlives a component, and the actions that change them.
// Only this file may be imported from outside its folder.
import type { ReadonlySignal } from "@preact/signals";

import { faults, good, headlines, isReading, isSolving, layout, opened, trouble } from "./board";
import { schema } from "./catalogue";
import { logFile, outputFiles, pastedLog, pastedOutput } from "./checking";
import { forms } from "./forms";
import {
  failedGame,
  game,
  isGameBusy,
  otherGames,
  people,
  showsAdvice,
  shownGame,
  speed,
} from "./game";
import { area, dialog, selectedSquare, showsText, tabs } from "./navigation";
import { notices } from "./notices";
import { corrections, sheet } from "./sheet";
import { isUnstored } from "./storage";
import { versions } from "./versions";
import { canRedo, canUndo, design, designId, otherDesigns, rulesText, visit } from "./workspace";

// prettier-ignore
const signals = {
  area, dialog, tabs, selectedSquare, showsText, forms, notices, isUnstored,
  design, designId, otherDesigns, versions, rulesText, visit, canUndo, canRedo,
  good, layout, headlines, opened, faults, trouble, isReading, isSolving,
  game, otherGames, people, shownGame, failedGame, isGameBusy, speed, showsAdvice,
  pastedOutput, pastedLog, outputFiles, logFile,
  sheet, corrections, schema,
};

type Store = { readonly [Name in keyof typeof signals]: Readonly<(typeof signals)[Name]["value"]> };

/** A component that reads one of these is drawn again when it changes. */
export const store = Object.defineProperties(
  {},
  Object.fromEntries(
    Object.entries(signals).map(([name, signal]) => [name, { get: () => signal.value }]),
  ),
) as Store;

/** Tells a listener of a value, now and at each change. Gives the function that ends that. */
export function watch<Name extends keyof Store>(
  name: Name,
  listener: (value: Store[Name]) => void,
): () => void {
  return (signals[name] as unknown as ReadonlySignal<Store[Name]>).subscribe(listener);
}

export { describesRace, followTheRules, keysOf, type GoodRules, type Keys } from "./board";
export { loadCatalogue } from "./catalogue";
export {
  addOutputFiles,
  pasteLog,
  pasteOutput,
  removeOutputFile,
  setLogFile,
  type GivenFile,
} from "./checking";
export { dropDraft, noteDraft, takeDraft } from "./draft";
export { revise, reviseBy } from "./edits";
export { takeOverFirstStorage } from "./firstStorage";
export { fillIn, type GameOptions } from "./forms";
export {
  forgetGame,
  giveUpGame,
  makeMove,
  markAsWatched,
  resumeGame,
  resumeNearly,
  seatPeople,
  setSpeed,
  showAdvice,
  startGame,
  takeBack,
  turnToGame,
  type StoredGame,
} from "./game";
export { Job, subjectOf } from "./job";
export { jobs, type AdviceJob, type CheckedFile } from "./jobs";
export {
  AREAS,
  closeDialog,
  goTo,
  openDialog,
  selectSquare,
  showTab,
  showText,
  type Tab,
} from "./navigation";
export { attempt, dismiss, tell, tellFailure } from "./notices";
export {
  addPictures,
  forgetUnusedPictures,
  hasPicture,
  pictureAddress,
  pictureFiles,
} from "./pictures";
export { correct, setSheet } from "./sheet";
export type { Piece } from "./shelf";
export { forgetVersion, keepVersion, type Version } from "./versions";
export {
  forgetDesign,
  inOrder,
  openDesign,
  redo,
  setPosition,
  turnTo,
  typeText,
  undo,
  type Design,
  type Pictures,
  type Source,
} from "./workspace";
