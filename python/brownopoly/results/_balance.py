"""The verdict on a design, and the changes that balance it."""

from dataclasses import dataclass
from typing import Any, Literal

from ._base import Result
from ._games import Record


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
class CharacterEdge:
    """How much more often a player wins who is this character."""

    name: str
    edge: float
    low: float
    high: float


@dataclass(frozen=True)
class WayToEnd:
    """The share of games that one way of winning or stopping decides."""

    way: str
    share: float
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


@dataclass(frozen=True)
class ActionTime:
    """The time that one kind of action is taken to last."""

    action: str
    seconds: int


@dataclass(frozen=True)
class Outline:
    """The main figures at one table: with one style in every seat, or for one number of players."""

    name: str
    players: int
    median_rounds: int | None
    minutes: float | None
    unfinished: Share
    seats: list[Record]
    seat_spread: float
    seats_verdict: Literal["fair", "unfair", "unsettled"]
    groups: list[GroupEdge]
    group_spread: float
    groups_verdict: Literal["even", "uneven", "unsettled"] | None
    characters: list[CharacterEdge]
    games: int


@dataclass(frozen=True)
class EstimateCheck:
    """How often the players won who were given about the same chance to."""

    given: float
    won: float
    count: int


@dataclass(frozen=True)
class Drama:
    """How open a game stays, and how much its decisions matter."""

    lead_changes: float
    comeback_rate: float
    decisions_that_matter: float
    games: int
    estimates: list[EstimateCheck]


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
    seats_verdict: Literal["fair", "unfair", "unsettled"] | None = None
    groups_verdict: Literal["even", "uneven", "unsettled"] | None = None
    characters: list[CharacterEdge] | None = None
    endings: list[WayToEnd] | None = None
    never_matter: list[str] | None = None
    seconds: list[ActionTime] | None = None
    styles: list[Outline] | None = None
    tables: list[Outline] | None = None
    drama: Drama | None = None


@dataclass(frozen=True)
class TargetResult:
    """Whether one target is met."""

    id: str
    text: str
    met: bool
    settled: bool | None = None


@dataclass(frozen=True)
class RuleChange:
    """One change: an amount, a step from seat to seat, or a factor on a group's numbers."""

    key: str
    from_: Any
    to: Any
    what: str
    text: str = ""
    why: str = ""


@dataclass(frozen=True)
class SecondOpinion:
    """The figures with another kind of bot."""

    before: Assessment
    after: Assessment
    targets: list[TargetResult]


@dataclass(frozen=True, repr=False)
class Balanced(Result):
    """The fewest changes that were found to meet some targets."""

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
