// The games of the gallery, each with its rules and a sketch of its board. The page can then show
// them before its engine has started.
import { readFileSync } from "node:fs";

import { Job } from "../generated/engine.js";

const example = (path) => readFileSync(new URL(`../../examples/${path}`, import.meta.url));

function ask(request, form = "json") {
  const job = new Job(JSON.stringify(request), JSON.stringify([form]), () => null);
  job.add_file("board.toml", example("lagoon/board.toml"));
  const { answer, refusal } = JSON.parse(job.run());
  if (refusal) throw new Error(`${JSON.stringify(request).slice(0, 200)}: ${refusal.message}`);
  const [[, text]] = answer.forms;
  return form === "table" ? text : JSON.parse(text);
}

const presets = new Map(ask("presets").map(({ name, about }) => [name, about]));

function preset(name, title, about = presets.get(name), ...changes) {
  const rules = { origin: { named: name }, overrides: changes.map((set) => ({ set })) };
  return { preset: name, title, about, text: ask({ show: { rules } }, "table") };
}

function file(path, title, about) {
  return { title, about, text: ask({ revise: { text: example(path).toString() } }).text };
}

const SHELVES = {
  "Buy, build and trade": [
    preset("classic", "Classic"),
    file("funfair.toml", "Funfair", "For children: one die, no sums, and a quick ending"),
    file("seaside.toml", "Seaside", "Rents follow the seasons, and each player has a trade"),
    file("lagoon/game.toml", "Lagoon", "A designer's first draft, which needs balancing"),
    preset("classic-short", "Classic short", "The official short game, with dealt deeds"),
    preset("classic-speed", "Classic speed"),
    preset("classic-uk", "Classic UK"),
    preset("classic-pre2008", "Classic before 2008"),
  ],
  Races: [
    preset("ludo", "Ludo"),
    preset("snakes-and-ladders", "Snakes and ladders"),
    preset("goose", "Goose"),
    preset("ur", "Royal Game of Ur"),
    preset("mensch", "Mensch ärgere dich nicht"),
    file("colour-trail.toml", "Colour Trail", "Cards send each token to its next colour"),
    file("orchard.toml", "Orchard", "A spinner race to pick ten cherries"),
  ],
  "Stars, badges and points": [
    file("star-carnival.toml", "Star Carnival", "A party game of coins, stars, tricks and forks"),
    file("quiz-trail.toml", "Quiz Trail", "A classroom race with easy and hard questions"),
    file("garden.toml", "Garden", "A very small game with a counter, to learn from"),
    preset("pig", "Pig"),
  ],
  "Puzzles about odds": [
    preset("euler84", "Euler 84", "Project Euler's worked example, with two six-sided dice"),
    preset("euler84", "Euler 84 with 2d4", "The question itself, with four-sided dice", "dice=2d4"),
    preset("brownopoly", "Brownopoly"),
    file("harbour.toml", "Harbour", "A small ring for a first look at the odds"),
  ],
};

function sketched({ title, about, text }) {
  const rules = { origin: { read: { text: { name: title, text } } } };
  const { shape, extent, cells } = ask({ odds: { rules, after: 0 } }, "layout");
  const squares = cells.map(({ frame, inner, band, jump, route, name, note }) => {
    return { frame: frame.map(Math.round), inner, band, jump, route, isMarked: !!(name || note) };
  });
  return { title, about, text, sketch: { shape, extent, squares } };
}

export function gallery() {
  const shown = Object.values(SHELVES).flatMap((games) => games.map((game) => game.preset));
  const missing = [...presets.keys()].filter((name) => !shown.includes(name));
  if (missing.length > 0) throw new Error(`The gallery lacks ${missing.join(" and ")}.`);
  return Object.entries(SHELVES).map(([name, games]) => ({ name, games: games.map(sketched) }));
}
