import type { JSX } from "preact";

import { Answers } from "./answers/Answers";
import { Check } from "./check/Check";
import { Tabs } from "./components/controls";
import { NeedsRules } from "./components/JobStatus";
import { Notices } from "./components/Notices";
import { Design } from "./design/Design";
import { ImportDialog } from "./design/ImportDialog";
import { sheet } from "./design/sheet";
import { OpenDialog } from "./keep/OpenDialog";
import { ShareDialog } from "./keep/ShareDialog";
import { Learn } from "./learn/Learn";
import { game, shown, takeBack } from "./play/game";
import { Play } from "./play/Play";
import { faults, good, type GoodRules } from "./state/board";
import { area, AREAS, dialog, playMode } from "./state/navigation";
import { isUnstored } from "./state/storage";
import { canRedo, canUndo, redo, rulesText, undo } from "./state/workspace";

const SCREENS: Record<string, (props: { rules: GoodRules }) => JSX.Element> = {
  Answers,
  Play,
  Check,
  Learn,
};

function Screen(): JSX.Element {
  const Current = SCREENS[area.value];
  if (!Current) return <Design />;
  // A game in progress has rules of its own.
  if (!good.value) return Current === Play ? <Play rules={null} /> : <NeedsRules />;
  const isBehind = good.value.text !== rulesText.value && faults.value.text === rulesText.value;
  return (
    <>
      {isBehind && (
        <p class="banner failure">
          The rules have a fault, so this uses the last ones that worked. See Design.
        </p>
      )}
      <Current rules={good.value} />
    </>
  );
}

export function App(): JSX.Element {
  // A game hides the rules, so there Undo is about its moves.
  const played = area.value === "Play" && playMode.value === "Play a game" ? game.value : null;
  return (
    <>
      <header>
        <h1>
          <span class="logo" aria-hidden="true" />
          <span class="brand">Brownopoly</span> <span class="faint">studio</span>
        </h1>
        <Tabs
          label="Areas"
          names={AREAS}
          current={area.value}
          onChange={(name) => (area.value = name)}
        />
        <div class="tools">
          <button
            class="quiet"
            aria-label="Undo"
            title="Undo"
            disabled={played ? !shown.value?.view.can_take_back : !canUndo.value}
            onClick={played ? takeBack : undo}
          >
            <Arrow />
          </button>
          <button
            class="quiet mirrored"
            aria-label="Redo"
            title="Redo"
            disabled={played !== null || !canRedo.value}
            onClick={redo}
          >
            <Arrow />
          </button>
          <button onClick={() => (dialog.value = "open")}>Open</button>
          <button onClick={() => (dialog.value = "share")}>Save</button>
        </div>
      </header>
      <main>
        {isUnstored.value && (
          <p class="banner failure" role="alert">
            This browser cannot store your work, so it will be gone after a reload. Save your rules
            as a file. If its storage is full, forgetting old games and versions under Open makes
            room.
          </p>
        )}
        <Screen />
        {dialog.value === "open" && <OpenDialog />}
        {dialog.value === "share" && <ShareDialog />}
        {sheet.value && <ImportDialog key={sheet.value.name} file={sheet.value} />}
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
