"""Rules, and every question that can be asked of them."""

from __future__ import annotations

import contextlib
import json
import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from . import _native, results
from ._values import PathLike, count, read, replacing, seed_or_fresh, to_toml
from .errors import InputError
from .game import Bot, Game, contender

_NOT_RULES = 'against takes rules, such as load("classic")'

Per = Literal["roll", "turn"]
Square = int | str
Players = Sequence[PathLike | Bot | type[Bot]]


def load(
    source: PathLike | Mapping[str, Any], overrides: Mapping[str, Any] | None = None, /, **keys: Any
) -> Rules:
    """Rules from a preset's name, a path, the text of a rules file, or a dict of its keys.

    Overrides are a mapping such as `{"jail.fine": 50}`, or keywords such as `dice="2d4"` and
    `jail={"fine": 50}`. None removes a key.
    """
    if isinstance(source, Mapping):
        source = (
            "".join(f"{to_toml(key)} = {to_toml(value)}\n" for key, value in source.items()) + "\n"
        )
    is_text = isinstance(source, str) and (
        "\n" in source or ("=" in source and not os.path.exists(source))
    )
    name, text = ("rules", str(source)) if is_text else (os.fspath(source), None)
    return _loaded(name, text, overrides or {}, keys)


def import_board(
    sheet: PathLike | bytes,
    overrides: Mapping[str, Any] | None = None,
    /,
    *,
    base: Rules | None = None,
    **keys: Any,
) -> Rules:
    """Rules from a spreadsheet of squares, given as a CSV file's path or its text.

    `base` gives all but the board, as for `rules import`. Overrides are as for `load`.
    """
    if not isinstance(base, Rules | None):
        raise InputError('base takes rules, such as load("classic")')
    changes = [*_flattened(overrides or {}), *_flattened(keys)]
    native = _native.Rules.imported(read(sheet, "board"), base._native if base else None, changes)
    return _warned(Rules(native), 3)


def presets() -> dict[str, str]:
    """What each preset is, by its name."""
    return {preset["name"]: preset["about"] for preset in json.loads(_native.presets())}


def schema() -> dict[str, Any]:
    """The JSON Schema of the rules file."""
    return dict(json.loads(_native.schema()))


def _loaded(name: str, text: str | None, *overrides: Mapping[str, Any]) -> Rules:
    changes = [change for mapping in overrides for change in _flattened(mapping)]
    return _warned(Rules(_native.Rules(name, text, changes)), 4)


def _warned(rules: Rules, stacklevel: int) -> Rules:
    for warning in rules._native.warnings():
        warnings.warn(warning, stacklevel=stacklevel)
    return rules


def _flattened(overrides: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[bool, str]]:
    if not isinstance(overrides, Mapping):
        raise InputError(f'overrides are a mapping such as {{"jail.fine": 50}}, not {overrides!r}')
    for key, value in overrides.items():
        path = f"{prefix}.{to_toml(str(key))}" if prefix else key
        if isinstance(value, Mapping):
            yield from _flattened(value, path)
        else:
            yield (False, path) if value is None else (True, f"{path}={to_toml(value)}")


def _unpickled(name: str, text: str) -> Rules:
    return Rules(_native.Rules(name, text, []))


def _is_per_turn(per: Per) -> bool:
    if per not in ("roll", "turn"):
        raise InputError(f'per must be "roll" or "turn", not {per!r}')
    return per == "turn"


def _square(square: Square | None) -> str | None:
    return None if square is None else str(square)


