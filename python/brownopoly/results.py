"""The results. Their fields are the command line's JSON keys.

Each list of records goes straight into `pandas.DataFrame`.
"""

from __future__ import annotations

import html
import json
import reprlib
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar

from . import _native
from ._request import ask
from ._values import PathLike, builder
from .errors import Fault as Fault
from .errors import InputError

R = TypeVar("R", bound="Result")

_SHORT = reprlib.Repr()
_SHORT.maxstring = 80


class Result:
    """Prints as the command's table, and shows itself in Jupyter."""

    # A result inside another, such as a comparison's base, has neither of these.
    _response: _native.Response | None = None
    """What renders a form when it is wanted."""
    _forms: dict[str, str] = {}
    """All forms, which a pickle holds in its place."""

    @classmethod
    def _of(cls: type[R], response: _native.Response) -> R:
        kind: Any = cls
        result: R = builder(kind)(json.loads(response.render("json")))
        object.__setattr__(result, "_response", response)
        return result

    def _form_names(self) -> list[str]:
        return list(json.loads(self._response.forms()) if self._response else self._forms)

    def _form(self, name: str) -> str:
        if name not in self._form_names():
            raise InputError(f"this {type(self).__name__} has no {name} form")
        return self._response.render(name) if self._response else self._forms[name]

    def __getstate__(self) -> dict[str, Any]:
        state = {name: value for name, value in vars(self).items() if name != "_response"}
        unused = ("board", "coloured_board", "layout")
        names = (name for name in self._form_names() if name not in unused)
        return state | {"_forms": {name: self._form(name) for name in names}}

    def format(self, name: Literal["table", "json", "csv", "markdown"]) -> str:
        """What the command prints with this `--format`."""
        return self._form(name)

    def __str__(self) -> str:
        return self._form("table") if self._form_names() else repr(self)

    def __repr__(self) -> str:
        instance: Any = self
        parts = (f"{it.name}={_brief(getattr(self, it.name))}" for it in fields(instance))
        return f"{type(self).__name__}({', '.join(parts)})"

    def _repr_html_(self) -> str:
        names = self._form_names()
        if "svg" in names and not getattr(self, "against", None):
            return _picture(self._form("svg"))
        return self._form("html") if "html" in names else f"<pre>{html.escape(str(self))}</pre>"


class Reportable(Result):
    """A result that has a report of its own."""

    def report(self, path: PathLike) -> Path:
        """Writes the page that the command's `--report` gives."""
        in_use = self._response.files_in_use() if self._response else []
        _native.save(path, self._form("report"), in_use)
        return Path(path)


def _brief(value: Any) -> str:
    if isinstance(value, list) and value:
        return f"[… {len(value):,} in all]"
    if is_dataclass(value):
        return f"{type(value).__name__}(…)"
    return _SHORT.repr(value)


def _picture(svg: str) -> str:
    return svg.replace("<svg ", '<svg style="max-width:720px;width:100%;height:auto" ', 1)


def _array(values: list[float], dtype: Any, copy: bool | None) -> Any:
    import numpy

    if copy is False:
        raise ValueError("a result holds no array, so it cannot give one without a copy")
    return numpy.array(values, dtype=dtype)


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
        return _picture(self.svg)


@dataclass(frozen=True, repr=False)
class Summary(Result):
    """Valid rules at a glance."""

    name: str
    size: int
    decks: int
    players: int
    dice: str
    faults: list[Fault]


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
    per: str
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
        return _array([square.probability for square in self.squares], dtype, copy)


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
    per: str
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
        return _array([square.probability for square in self.squares], dtype, copy)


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


@dataclass(frozen=True)
class Finding:
    """One mistake."""

    id: str
    text: str
    squares: list[int]
    rivals: list[Finding]


@dataclass(frozen=True)
class Misfit:
    """Chi-squares before and after the mistakes are allowed for."""

    chi_square: float
    left: float
    degrees_of_freedom: int


@dataclass(frozen=True)
class SquareFit:
    """One square's share against the rules."""

    index: int
    name: str
    observed: float
    expected: float
    z: float


@dataclass(frozen=True)
class BlindSpot:
    """A mistake that only so many rolls would reveal."""

    id: str
    rolls: int


@dataclass(frozen=True)
class ImpossibleRoll:
    """A roll of a trace that the rules cannot produce."""

    line: int
    roll: int
    allowed: list[int]
    text: str


