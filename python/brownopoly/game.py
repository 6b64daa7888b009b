"""One whole game, a decision at a time, and the bots that play games."""

from __future__ import annotations

import copy
import json
import os
import secrets
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any, Protocol

from . import _native, results
from ._records import Action as Action
from ._records import Bundle as Bundle
from ._records import Decision as Decision
from ._records import Deed as Deed
from ._records import Event as Event
from ._records import Option as Option
from ._records import Player as Player
from ._request import AttachedBot, ask, position_option
from ._values import PathLike, builder, plain, to_toml_file
from .errors import InputError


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
    def options(self) -> list[Option]:
        """What a `pick` chooses from. There are none at other decisions."""
        return [Option(it["text"], it["square"], it.get("from")) for it in self._part("options")]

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
    def throw(self) -> int | None:
        """The total for which the mover has to pick a token now."""
        total: int | None = self._state["throw"]
        return total

    @property
    def pot(self) -> int:
        """The jackpot."""
        return int(self._state["pot"])

    @property
    def switches(self) -> dict[str, bool]:
        """The facts about the whole table that are on or off, by their keys in a position."""
        return {switch["key"]: switch["is_on"] for switch in self._state["switches"]}

    @property
    def counters(self) -> dict[str, int]:
        """The counters that all players share. Each player has their own too."""
        return dict(self._state["counters"])

    @property
    def supply(self) -> tuple[int, int]:
        """The houses and the hotels that the bank has left."""
        houses, hotels = self._state["supply"]
        return houses, hotels

    @property
    def winner(self) -> int | None:
        """The seat that has won. A tie has none, nor has a game that reaches its limit."""
        ending = self._state["ending"]
        return int(ending["winner"]) if isinstance(ending, dict) else None

    @property
    def is_tie(self) -> bool:
        """Whether the game has ended with several as the richest, or with every token held."""
        return self._state["ending"] in ("tie", "deadlock")

    def net_worth(self, seat: int) -> int:
        """A seat's cash, the prices of its deeds and the cost of its buildings, less mortgages."""
        worth = self._native.net_worth(_whole("seat", seat, 32))
        if worth is None:
            raise InputError(f"there is no seat {seat}: they count from 0")
        return worth

    def rent(self, square: int, throw: int) -> int:
        """What anyone but its owner would pay now on a square, after a throw of this total."""
        rent = self._native.rent(_whole("square", square, 32), _whole("throw", throw, 32))
        if rent is None:
            raise InputError(f"there is no square {square}")
        return rent

    def imagine(self, seed: int | None) -> Game:
        """A game that goes on from here, with fresh dice and with the unseen cards shuffled.

        Sealed bids that were already made count as passes, unless the game is then reseeded.
        """
        return Game(_native.Game.at(self._native, _seed(seed)))

    def play(
        self,
        players: Sequence[AnyBot] | None = None,
        *,
        games: float | range = 1000,
        seed: int | None = None,
        max_rounds: int | None = None,
        audit: bool = False,
        threads: int | None = None,
    ) -> results.Standings:
        """A tournament from here, as `Rules.play` has it. The players keep their seats."""
        options = dict(locals())
        options["table"] = options.pop("self")._native
        return results.Standings._of(ask("play_on", with_tournament(options, "table")))


