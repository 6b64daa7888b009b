import { render } from "preact";

import { App } from "./App";
import { addFilesToCheck } from "./check/inputs";
import { ignoreRepeatedPresses } from "./components/presses";
import { FIRST_RULES } from "./gallery/Gallery";
import { openAtStart, openFiles, openLink } from "./keep/open";
import {
  followTheRules,
  forgetUnusedPictures,
  loadCatalogue,
  redo,
  store,
  takeOverFirstStorage,
  tellFailure,
  undo,
} from "./store";
import "./styles/base.css";
import "./styles/board.css";
import "./styles/charts.css";
import "./styles/gallery.css";
import "./styles/screens.css";
import "./styles/table.css";

// Dropped files would otherwise replace the page.
addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener(
  "drop",
  (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    const isOutput =
      store.area === "Check" && !files.every(({ name }) => /\.(toml|zip)$/.test(name));
    (isOutput ? addFilesToCheck(files) : openFiles(files)).catch(tellFailure);
  },
  { capture: true },
);

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isInField =
    event.target instanceof Element && event.target.matches("input[type=text], textarea");
  if (
    !(event.ctrlKey || event.metaKey) ||
    (key !== "z" && key !== "y") ||
    isInField ||
    store.area !== "Design"
  )
    return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
});

addEventListener("hashchange", () => void openLink().catch(tellFailure));

ignoreRepeatedPresses();
takeOverFirstStorage();
followTheRules();
Promise.all([openAtStart(FIRST_RULES), loadCatalogue()]).catch(tellFailure);
// A browser without a database has nothing in it to forget.
forgetUnusedPictures().catch(() => null);

const root = document.getElementById("app");
if (root) {
  root.replaceChildren();
  render(<App />, root);
}
