"""Checks of other programs: diagnoses, and the games of a log."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from ._base import Reportable, Result

Verdict = Literal["consistent", "explained", "partly_explained", "unexplained"]


@dataclass(frozen=True)
class Finding:
    """One mistake."""

    id: str
    text: str
    squares: list[int]
    rivals: "list[Finding]"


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
    verdict: Verdict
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
    verdict: Verdict | None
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
    counters: dict[str, list[int]] | None = None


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
    verdict: Verdict | None = None
