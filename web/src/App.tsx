import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { Answers } from "./answers/Answers";
import { Check } from "./check/Check";
import { Tabs } from "./components/controls";
import { NeedsRules } from "./components/JobStatus";
import { Notices } from "./components/Notices";
import { Design } from "./design/Design";
import { ImportDialog } from "./design/ImportDialog";
import { Gallery } from "./gallery/Gallery";
import { Guide } from "./gallery/Guide";
import { OpenDialog } from "./keep/OpenDialog";
import { ShareDialog } from "./keep/ShareDialog";
import { Learn } from "./learn/Learn";
import { Play } from "./play/Play";
import { Print } from "./print/Print";
import { AREAS, goTo, openDialog, redo, store, takeBack, undo, type GoodRules } from "./store";

const SCREENS: Record<string, (props: { rules: GoodRules }) => JSX.Element> = {
  Answers,
  Play,
  Print,
  Check,
  Learn,
};

function Screen(): JSX.Element {
  if (store.area === "Games") return <Gallery />;
  const Current = SCREENS[store.area];
  if (!Current) return <Design />;
  // A game in progress has rules of its own.
  if (!store.good) return Current === Play ? <Play rules={null} /> : <NeedsRules />;
  const isBehind = store.good.text !== store.rulesText && !store.isReading;
  return (
    <>
      {isBehind && (
        <p class="banner failure">
          The rules have a fault, so this uses the last ones that worked. See Design.
        </p>
      )}
      <Current rules={store.good} />
    </>
  );
}

export function App(): JSX.Element {
  // A game hides the rules, so there Undo is about its moves.
  const played = store.area === "Play" && store.tabs.play === "Play a game" ? store.game : null;
  // A button that leads to another screen goes with its own, and would leave the keyboard nowhere.
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    if (document.activeElement === document.body && store.area !== "Games")
      main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [store.area]);
  return (
    <>
      <header>
        <h1>
          <span class="logo" aria-hidden="true" />
          <span class="brand">Brownopoly</span> <span class="faint">studio</span>
        </h1>
        <Tabs label="Areas" names={AREAS} current={store.area} onChange={goTo} />
        <div class="tools">
          <button
            class="quiet"
            aria-label="Undo"
            title="Undo"
            disabled={played ? !store.shownGame?.view.can_take_back : !store.canUndo}
            onClick={played ? takeBack : undo}
          >
            <Arrow />
          </button>
          <button
            class="quiet mirrored"
            aria-label="Redo"
            title="Redo"
            disabled={played !== null || !store.canRedo}
            onClick={redo}
          >
            <Arrow />
          </button>
          <button onClick={() => openDialog("open")}>Open</button>
          <button onClick={() => openDialog("share")}>Save</button>
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        {store.isUnstored && (
          <p class="banner failure" role="alert">
            This browser cannot store your work, so it will be gone after a reload. Save your rules
            as a file. If its storage is full, forgetting old games and versions under Open and Play
            makes room.
          </p>
        )}
        <Guide />
        <Screen />
        {store.dialog === "open" && <OpenDialog />}
        {store.dialog === "share" && <ShareDialog />}
        {store.sheet && <ImportDialog key={store.sheet.name} file={store.sheet} />}
        <Notices />
      </main>
    </>
  );
}

function Arrow(): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d="M7 4 3 8l4 4M3 8h9a4.5 4.5 0 0 1 0 9H9" />
    </svg>
  );
}
