"""Rules, and every question that can be asked of them."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from . import _native, results
from ._request import File, ask, options_of, position_option, rules_option, solution_option
from ._values import PathLike, overrides_of, to_toml_file
from .errors import InputError
from .game import AnyBot, Game, Table, with_players, with_tournament
from .results import Per, Topic

Square = int | str
Players = Sequence[AnyBot]
Position = PathLike | Mapping[str, Any]


def load(
    source: PathLike | Mapping[str, Any], overrides: Mapping[str, Any] | None = None, /, **keys: Any
) -> Rules:
    """Rules from a preset's name, a path, the text of a rules file, or a dict of its keys.

    Overrides are a mapping such as `{"jail.fine": 50}`, or keywords such as `dice="2d4"` and
    `jail={"fine": 50}`. None removes a key.
    """
    if isinstance(source, Mapping):
        source = to_toml_file(source)
    if isinstance(source, str) and (
        "\n" in source or ("=" in source and not os.path.exists(source))
    ):
        origin = _text("rules", source)
    else:
        origin = {"named": source}
    rules = {"origin": origin, "overrides": overrides_of(overrides, keys)}
    return Rules(ask("show", {"rules": rules}).rules())


def import_board(
    sheet: Any,
    overrides: Mapping[str, Any] | None = None,
    /,
    *,
    base: Rules | None = None,
    column: Mapping[str | int, str] | None = None,
    kind: Mapping[str, str] | None = None,
    **keys: Any,
) -> Rules:
    """Rules from a spreadsheet of squares, given as a path, its text, a list or a DataFrame.

    `base`, `column`, `kind` and `sheet` are as for `rules import`. Overrides are as for `load`.
    """
    options = {
        "file": File(sheet, "board"),
        "base": None if base is None else rules_option("base", base),
        "column": [f"{title}={role}" for title, role in (column or {}).items()],
        "kind": [f"{word}={meaning}" for word, meaning in (kind or {}).items()],
        # A keyword of its own would hide the first parameter's name.
        "sheet": keys.pop("sheet", None),
        "overrides": overrides_of(overrides, keys),
    }
    return Rules(ask("import", options).rules())


def presets() -> dict[str, str]:
    """What each preset is, by its name."""
    return {preset["name"]: preset["about"] for preset in json.loads(ask("presets").render("json"))}


def schema() -> dict[str, Any]:
    """The JSON Schema of the rules file."""
    return dict(json.loads(ask("schema").render("table")))


def _text(name: str, text: str) -> dict[str, Any]:
    return {"read": {"text": {"name": name, "text": text}}}


def _edit(changes: Mapping[str, Any], label: str | None = None) -> dict[str, Any]:
    overrides = overrides_of(changes)
    words = (override.get("set") or f"no {override['unset']}" for override in overrides)
    return {"label": label or " ".join(words) or "no change", "overrides": overrides}


# Stored pickles name this function.
def _unpickled(name: str, text: str) -> Rules:
    return Rules(ask("show", {"rules": {"origin": _text(name, text)}}, warns=False).rules())


Seating = Literal["rotate", "all"]
Squares = int | str | Sequence[int | str]


def _squares(squares: Squares | None) -> list[str] | None:
    if squares is None:
        return None
    return [str(squares)] if isinstance(squares, int | str) else [str(it) for it in squares]


def _words(words: str | Sequence[str]) -> list[str]:
    return [words] if isinstance(words, str) else list(words)


def _fonts(paths: PathLike | Sequence[PathLike]) -> list[File]:
    each = paths if isinstance(paths, Sequence) and not isinstance(paths, str) else [paths]
    return [File(Path(path), "the font") for path in each]


def _ranges(vary: Mapping[str, tuple[int, int] | range] | Sequence[str]) -> list[str]:
    if not isinstance(vary, Mapping):
        return _words(vary)
    return [f"{key}={_ends(f'vary, for {key},', ends)}" for key, ends in vary.items()]


def _ends(option: str, ends: tuple[int, int] | range) -> str:
    is_range = isinstance(ends, range) and len(ends) > 0
    if not is_range and not (isinstance(ends, tuple | list) and len(ends) == 2):
        raise InputError(f"{option} takes the lowest and highest value, as in (3, 5)")
    return f"{ends[0]}..{ends[-1]}"


class Rules:
    """Valid rules, from `load`. They never change, and they pickle.

    Each method is the command of the same name, whose page in the manual says more.
    """

    def __init__(self, native: _native.Rules) -> None:
        self._native = native
        self._openings: dict[tuple[int | None, int | None], Table] = {}
        summary = self.check()
        self.name = summary.name
        """The title."""
        self.size = summary.size
        """The number of squares."""
        self.players = summary.players
        """How many take turns."""

    def __repr__(self) -> str:
        return f"<Rules {self.name!r}: {self.size} squares>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.name, self.to_toml())

    # A copy must go on knowing which files it may not write over.
    def __copy__(self) -> Rules:
        return self

    def __deepcopy__(self, memo: object) -> Rules:
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and (self.name, self.to_dict()) == (
            other.name,
            other.to_dict(),
        )

    def __hash__(self) -> int:
        return hash((self.name, self.size))

    def to_toml(self) -> str:
        """One rules file that gives these rules, as `rules show` prints it."""
        return self._native.toml()

    def to_dict(self) -> dict[str, Any]:
        """The keys of the rules file that `to_toml` gives."""
        return dict(json.loads(self._native.json()))

    def changed(self, overrides: Mapping[str, Any] | None = None, /, **keys: Any) -> Rules:
        """These rules with overrides, as for `load`."""
        rules = {"origin": self._native, "overrides": overrides_of(overrides, keys)}
        return Rules(ask("show", {"rules": rules}).rules())

    def check(self) -> results.Summary:
        """The rules at a glance, with their warnings."""
        return results.Summary._of(ask("check", options_of(locals())))

    def odds(
        self,
        *,
        per: Per = "roll",
        after: float | None = None,
        from_: Square | None = None,
        fractions: bool = False,
        top: int | None = None,
        against: Rules | None = None,
    ) -> results.Odds:
        """The odds of resting on each square, in the long run or `after` so many steps."""
        return results.Odds._of(ask("odds", options_of(locals())))

    def simulate(
        self,
        rolls: float | None = None,
        *,
        seed: int | None = None,
        per: Per = "roll",
        until_ranked: int | None = None,
        tolerance: float | None = None,
        top: int | None = None,
        threads: int | None = None,
    ) -> results.Estimate:
        """The odds, estimated by rolling 100 million times unless `rolls` says otherwise."""
        return results.Estimate._of(ask("simulate", options_of(locals())))

    def reach(
        self, to: Square | None = None, *, from_: Square | None = None, fractions: bool = False
    ) -> results.Reach:
        """How long it takes to rest on a square, by default the end of a race."""
        return results.Reach._of(ask("reach", options_of(locals())))

    def solve(
        self,
        *,
        position: Position | None = None,
        throw: int | None = None,
        tolerance: float | None = None,
        output: PathLike | None = None,
        solution: PathLike | None = None,
        threads: int | None = None,
    ) -> results.Solved:
        """Each seat's chance in a race with best play, and each option's value after a `throw`.

        `output` saves the solution, and `solution` looks the answer up in one that was saved.
        """
        options = options_of(locals()) | {"position": position_option(position)}
        options["solution"] = solution_option(solution)
        return results.Solved._of(ask("solve", options))

    def cash(self, *, turns: int | None = None, rolls: int | None = None) -> results.Cash:
        """The first player's cash after `turns` of their own, or `rolls` by all players."""
        return results.Cash._of(ask("cash", options_of(locals())))

    def value(self, *, against: Rules | None = None) -> results.Value:
        """What each deed and group earns, and what to build next."""
        return results.Value._of(ask("value", options_of(locals())))

    def export(
        self,
        to: Literal["sheet", "tabletop", "prism", "matrix-market", "csv"],
        path: PathLike | None = None,
        *,
        address: str | None = None,
        font: PathLike | Sequence[PathLike] = (),
        board_cm: float | None = None,
    ) -> str:
        """Writes a workbook, a folder for Tabletop Simulator or the Markov chain to `path`.

        Without a path it gives the chain's text, and otherwise an empty one.
        """
        options = options_of(locals()) | {"font": _fonts(font)}
        options["output"] = options.pop("path")
        response = ask("export", options)
        return response.render("table") if path is None else ""

    def print(
        self,
        path: PathLike,
        *,
        paper: Literal["a4", "letter", "a3"] = "a4",
        board_cm: float = 50,
        parts: str | Sequence[str] | None = None,
        bleed: bool = False,
        font: PathLike | Sequence[PathLike] = (),
        preview: PathLike | None = None,
    ) -> results.Kit:
        """Writes a PDF of the whole game to `path`, to cut out and play."""
        options = options_of(locals()) | {"font": _fonts(font)}
        options["output"] = options.pop("path")
        if isinstance(parts, str):
            options["parts"] = [part.strip() for part in parts.split(",")]
        return results.Kit._of(ask("print", options))

    def board(
        self,
        path: PathLike | None = None,
        *,
        per: Per = "roll",
        after: int | None = None,
        position: Position | None = None,
    ) -> results.Board:
        """The heat map, which is also written to `path`, as PNG if that ends so or else as SVG."""
        options = options_of(locals()) | {"position": position_option(position)}
        options["output"] = options.pop("path")
        response = ask("board", options)
        return results.Board(response.render("board"), response.render("svg"))

    def diagnose(
        self,
        output: Any = None,
        *,
        answer: str | int | None = None,
        rolls: float | None = None,
        game_rolls: int | None = None,
        column: str | int | None = None,
        exact: bool = False,
        threads: int | None = None,
    ) -> results.Diagnosis:
        """A simulator's mistakes, from a path, text, or a list, array, dict or pandas object.

        `answer` takes their place, for one who has only an answer to Project Euler 84.
        """
        options = options_of(locals())
        del options["output"]
        if output is None and answer is None:
            raise InputError("give the simulator's output, or its answer")
        options["files"] = [] if output is None else [File(output, "the counts")]
        return results.Diagnosis._of(ask("diagnose", options))

    def diagnose_all(self, outputs: Iterable[Any], **options: Any) -> results.Diagnoses:
        """One table of verdicts for several outputs, with the options of `diagnose`."""
        files = [File(output, f"output {number}") for number, output in enumerate(outputs, 1)]
        options = options_of({"self": self, "files": files, **options})
        return results.Diagnoses._of(ask("diagnose_all", options))

    def generate(
        self,
        *,
        games: int | None = None,
        rolls: int | None = None,
        bounds: bool = False,
        seed: int = 0,
    ) -> str:
        """A log of dice that exercises every rule."""
        return ask("generate", options_of(locals())).render("table")

    def replay(
        self,
        log: PathLike | bytes,
        *,
        trace: bool = False,
        bank_only: bool = False,
        seed: int = 0,
        start: Squares | None = None,
    ) -> results.Replay:
        """Referees a log of dice, or verifies a game log, from its path or its text."""
        options = options_of(locals()) | {"log": File(log, "the log"), "start": _squares(start)}
        return results.Replay._of(ask("replay", options))

    def expect(
        self,
        log: PathLike | bytes,
        output: PathLike | bytes,
        *,
        bank_only: bool = False,
        seed: int = 0,
        start: Squares | None = None,
    ) -> results.OutputCheck:
        """Checks a contest solution's output for a log, as `replay --expect` does."""
        options = options_of(locals()) | {"log": File(log, "the log"), "start": _squares(start)}
        options["expect"] = File(options.pop("output"), "the output")
        return results.OutputCheck._of(ask("replay", options))

    def play(
        self,
        players: Players | None = None,
        *,
        games: float | range = 1000,
        seed: int | None = None,
        max_rounds: int | None = None,
        position: Position | None = None,
        log: PathLike | None = None,
        audit: bool = False,
        threads: int | None = None,
        seating: Seating = "rotate",
        solution: PathLike | None = None,
    ) -> results.Standings:
        """A tournament between built-in bots, strategies (a path or a dict) and Python bots.

        `games` is how many, or a range of game numbers from 1. With one seed, the results of
        different ranges add up to exactly that of all their games.
        """
        options = options_of(locals()) | {"solution": solution_option(solution)}
        return results.Standings._of(ask("play", with_tournament(options, "log", "solution")))

    def compare(
        self,
        changes: Mapping[str, Any] | None = None,
        *,
        against: Rules | None = None,
        sweep: tuple[str, Sequence[Any]] | None = None,
        players: Players | None = None,
        games: float | range = 1000,
        seed: int | None = None,
        max_rounds: int | None = None,
        position: Position | None = None,
        audit: bool = False,
        threads: int | None = None,
        seating: Seating = "rotate",
        no_groups: bool = False,
    ) -> results.Comparison:
        """Replays a tournament under `changes`, other rules, or a `sweep` of a key's values."""
        options = options_of(locals())
        del options["changes"]
        options["with"] = None if changes is None else _edit(changes)
        if sweep is not None:
            if isinstance(sweep, Mapping) or len(sweep) != 2:
                raise InputError('sweep takes a key and its values, as in ("jail.fine", [0, 50])')
            key, values = sweep
            options["sweep"] = [_edit({key: value}, f"{key}={value}") for value in values]
        options = with_tournament(options, "with", "against", "sweep", "no_groups")
        return results.Comparison._of(ask("compare", options))

    def advise(
        self,
        position: Position,
        *,
        about: Topic | None = None,
        give: Squares | None = None,
        take: Squares | None = None,
        cash: int = 0,
        with_: int | str | None = None,
        throw: int | None = None,
        solution: PathLike | None = None,
        players: Players | None = None,
        games: float = 3000,
        seed: int | None = None,
        threads: int | None = None,
    ) -> results.Advice:
        """What the player who is to move should do, by playing each option out many times.

        A trade is the deeds that they `give` and `take`, and the `cash` that they pay. `with_` is
        the partner's name, or their number from 1.
        """
        options = options_of(locals()) | {"give": _squares(give), "take": _squares(take)}
        options["solution"] = solution_option(solution)
        options["with"] = None if with_ is None else str(with_)
        return results.Advice._of(ask("advise", with_players(options)))

    def balance(
        self,
        *,
        rounds: int | None = None,
        minutes: int | None = None,
        fair_seats: bool = False,
        even_groups: bool = False,
        vary: Mapping[str, tuple[int, int] | range] | Sequence[str] = (),
        keep: str | Sequence[str] = (),
        output: PathLike | None = None,
        players: Players | None = None,
        games: float | None = None,
        max_rounds: int | None = None,
        seconds_per_turn: float | None = None,
        seconds: Mapping[str, int] | None = None,
        seats: int | tuple[int, int] | range | str | None = None,
        coin: int | None = None,
        seed: int | None = None,
        threads: int | None = None,
    ) -> results.Assessment | results.Balanced:
        """The verdict on the design or, with targets, a few changes that meet them.

        `vary` gives keys their lowest and highest values, as in `{"jail.fine": (0, 100)}`.
        `seats` gives the fewest and the most players in the same way, and `seconds` the time of
        some kinds of action, as in `{"throw": 15}`.
        """
        options = options_of(locals()) | {"vary": _ranges(vary), "keep": _words(keep)}
        options["seconds"] = [f"{action}={time}" for action, time in (seconds or {}).items()]
        if seats is not None:
            options["seats"] = str(seats) if isinstance(seats, int | str) else _ends("seats", seats)
        options = with_players(options)
        del options["position"]
        is_search = rounds is not None or minutes is not None or fair_seats or even_groups
        return (results.Balanced if is_search else results.Assessment)._of(ask("balance", options))

    def report(
        self,
        path: PathLike,
        *,
        players: Players | None = None,
        games: float | range = 1000,
        seed: int | None = None,
        max_rounds: int | None = None,
        position: Position | None = None,
        audit: bool = False,
        threads: int | None = None,
        seating: Seating = "rotate",
    ) -> Path:
        """Writes one HTML file with every answer, and a tournament if there are deeds."""
        options = options_of(locals())
        options["output"] = options.pop("path")
        ask("report", with_tournament(options, "output"))
        return Path(path)

    def game(
        self,
        players: int | None = None,
        *,
        seed: int | None = None,
        max_rounds: int | None = None,
        position: Position | None = None,
    ) -> Game:
        """One whole game, to step through a decision at a time."""
        options = options_of(locals()) | {"position": position_option(position)}
        kinds = {type(value) for value in (players, seed, max_rounds)}
        if position is not None or not kinds <= {int, type(None)}:
            return Game(ask("new_game", options).game())
        # Games from one table share what bots work out about the rules, which is slow.
        key = (players, max_rounds)
        if key not in self._openings:
            game = Game(ask("new_game", options).game())
            # Events before the first decision are a deal, which each seed has to make anew.
            if game.events:
                return game
            self._openings = {key: game.table}
        return self._openings[key].imagine(seed)
