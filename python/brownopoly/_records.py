"""The plain values of a game: what is asked and answered, and what the players see."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ._values import plain


@dataclass(frozen=True)
class Bundle:
    """One side of a trade: cash, the squares of deeds, and cards that free from jail."""

    cash: int = 0
    squares: Sequence[int] = ()
    jail_cards: int = 0


@dataclass(frozen=True)
class Action:
    """An answer to a decision, such as `Action("buy")` or `Action("bid", amount=80)`.

    docs/reference/decisions.md lists which actions answer which question, and their fields.
    """

    action: str
    square: int | None = None
    amount: int | None = None
    cash: int | None = None
    count: int | None = None
    to: int | None = None
    give: Bundle | None = None
    take: Bundle | None = None
    steps: int | None = None
    option: int | None = None

    def _json(self) -> str:
        given = {key: value for key, value in vars(self).items() if value is not None}
        if self.action == "offer":
            given |= {"give": vars(self.give or Bundle()), "take": vars(self.take or Bundle())}
        return json.dumps(given, default=plain)


@dataclass(frozen=True)
class Decision:
    """What one seat is asked. The other fields are set where the question has them."""

    seat: int
    question: str
    square: int | None = None
    amount: int | None = None
    alternative: int | None = None
    hotel: bool | None = None
    least: int | None = None
    first: int | None = None
    second: int | None = None
    options: int | None = None


@dataclass(frozen=True)
class Player:
    """One player."""

    cash: int
    square: int
    in_jail: bool
    bankrupt: bool
    jail_cards: int
    turns_to_miss: int = 0
    held: bool = False
    tokens: Sequence[int] = field(default=(), compare=False)
    """The squares of all their tokens, with the furthest first."""
    counters: Mapping[str, int] = field(default_factory=dict, hash=False)
    hand: Sequence[str] = field(default_factory=list, hash=False)
    """The cards that they keep for later, each by its text."""
    character: str | None = None

    def __setstate__(self, state: dict[str, object]) -> None:
        # Earlier pickles lack these two, and a class cannot hold defaults that can change.
        vars(self).update({"counters": {}, "hand": [], **state})


@dataclass(frozen=True)
class Option:
    """One of the things that a player may pick, and the square that it moves the token to."""

    text: str
    square: int | None
    from_: int | None = None
    """If the options are tokens, the square that this one stands on."""


@dataclass(frozen=True)
class Deed:
    """A deed and its state. Level 5 is a hotel."""

    square: int
    name: str
    group: str
    price: int
    house_cost: int
    rents: list[int]
    owner: int | None
    level: int
    mortgaged: bool


@dataclass(frozen=True)
class Event:
    """Something that happened in sight of all. docs/reference/decisions.md lists the kinds."""

    event: str
    seat: int | None = None
    round: int | None = None
    total: int | None = None
    double: bool | None = None
    speed_die: str | None = None
    square: int | None = None
    deck: str | None = None
    card: int | None = None
    text: str | None = None
    action: Action | None = None
    payer: int | None = None
    payee: int | None = None
    amount: int | None = None

    def __repr__(self) -> str:
        given = (f"{key}={value!r}" for key, value in vars(self).items() if value is not None)
        return f"Event({', '.join(given)})"
