"use strict";
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// Each switch picks among views that are already in the page.
document.addEventListener("change", () => {
  const chosen = all(".switches input:checked");
  for (const view of all(".view")) {
    view.hidden = !chosen.every((input) => view.dataset[input.name] === input.value);
  }
});

for (const figure of all("figure")) {
  const caption = figure.querySelector("figcaption");
  const squares = all(".square", figure);
  const show = (event) => {
    const square = event.target.closest(".square");
    if (!square) return;
    caption.textContent = square.querySelector("title").textContent;
    caption.className = "live";
  };
  figure.addEventListener("pointerover", show);
  figure.addEventListener("focusin", show);
  figure.addEventListener("keydown", (event) => {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const at = squares.indexOf(event.target);
    if (!step || at < 0) return;
    event.preventDefault();
    squares.at((at + step) % squares.length).focus();
  });
}

for (const button of all("th button")) {
  button.addEventListener("click", () => {
    const head = button.parentElement;
    const body = head.closest("table").tBodies[0];
    const sign = head.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of head.parentElement.cells) other.removeAttribute("aria-sort");
    head.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const text = (row) => row.cells[head.cellIndex].textContent;
    const number = (row) => {
      const value = parseFloat(text(row).replace(/[$,]/g, ""));
      return Number.isNaN(value) ? Number.MAX_VALUE : value;
    };
    const order = head.classList.contains("left")
      ? (a, b) => text(a).localeCompare(text(b), undefined, { numeric: true })
      : (a, b) => number(a) - number(b);
    body.append(...[...body.rows].sort((a, b) => sign * order(a, b)));
  });
}