class Game:
    """A game in progress, from `Rules.game`."""

    def __init__(self, native: _native.Game) -> None:
        self._native = native
        # The bots that `play` has made, which remember their offers from one call to the next.
        self._seated: dict[Any, BuiltInBot] = {}

    @cached_property
    def table(self) -> Table:
        """What the players see now."""
        return Table(self._native.table())

    @property
    def events(self) -> list[Event]:
        """What has happened since the last call of `act`, that action included."""
        return list(map(builder(Event), json.loads(self._native.events())))

    def _changed(self) -> _native.Game:
        """The native game, for a call that moves it on."""
        self.__dict__.pop("table", None)
        return self._native

    def act(self, action: Action) -> None:
        """Answers the decision and plays on to the next. An illegal action changes nothing."""
        if not isinstance(action, Action):
            raise InputError(f'act takes an Action, such as Action("buy"), not {action!r}')
        self._changed().act(action._json())

    def play(self, players: Sequence[PathLike | Mapping[str, Any] | Bot | None]) -> None:
        """Lets bots decide until the game ends, or a seat that has None is asked."""
        if isinstance(players, str | Mapping) or not isinstance(players, Sequence):
            raise InputError('play takes a bot or None for each seat, such as [None, "trader"]')
        self._changed().play([None if bot is None else self._seat(bot) for bot in players])

    def _seat(self, bot: Any) -> _native.BuiltInBot | _native._Functions:
        if isinstance(bot, type):
            raise InputError(f"play takes an instance of a bot, such as {bot.__name__}()")
        if not hasattr(bot, "decide"):
            source = _source(bot)
            if source not in self._seated:
                self._seated[source] = BuiltInBot(bot)
            bot = self._seated[source]
        return bot._native if _is_built_in(bot) else _functions(bot)

    def play_out(self, players: AnyBot | Sequence[AnyBot] = "trader") -> int | None:
        """Plays to the end with fresh bots, one for each seat or one for all, and gives the winner.

        A tie has none, nor has a game that reaches its limit on rounds.
        """
        if isinstance(players, str):
            players = players.split(",")
        elif not isinstance(players, Sequence):
            players = [players]
        return self._changed().play_out([_contender(player) for player in players])

    def reseed(self, seed: int) -> None:
        """Forgets the coming dice, the unseen cards, and sealed bids and waits."""
        self._changed().reseed(_seed(seed))

    def clone_from(self, source: Game) -> None:
        """Becomes a copy of another game."""
        if not isinstance(source, Game):
            raise InputError(f"clone_from takes a Game, not {source!r}")
        if source is not self:
            self._changed().copy_from(source._native)
            self._seated = {key: copy.copy(bot) for key, bot in source._seated.items()}

    def clone(self) -> Game:
        """An independent copy, with the same dice and cards to come."""
        twin = Game(self._native.copy())
        twin._seated = {key: copy.copy(bot) for key, bot in self._seated.items()}
        return twin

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
    return secrets.randbits(64) if seed is None else _whole("seed", seed, 64)


def _whole(name: str, value: Any, bits: int) -> int:
    whole = value if isinstance(value, int | float | str) else plain(value)
    if isinstance(whole, int | float) and 0 <= whole < 1 << bits and whole == int(whole):
        return int(whole)
    raise InputError(f"{name} must be a whole number of 0 or more, not {value!r}")


class Bot(Protocol):
    """A player. Each game gets a new instance of a class, or a deep copy of an instance.

    A bot that has a method `start(seed)` gets a seed that the game and its seat fix. One that has
    `observe(event)` hears of each event.
    """

    def decide(self, table: Table, decision: Decision) -> Action:
        """Answers a decision that is due from this bot's seat."""
        ...


AnyBot = PathLike | Mapping[str, Any] | Bot | type[Bot]


class BuiltInBot:
    """A built-in bot that can be asked about any table, or seated in a game.

    `strategy` is a name such as "trader", the path of a strategy file, or a dict of its keys. Like
    a player, the bot remembers which trades it has offered, and a copy remembers them too. Only
    "random", "people" and the styles use the seed.
    """

    def __init__(self, strategy: PathLike | Mapping[str, Any] = "trader", seed: int = 0) -> None:
        self._native = _native.BuiltInBot(*_source(strategy), _seed(seed))
        # A pickle holds the keys of a strategy file, since the file may move or change.
        keys = self._native.strategy()
        self._arguments = (json.loads(keys) if keys else copy.deepcopy(strategy), seed)
        self.name = self._native.name()
        """The bot's name in output."""

    def decide(self, table: Table, decision: Decision | None = None) -> Action:
        """The bot's answer to the decision that is due."""
        if not isinstance(table, Table):
            raise InputError(f"decide takes a Table, such as game.table, not {table!r}")
        if decision is not None and decision != table.decision:
            raise InputError("that decision is not the one that is due")
        action: Action = builder(Action)(json.loads(self._native.decide(table._native)))
        return action

    def __repr__(self) -> str:
        return f"<BuiltInBot {self.name!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments

    def __copy__(self) -> BuiltInBot:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _native=self._native.copy())
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> BuiltInBot:
        twin = copy.copy(self)
        own = {key: value for key, value in vars(self).items() if key != "_native"}
        vars(twin).update(copy.deepcopy(own, memo))
        return twin


