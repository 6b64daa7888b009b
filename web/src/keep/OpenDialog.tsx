// The ways to start: a blank board, a preset, a file, another game or a version that was kept.
import type { JSX } from "preact";

import { FileButton } from "../components/controls";
import { Dialog } from "../components/Dialog";
import { StoredList } from "../components/StoredList";
import { closeDialog, forgetDesign, forgetVersion, store, tellFailure } from "../store";
import { openFiles, openRules, openStored } from "./open";
import { BLANKS, presetStarts, type Start } from "./starts";
import { useOtherGames } from "./versions";

function Choices({ starts }: { starts: Start[] }): JSX.Element {
  return (
    <div class="choices">
      {starts.map(({ title, about, open }) => (
        <button key={title} class="choice" onClick={open}>
          <b>{title}</b>
          <small>{about}</small>
        </button>
      ))}
    </div>
  );
}

export function OpenDialog(): JSX.Element {
  const games = useOtherGames();
  return (
    <Dialog title="Open a game" onClose={closeDialog}>
      <h3>Make your own</h3>
      <Choices starts={BLANKS} />
      <div class="row">
        <FileButton
          label="Choose a file"
          onFiles={(files) => void openFiles(files).catch(tellFailure)}
        />
        <span class="faint">
          Rules (.toml) with any pictures, or a spreadsheet with a row for each square. You can also
          drop it on the page.
        </span>
      </div>
      <StoredList
        title="Your other games in this browser"
        items={games}
        onOpen={({ id }) => void openStored(id)}
        onForget={({ id }) => forgetDesign(id)}
      />
      <StoredList
        title="Versions that are kept in this browser"
        items={store.versions}
        onOpen={({ text, pictures }) => void openRules(text, { isCopy: true, pictures })}
        onForget={({ id }) => forgetVersion(id)}
      />
      <h3>Start from a known game</h3>
      <Choices starts={presetStarts()} />
    </Dialog>
  );
}
