"""Whole games: tournaments, comparisons and advice."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from .._records import Action
from .._request import ask
from ._base import Reportable, Result

Topic = Literal["jail", "build", "buy", "trade", "turn", "debt", "offer"]


@dataclass(frozen=True)
class Record:
    """The wins of a player or a seat, with the 95% interval of their rate."""

    name: str
    wins: int
    win_rate: float
    low: float
    high: float


@dataclass(frozen=True)
class Survival:
    """A step of the survival curve."""

    round: int
    finished: int
    running: float


@dataclass(frozen=True)
class GroupRecord:
    """What a group earned, and how its first owner fared."""

    name: str
    rent: float
    rent_per_game: float
    completed: int
    wins: int
    win_rate: float | None
    low: float | None = field(default=None, compare=False)
    high: float | None = field(default=None, compare=False)
    par: float | None = field(default=None, compare=False)


@dataclass(frozen=True, repr=False)
class Standings(Reportable):
    """A tournament's result. Those of different games add up with `+` or `sum`."""

    name: str
    seed: int
    max_rounds: int
    game_numbers: list[list[int]]
    games: int
    finished: int
    unfinished: int
    turns: int
    median_rounds: int | None
    players: list[Record]
    seats: list[Record]
    survival: list[Survival]
    groups: list[GroupRecord]
    assumptions: Sequence[str] = field(default=(), compare=False)
    ties: int = 0
    deadlocks: int = 0
    rolls: int = field(default=0, compare=False)
    mean_rolls: float | None = field(default=None, compare=False)

    def __add__(self, other: "Standings") -> "Standings":
        if not isinstance(other, Standings):
            return NotImplemented
        first, second = (json.loads(standings._form("json")) for standings in (self, other))
        return Standings._of(ask("merge", {"first": first, "second": second}))

    def __radd__(self, other: int) -> "Standings":
        return self if other == 0 else NotImplemented


@dataclass(frozen=True)
class Difference:
    """One measure under the base and a variant, with a paired 95% interval."""

    id: str
    what: str
    pairs: int
    base: float
    variant: float
    difference: float
    low: float
    high: float
    real: bool
    detectable: float | None = field(default=None, compare=False)
    games_needed: int | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Variant:
    """A tournament under other rules."""

    label: str
    standings: Standings
    differences: list[Difference]


@dataclass(frozen=True, repr=False)
class Comparison(Reportable):
    """How other rules change a tournament."""

    label: str
    games: int
    seed: int
    base: Standings
    variants: list[Variant]


@dataclass(frozen=True)
class SeatChance:
    """One player's chance to win, with its 95% interval."""

    name: str
    win_rate: float
    low: float
    high: float


@dataclass(frozen=True)
class AdvisedOption:
    """One thing that the player could do, and how often they then win."""

    id: str
    text: str
    win_rate: float
    low: float
    high: float
    games: int
    seats: list[SeatChance]
    actions: list[Action] | None = None
    reasons: list[str] | None = None


@dataclass(frozen=True)
class Price:
    """An amount of cash that was found by playing games at several, with its range."""

    cash: int
    low: int
    high: int
    is_bound: bool


@dataclass(frozen=True, repr=False)
class Advice(Result):
    """What a player should do. The best option is first."""

    name: str
    about: Topic | None
    seat: int
    seats: list[SeatChance]
    options: list[AdvisedOption]
    settled: bool
    fair_cash: Price | None
    max_bid: Price | None
    players: list[str]
    games: int
    max_rounds: int
    seed: int
    notes: list[str]
    assumptions: list[str]
    depends_on_players: bool | None = None
