// Opens a file, another game in this browser, or a version that was kept.
import type { JSX } from "preact";

import { FileButton } from "../components/controls";
import { Dialog } from "../components/Dialog";
import { StoredList } from "../components/StoredList";
import { closeDialog, forgetDesign, forgetVersion, goTo, store, tellFailure } from "../store";
import { openFiles, openRules, openStored } from "./open";
import { differenceOf, useOtherGames } from "./versions";

export function OpenDialog(): JSX.Element {
  const games = useOtherGames();
  const browse = () => {
    closeDialog();
    goTo("Games");
  };
  const opened = () => store.area === "Games" && goTo("Design");
  return (
    <Dialog title="Open a game" onClose={closeDialog}>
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
        onOpen={({ id }) => void openStored(id).then(opened)}
        onForget={({ id }) => forgetDesign(id)}
      />
      <StoredList
        title="Versions that are kept in this browser"
        items={store.versions}
        onOpen={({ text, pictures }) =>
          void openRules(text, { isCopy: true, pictures }).then(opened)
        }
        hintOf={({ text }) => differenceOf(text)}
        onForget={({ id }) => forgetVersion(id)}
      />
      <div class="row">
        <button onClick={browse}>See the gallery of games</button>
      </div>
    </Dialog>
  );
}
