"""One whole game, a decision at a time, and bots that are written in Python."""

from __future__ import annotations

import copy
import json
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

from . import _native
from ._values import builder, plain
from .errors import InputError


@dataclass(frozen=True)
class Bundle:
    """One side of a trade: cash, the squares of deeds, and cards that free from jail."""

    cash: int = 0
    squares: Sequence[int] = ()
    jail_cards: int = 0


@dataclass(frozen=True)
class Action:
    """An answer to a decision, such as `Action("buy")` or `Action("bid", amount=80)`.

    docs/python.md lists which actions answer which question, and their fields.
    """

    action: str
    square: int | None = None
    amount: int | None = None
    cash: int | None = None
    count: int | None = None
    to: int | None = None
    give: Bundle | None = None
    take: Bundle | None = None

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


@dataclass(frozen=True)
class Player:
    """One player."""

    cash: int
    square: int
    in_jail: bool
    bankrupt: bool
    jail_cards: int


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


class Table:
    """All that the players can see at one moment. It never changes."""

    def __init__(self, native: _native.Table) -> None:
        self._native = native

    def __repr__(self) -> str:
        return f"<Table in round {self.round}, waiting for {self.decision}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled_table, (self._native.save(),)

    def __copy__(self) -> Table:
        return Table(self._native)

    def __deepcopy__(self, memo: object) -> Table:
        return Table(self._native)

    def _part(self, name: str) -> Any:
        return json.loads(self._native.part(name))

    @cached_property
    def _state(self) -> Any:
        return self._part("state")

    @cached_property
    def decision(self) -> Decision | None:
        """What the game is waiting for, or None once it is over."""
        fields = self._part("decision")
        return None if fields is None else Decision(**fields)

    @cached_property
    def legal_actions(self) -> list[Action]:
        """All legal actions but offers and `wait`, with only a few of the possible bids."""
        return [Action(**fields) for fields in self._part("legal_actions")]

    @cached_property
    def players(self) -> list[Player]:
        """The players, by seat."""
        return [Player(**fields) for fields in self._part("players")]

    @cached_property
    def deeds(self) -> dict[int, Deed]:
        """Every deed, by its square."""
        return {fields["square"]: Deed(**fields) for fields in self._part("deeds")}

    @cached_property
    def offer(self) -> tuple[int, Action] | None:
        """The seat whose offer is waiting for an answer, and that offer."""
        offer = self._part("offer")
        return offer and (offer[0], builder(Action)({"action": "offer", **offer[1]}))

    @property
    def round(self) -> int:
        """The round being played, from 1."""
        return int(self._state["round"])

    @property
    def mover(self) -> int:
        """The seat whose turn it is, or comes next."""
        return int(self._state["mover"])

    @property
    def pot(self) -> int:
        """The jackpot."""
        return int(self._state["pot"])

    @property
    def supply(self) -> tuple[int, int]:
        """The houses and the hotels that the bank has left."""
        houses, hotels = self._state["supply"]
        return houses, hotels

    @property
    def winner(self) -> int | None:
        """The seat that has won. A game that reaches its limit has none."""
        ending = self._state["ending"]
        return int(ending["winner"]) if isinstance(ending, dict) else None

    def imagine(self, seed: int) -> Game:
        """A game that goes on from here with fresh dice and decks, for looking ahead."""
        return Game(self._native.game(_seed(seed)))


class Game:
    """A game in progress, from `Rules.game`."""

    def __init__(self, native: _native.Game) -> None:
        self._native = native
        self.table = Table(native.table())
        """What the players see now."""

    def act(self, action: Action) -> None:
        """Answers the decision and plays on to the next. An illegal action changes nothing."""
        if not isinstance(action, Action):
            raise InputError(f'act takes an Action, such as Action("buy"), not {action!r}')
        self._native.act(action._json())
        self.table = Table(self._native.table())

    def clone(self) -> Game:
        """An independent copy, with the same dice and cards to come."""
        return Game(self._native.copy())

    __copy__ = clone

    def __deepcopy__(self, memo: object) -> Game:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled_game, (self._native.save(),)

    def __repr__(self) -> str:
        return f"<Game in round {self.table.round}, waiting for {self.table.decision}>"


# Stored pickles name these two functions.
def _unpickled_table(saved: str) -> Table:
    return Table(_native.Table(saved))


def _unpickled_game(saved: str) -> Game:
    return Game(_native.Game(saved))


def _seed(seed: Any) -> int:
    if seed is None:
        return secrets.randbits(64)
    whole = seed if isinstance(seed, int | float | str) else plain(seed)
    if isinstance(whole, int | float) and 0 <= whole < 2**64 and whole == int(whole):
        return int(whole)
    raise InputError(f"seed must be a whole number of 0 or more, not {seed!r}")


class Bot(Protocol):
    """A player. Each game gets a new instance of a class, or a deep copy of an instance.

    A bot that has a method `start(seed)` gets a seed that the game and its seat fix.
    """

    def decide(self, table: Table, decision: Decision) -> Action:
        """Answers a decision that is due from this bot's seat."""
        ...


def contender(bot: Bot | type[Bot]) -> tuple[str, Callable[[int], Callable[[_native.Table], str]]]:
    """A bot's name, and the form in which the engine calls it."""

    def make(seed: int) -> Callable[[_native.Table], str]:
        player = bot() if isinstance(bot, type) else copy.deepcopy(bot)
        if hasattr(player, "start"):
            player.start(seed)

        def decide(native: _native.Table) -> str:
            table = Table(native)
            assert table.decision is not None
            action = player.decide(table, table.decision)
            if not isinstance(action, Action):
                raise TypeError(f"decide must return an Action, not {action!r}")
            return action._json()

        return decide

    return str(getattr(bot, "name", (bot if isinstance(bot, type) else type(bot)).__name__)), make
