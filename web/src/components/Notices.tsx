import type { JSX } from "preact";

import { dismiss, store } from "../store";

export function Notices(): JSX.Element {
  return (
    <div class="notices" aria-live="polite">
      {store.notices.map((notice) => (
        <div key={notice.text} class={notice.isFailure ? "notice failure" : "notice"}>
          <p>{notice.text}</p>
          <button class="quiet" aria-label="Dismiss" onClick={() => dismiss(notice)}>
            ×
          </button>
        </div>
      ))}
    </div>
  );
}
