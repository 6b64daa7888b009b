"""What happens to a token: odds, waiting times, cash and paybacks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from ..errors import Fault
from ._base import Reportable, Result, as_array, picture

Per = Literal["roll", "turn"]


@dataclass(frozen=True)
class Board:
    """The heat map. It prints as text, and shows in Jupyter as the picture."""

    text: str
    svg: str

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return "<Board: print it, or use its text or svg>"

    def _repr_html_(self) -> str:
        return picture(self.svg)


@dataclass(frozen=True, repr=False)
class Summary(Result):
    """Valid rules at a glance."""

    name: str
    size: int
    decks: int
    players: int
    dice: str
    faults: list[Fault]
    tokens: int | None = None
    sentences: list[str] | None = None


@dataclass(frozen=True)
class SquareOdds:
    """One square's odds."""

    index: int
    name: str
    probability: float
    fraction: str | None


@dataclass(frozen=True)
class GroupOdds:
    """The total of a group's squares."""

    name: str
    probability: float
    fraction: str | None


@dataclass(frozen=True)
class Change:
    """One figure under two sets of rules."""

    index: int
    name: str
    label: str | None
    value: float
    against: float
    difference: float


@dataclass(frozen=True)
class Against:
    """The differences from other rules."""

    name: str
    changes: list[Change]


@dataclass(frozen=True, repr=False)
class Odds(Result):
    """Odds, which are exact unless `games` is set. `numpy.asarray` gives each square's."""

    name: str
    per: Per
    from_: int
    after: int | None
    modal: str
    in_jail: float
    in_jail_fraction: str | None
    rolls_per_turn: float | None
    squares: list[SquareOdds]
    groups: list[GroupOdds]
    against: Against | None
    assumptions: list[str]
    games: int | None = None
    margin: float | None = None

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return as_array([square.probability for square in self.squares], dtype, copy)


@dataclass(frozen=True)
class SquareEstimate:
    """One square's count, with its 95% interval."""

    index: int
    name: str
    count: int
    probability: float
    low: float
    high: float


@dataclass(frozen=True, repr=False)
class Estimate(Reportable):
    """Simulated odds. `numpy.asarray` gives each square's."""

    name: str
    per: Per
    rolls: int
    walks: int
    seed: int
    modal: str
    settled: bool
    too_close_to_call: bool
    unsettled_pair: list[int] | None
    squares: list[SquareEstimate]
    assumptions: list[str]
    warnings: list[str]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        return as_array([square.probability for square in self.squares], dtype, copy)


@dataclass(frozen=True)
class Quantile:
    """So large a share of arrivals falls within so many steps."""

    share: float
    within: int


@dataclass(frozen=True)
class Waiting:
    """The rolls or turns until a goal, given that it is reached."""

    mean: float
    deviation: float
    median: int | None
    quantiles: list[Quantile]
    distribution: list[float]
    left_over: float


@dataclass(frozen=True, repr=False)
class Reach(Result):
    """How long it takes to reach a square."""

    name: str
    from_: int
    to: int
    probability: float
    mean_rolls: float | None
    mean_turns: float | None
    probability_fraction: str | None
    mean_rolls_fraction: str | None
    mean_turns_fraction: str | None
    seat_wins: list[float]
    rolls: Waiting | None
    turns: Waiting | None
    assumptions: list[str]
    notes: Sequence[str] = field(default=(), compare=False)
    nobody_wins: float | None = field(default=None, compare=False)
    mean_game_rolls: float | None = None
    games: int | None = None
    lone_games: int | None = None


@dataclass(frozen=True)
class SolvedOption:
    """One thing that a player can do, and their chance to win after it."""

    text: str
    win_rate: float
    mean_turns: float | None


@dataclass(frozen=True, repr=False)
class Solved(Result):
    """How a race goes with best play."""

    name: str
    seat_wins: list[float]
    nobody_wins: float
    mean_turns: float | None
    states: int
    error_bound: float
    most_gain: float | None
    seat: int | None
    options: list[SolvedOption]
    assumptions: list[str]


@dataclass(frozen=True)
class CashChance:
    """An amount and a probability."""

    cash: int
    probability: float


@dataclass(frozen=True, repr=False)
class Cash(Result):
    """The distribution of the first player's cash."""

    name: str
    turns: int | None
    rolls: int | None
    mean: float
    deviation: float
    quantiles: list[CashChance]
    distribution: list[CashChance]
    left_over: float
    seat_ahead: list[float]
    tie: float | None
    assumptions: list[str]
    games: int | None = None


@dataclass(frozen=True)
class Level:
    """One level of development."""

    label: str
    rent_per_roll: float
    rent_per_turn: float | None
    cost: float
    payback_rolls: float | None
    outlay: float
    outlay_payback_rolls: float | None


@dataclass(frozen=True)
class DeedValue:
    """What one deed earns."""

    index: int
    name: str
    group: str
    levels: list[Level]


@dataclass(frozen=True)
class GroupValue:
    """What one group earns."""

    name: str
    levels: list[Level]


@dataclass(frozen=True)
class Building:
    """Building a group up to a level."""

    group: str
    label: str
    cost: float
    rent_per_roll: float
    payback_rolls: float
    net_payback_rolls: float | None = None
    street: str | None = None


@dataclass(frozen=True, repr=False)
class Value(Result):
    """What deeds and groups earn, and what to build next."""

    name: str
    deeds: list[DeedValue]
    groups: list[GroupValue]
    build_next: list[Building]
    against: Against | None
    assumptions: list[str]
    games: int | None = None
    margin: float | None = None