def _is_built_in(bot: Any) -> bool:
    """A subclass may decide in its own way."""
    return type(bot) is BuiltInBot


def _source(strategy: Any) -> tuple[str, bool]:
    """A strategy's name, path or text, and whether it is a text."""
    if isinstance(strategy, str | os.PathLike):
        return os.fspath(strategy).strip(), False
    if hasattr(strategy, "items"):
        return to_toml_file(strategy), True
    raise InputError(f"a bot is a name, a path, a dict or an object with decide, not {strategy!r}")


@cache
def _loaded(name: str) -> _native.BuiltInBot:
    return _native.BuiltInBot(name, False, 0)


def _functions(bot: Any) -> _native._Functions:
    def decide(native: _native.Table) -> str:
        table = Table(native)
        assert table.decision is not None
        action = bot.decide(table, table.decision)
        if not isinstance(action, Action):
            raise TypeError(f"decide must return an Action, not {action!r}")
        return action._json()

    def observe(event: str) -> None:
        bot.observe(builder(Event)(json.loads(event)))

    return decide, observe if hasattr(bot, "observe") else None


def _contender(bot: Any) -> _native._Contender:
    """Any kind of player, in the form in which the engine seats it."""
    if not hasattr(bot, "decide"):
        source, is_text = _source(bot)
        # A file may change, so only a name is kept.
        is_name = not is_text and not os.access(source, os.F_OK)
        return _loaded(source) if is_name else _native.BuiltInBot(source, is_text, 0)
    if _is_built_in(bot):
        built_in: _native.BuiltInBot = bot._native
        return built_in
    if isinstance(policy := getattr(bot, "_native", None), _native.PolicyBot):
        return policy

    def make(seed: int) -> _native._Functions:
        player = bot() if isinstance(bot, type) else copy.deepcopy(bot)
        if hasattr(player, "start"):
            player.start(seed)
        return _functions(player)

    return str(getattr(bot, "name", (bot if isinstance(bot, type) else type(bot)).__name__)), make


def with_tournament(options: dict[str, Any], *own: str) -> dict[str, Any]:
    """Keeps a command's `own` options, and makes its tournament of all the others."""
    tournament = with_players({name: value for name, value in options.items() if name not in own})
    if isinstance(games := options["games"], range):
        if games.step != 1:
            raise InputError("games must be a range without a step")
        tournament["first_game"] = games.start
        tournament["games"] = len(games)
    return {name: options[name] for name in own} | {"tournament": tournament}


def with_players(options: dict[str, Any]) -> dict[str, Any]:
    """A command's options, with the position and the players as a request takes them."""
    options = options | {"position": position_option(options.get("position"))}
    if (players := options["players"]) is not None:
        if isinstance(players, str):
            players = [name.strip() for name in players.split(",")]
        players = list(players)
        options["players"] = [_player(player) for player in players]
        # Python bots take turns at the interpreter's lock, so more threads would only slow them.
        if any(hasattr(bot, "decide") and type(bot) is not BuiltInBot for bot in players):
            options["threads"] = options["threads"] or 1
    return options


def _player(player: Any) -> Any:
    if isinstance(player, str | os.PathLike):
        return {"named": player}
    if hasattr(player, "items") and not hasattr(player, "decide"):
        return {"strategy": to_toml_file(player)}
    return AttachedBot(_contender(player))
