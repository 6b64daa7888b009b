// One press does one thing, even if it is a double click or a key that is held down.

/**
 * The repeat of a press counts only on a button of the same name as the first, and not within an
 * element with `data-once`. Otherwise it would hit whatever the first press has brought up.
 */
export function ignoreRepeatedPresses(): void {
  let first: string | null | undefined;
  const guard = (event: Event, isRepeat: boolean) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    const name = button?.getAttribute("aria-label") ?? button?.textContent;
    if (!isRepeat) first = name;
    else if (button && (name !== first || button.closest("[data-once]"))) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  for (const kind of ["mousedown", "click"] as const)
    addEventListener(kind, (event) => guard(event, event.detail > 1), { capture: true });
  addEventListener("keydown", (event) => event.key === "Enter" && guard(event, event.repeat), {
    capture: true,
  });
}