@dataclass(frozen=True, repr=False)
class Diagnosis(Reportable):
    """What is wrong with a simulator, if anything."""

    name: str
    verdict: str
    p_value: float
    rolls: int
    mistakes: list[Finding]
    leads: list[Finding]
    misfit: Misfit | None
    squares: list[SquareFit]
    blind_spots: list[BlindSpot]
    impossible_roll: ImpossibleRoll | None
    notes: list[str]
    # Results that were pickled without a field get its default, and equal those with it.
    assumptions: Sequence[str] = field(default=(), compare=False)
    exact: bool = False
    answer: str | None = None


@dataclass(frozen=True)
class FileDiagnosis:
    """One file's verdict, or the error that kept it from having one."""

    file: str
    verdict: str | None
    p_value: float | None
    rolls: int | None
    mistakes: list[Finding]
    leads: list[Finding]
    error: str | None


@dataclass(frozen=True, repr=False)
class Diagnoses(Reportable):
    """The verdicts on several simulators."""

    files: list[FileDiagnosis]


@dataclass(frozen=True)
class ReplayedPlayer:
    """One player at the end of a game."""

    cash: int
    square: int
    in_jail: bool


@dataclass(frozen=True)
class ReplayedGame:
    """How one game of a log ended."""

    game: int
    rolls: int
    players: list[ReplayedPlayer]
    winner: int | None
    unplayed_rolls: int | None
    touched_bound: bool
    trace: list[str]
    deadlock: bool = False


@dataclass(frozen=True, repr=False)
class Replay(Result):
    """The games of a log."""

    games: list[ReplayedGame]


@dataclass(frozen=True)
class DifferingGame:
    """A game on which a solution and the referee differ."""

    game: int
    cash: list[int]
    theirs: list[int]
    trace: list[str]


@dataclass(frozen=True, repr=False)
class OutputCheck(Result):
    """How a contest solution's output compares with the referee's."""

    matches: bool
    games: int
    differing_games: int
    shortest: DifferingGame | None
    layout: str | None
    mistakes: list[Finding]
    verdict: str | None = None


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

    def __add__(self, other: Standings) -> Standings:
        if not isinstance(other, Standings):
            return NotImplemented
        first, second = (json.loads(standings._form("json")) for standings in (self, other))
        return Standings._of(ask("merge", {"first": first, "second": second}))

    def __radd__(self, other: int) -> Standings:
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
    about: str | None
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


@dataclass(frozen=True)
class Share:
    """A share of all games, with its 95% interval."""

    share: float
    low: float
    high: float


@dataclass(frozen=True)
class GroupEdge:
    """How much more often a player wins who starts with a group, having paid its prices."""

    name: str
    is_street: bool
    edge: float
    low: float
    high: float


@dataclass(frozen=True)
class FirstOut:
    """The games with a bankruptcy, and the round by which half of all games have had one."""

    games: Share
    round: int | None
    low: int | None
    high: int | None


@dataclass(frozen=True)
class EarlyLeader:
    """How often the player wins who leads after a third of a usual game."""

    round: int
    win_rate: float
    low: float
    high: float
    par: float


@dataclass(frozen=True, repr=False)
class Assessment(Result):
    """How long a game takes, and how fair it is."""

    name: str
    findings: list[str]
    median_rounds: int | None
    median_rounds_low: int | None
    median_rounds_high: int | None
    minutes: float | None
    minutes_low: float | None
    minutes_high: float | None
    seconds_per_turn: float
    unfinished: Share
    ties: Share
    seats: list[Record]
    seat_spread: float
    groups: list[GroupEdge]
    group_spread: float
    first_out: FirstOut | None
    early_leader: EarlyLeader | None
    exact: bool
    players: list[str]
    games: int
    edge_games: int
    max_rounds: int
    seed: int
    interrupted: bool
    assumptions: list[str]
    seats_verdict: str | None = None
    groups_verdict: str | None = None


@dataclass(frozen=True)
class TargetResult:
    """Whether one target is met."""

    id: str
    text: str
    met: bool
    settled: bool | None = None


@dataclass(frozen=True)
class RuleChange:
    """One changed key."""

    key: str
    from_: Any
    to: Any
    what: str


@dataclass(frozen=True)
class SecondOpinion:
    """The figures with another kind of bot."""

    before: Assessment
    after: Assessment
    targets: list[TargetResult]


@dataclass(frozen=True, repr=False)
class Balanced(Result):
    """The smallest change that was found to meet some targets."""

    name: str
    met: bool
    targets: list[TargetResult]
    changes: list[RuleChange]
    before: Assessment
    after: Assessment
    second_opinion: SecondOpinion | None
    notes: list[str]
    file: str
    games_played: int
    seed: int
    interrupted: bool
    nearest: Assessment | None = None

    @property
    def overrides(self) -> dict[str, Any]:
        """The changes as `Rules.changed` takes them."""
        return {change.key: change.to for change in self.changes}