class Rules:
    """Valid rules, from `load`. They never change, and they pickle.

    Each method is the command of the same name, whose page in the manual says more.
    """

    def __init__(self, native: _native.Rules) -> None:
        self._native = native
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

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Rules) and (self.name, self.to_dict()) == (
            other.name,
            other.to_dict(),
        )

    def __hash__(self) -> int:
        return hash((self.name, self.size))

    def _ask(
        self,
        command: str,
        files: Sequence[tuple[str, bytes]] = (),
        others: Mapping[str, Rules | None] | None = None,
        players: Players = (),
        **options: Any,
    ) -> dict[str, str]:
        for name in (
            "top",
            "after",
            "rolls",
            "turns",
            "until_ranked",
            "threads",
            "games",
            "max_rounds",
        ):
            options[name] = count(name, options.get(name))
        if not all(isinstance(it, Rules | None) for it in (others or {}).values()):
            raise InputError(_NOT_RULES)
        natives = [(label, rules._native) for label, rules in (others or {}).items() if rules]
        bots = [
            os.fspath(it) if isinstance(it, str | os.PathLike) else contender(it) for it in players
        ]
        # Python bots take turns at the interpreter's lock, so more threads would only slow them.
        if not all(isinstance(bot, str) for bot in bots):
            options["threads"] = options["threads"] or 1
        return self._native.ask(command, json.dumps(options), files, natives, bots)

    def to_toml(self) -> str:
        """One rules file that gives these rules, as `rules show` prints it."""
        return self._native.toml()

    def to_dict(self) -> dict[str, Any]:
        """The same as a dict."""
        return dict(json.loads(self._native.json()))

    def changed(self, overrides: Mapping[str, Any] | None = None, /, **keys: Any) -> Rules:
        """These rules with overrides, as for `load`."""
        return _loaded(self.name, self.to_toml(), overrides or {}, keys)

    def check(self) -> results.Summary:
        """The rules at a glance, with their warnings."""
        return results.Summary._of(self._ask("check"))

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
        """The exact odds of resting on each square, in the long run or `after` so many steps."""
        options = {"after": after, "start": _square(from_), "fractions": fractions, "top": top}
        forms = self._ask("odds", (), {"": against}, (), per_turn=_is_per_turn(per), **options)
        return results.Odds._of(forms)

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
        """The same odds estimated by rolling, 100 million times unless `rolls` says otherwise."""
        forms = self._ask(
            "simulate",
            rolls=rolls,
            seed=seed_or_fresh(seed),
            per_turn=_is_per_turn(per),
            until_ranked=until_ranked,
            tolerance=tolerance,
            top=top,
            threads=threads,
        )
        estimate = results.Estimate._of(forms)
        for warning in estimate.warnings:
            warnings.warn(warning, stacklevel=2)
        return estimate

    def reach(
        self, to: Square | None = None, *, from_: Square | None = None, fractions: bool = False
    ) -> results.Reach:
        """How long it takes to rest on a square, by default the end of a race."""
        return results.Reach._of(
            self._ask("reach", to=_square(to), start=_square(from_), fractions=fractions)
        )

    def cash(self, *, turns: int | None = None, rolls: int | None = None) -> results.Cash:
        """The first player's cash after `turns` of their own, or `rolls` by all players."""
        if (turns is None) == (rolls is None):
            raise InputError("give either turns or rolls")
        return results.Cash._of(self._ask("cash", turns=turns, rolls=rolls))

    def value(self, *, against: Rules | None = None) -> results.Value:
        """What each deed and group earns, and what to build next."""
        return results.Value._of(self._ask("value", others={"": against}))

    def export(self, to: Literal["prism", "matrix-market"]) -> str:
        """The Markov chain, as the text of a file for other tools."""
        if to not in ("prism", "matrix-market"):
            raise InputError(f'to must be "prism" or "matrix-market", not {to!r}')
        return self._ask("export", prism=to == "prism")["text"]

    def board(self, path: PathLike | None = None, *, per: Per = "roll") -> results.Board:
        """The heat map, which is also written to `path` as SVG."""
        forms = self._ask("odds", per_turn=_is_per_turn(per))
        if path is not None:
            with replacing(path) as draft:
                draft.write_text(forms["svg"], encoding="utf-8")
        return results.Board(forms["board"], forms["svg"])

    def diagnose(self, output: Any, *, rolls: float | None = None) -> results.Diagnosis:
        """A simulator's mistakes, from a path, its text, or a list, array or dict of counts."""
        return results.Diagnosis._of(
            self._ask("diagnose", [read(output, "the counts")], rolls=rolls)
        )

    def generate(self, *, games: int | None = None, rolls: int | None = None, seed: int = 0) -> str:
        """A log of dice that exercises every rule."""
        return self._ask("generate", games=games, rolls=rolls, seed=seed_or_fresh(seed))["text"]

    def replay(
        self, log: PathLike | bytes, *, trace: bool = False, seed: int = 0
    ) -> results.Replay:
        """Referees a log of dice, or verifies a game log, from its path or its text."""
        forms = self._ask("replay", [read(log, "the log")], trace=trace, seed=seed_or_fresh(seed))
        return results.Replay._of(forms)

    def expect(
        self, log: PathLike | bytes, output: PathLike | bytes, *, seed: int = 0
    ) -> results.OutputCheck:
        """Checks a contest solution's output for a log, as `replay --expect` does."""
        files = [read(log, "the log"), read(output, "the output")]
        return results.OutputCheck._of(self._ask("expect", files, seed=seed_or_fresh(seed)))

    def _tournament(
        self,
        command: str,
        players: Players | None,
        games: float | range,
        position: PathLike | None,
        seed: int | None,
        **options: Any,
    ) -> dict[str, str]:
        if isinstance(games, range):
            if games.step != 1:
                raise InputError("games must be a range without a step")
            options["first_game"], games = count("the first game", games.start), len(games)
        if isinstance(players, str):
            players = players.split(",")
        files = [] if position is None else [read(position, "the position")]
        if players is None:
            players = ["trader"] * (_native.seats(files[0]) if files else self.players)
        return self._ask(
            command, files, players=players, games=games, seed=seed_or_fresh(seed), **options
        )

    def play(
        self,
        players: Players | None = None,
        *,
        games: float | range = 1000,
        seed: int | None = None,
        max_rounds: int = 1000,
        position: PathLike | None = None,
        log: PathLike | None = None,
        audit: bool = False,
        threads: int | None = None,
    ) -> results.Standings:
        """A tournament between built-in bots, strategy files and Python bots.

        `games` is how many, or a range of game numbers from 1. With one seed, the results of
        different ranges add up to exactly that of all their games.
        """
        with contextlib.nullcontext() if log is None else replacing(log) as draft:
            options = {"max_rounds": max_rounds, "audit": audit, "threads": threads}
            forms = self._tournament(
                "play", players, games, position, seed, log=draft and str(draft), **options
            )
        return results.Standings._of(forms)

    def compare(
        self,
        changes: Mapping[str, Any] | None = None,
        *,
        against: Rules | None = None,
        sweep: tuple[str, Sequence[Any]] | None = None,
        players: Players | None = None,
        games: float | range = 1000,
        seed: int | None = None,
        max_rounds: int = 1000,
        position: PathLike | None = None,
        audit: bool = False,
        threads: int | None = None,
    ) -> results.Comparison:
        """The same games under `changes`, other rules, or a `sweep` of a key over its values."""
        if [changes, against, sweep].count(None) != 2:
            raise InputError("give one of changes, against and sweep")
        if not isinstance(against, Rules | None):
            raise InputError(_NOT_RULES)
        labelled = [(self.name, self)] + ([(against.name, against)] if against else [])
        if changes is not None:
            labelled.append(
                (" ".join(text for _, text in _flattened(changes)), self.changed(changes))
            )
        if sweep is not None:
            key, values = sweep
            labelled = [
                (f"{key}={value}", self.changed({key: value})) for value in values
            ] or labelled
        (label, base), *variants = labelled
        if not (against and players) and any(it.players != base.players for _, it in variants):
            raise InputError("paired games need the same number of players")
        options = {"max_rounds": max_rounds, "audit": audit, "threads": threads, "label": label}
        forms = base._tournament(
            "compare", players, games, position, seed, others=dict(variants), **options
        )
        return results.Comparison._of(forms)

    def report(
        self,
        path: PathLike,
        *,
        players: Players | None = None,
        games: int = 1000,
        seed: int | None = None,
    ) -> Path:
        """Writes one HTML file with every answer, and a tournament if there are deeds."""
        with replacing(path) as draft:
            named = players is not None
            forms = self._tournament("report", players, games, None, seed, names_players=named)
            draft.write_text(forms["report"], "utf-8")
        return Path(path)

    def game(
        self,
        players: int | None = None,
        *,
        seed: int | None = None,
        max_rounds: int = 1000,
        position: PathLike | None = None,
    ) -> Game:
        """One whole game, to step through a decision at a time."""
        start = None if position is None else read(position, "the position")
        if players is None:
            players = self.players if start is None else _native.seats(start)
        return Game(_native.Game(self._native, players, seed_or_fresh(seed), max_rounds, start))
