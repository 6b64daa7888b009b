// The games in progress that this tab does not show, such as those begun in other tabs.
import type { JSX } from "preact";

import { StoredList } from "../components/StoredList";
import { dated } from "../format";
import { forgetGame, store, turnToGame } from "../store";

export function OtherGames(): JSX.Element {
  const items = store.otherGames.map(({ id, changed, value: { title, seats } }) => ({
    id,
    name: dated(`${title} with ${seats.map(({ name }) => name).join(", ")}`, changed),
  }));
  return (
    <StoredList
      title="Other games in progress"
      items={items}
      onOpen={({ id }) => turnToGame(id)}
      onForget={({ id }) => forgetGame(id)}
    />
  );
}
