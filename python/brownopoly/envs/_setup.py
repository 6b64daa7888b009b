"""What the three kinds of environment share."""

from __future__ import annotations

import copy
import json
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np

from .. import _native
from .._records import Action, Decision
from .._request import ask, position_option, rules_option
from .._values import PathLike, builder
from ..errors import InputError
from ..game import BuiltInBot, Table, _whole
from ..results import Board
from ..rules import Position, Rules, load

ACTIONS_VERSION, OBSERVATION_VERSION = _native.Env.versions()

Array: TypeAlias = Any
Opponent: TypeAlias = PathLike | Mapping[str, Any] | BuiltInBot
Policy: TypeAlias = Callable[[Array, Array], int]


def _built_in(bot: Any) -> BuiltInBot:
    if hasattr(bot, "decide") and type(bot) is not BuiltInBot:
        raise InputError("opponents and helpers are built-in bots. For others, use `envs.aec`")
    return bot if type(bot) is BuiltInBot else BuiltInBot(bot)


class Setup:
    """An environment's options, checked."""

    def __init__(
        self,
        rules: Rules | str,
        players: int | None,
        opponents: Sequence[Opponent] | Literal["usual"],
        /,
        *,
        seat: int | None = None,
        position: Position | None = None,
        max_rounds: int | None = None,
        reward: Literal["win", "worth"] = "win",
        learn: str | Sequence[str] | None = None,
        helper: Opponent = "trader",
        voluntary_sales: bool = False,
        **unknown: Any,
    ) -> None:
        for name in unknown:
            advice = ": give the seed to reset" if name == "seed" else ""
            raise InputError(f"`{name}` is no option of this environment{advice}")
        if reward not in ("win", "worth"):
            raise InputError(f'the reward is "win" or "worth", not {reward!r}')
        rules = rules if isinstance(rules, Rules) else load(rules)
        game = {"rules": rules_option("rules", rules), "position": position_option(position)}
        opening = Table(
            ask("show_table", game | {"players": players, "max_rounds": max_rounds}).table()
        )
        self.players = len(opening.players)
        if opponents == "usual":
            opponents = ["trader"] * (self.players - 1)
        if seat is None and position is not None and opponents:
            seat = opening.mover
        if seat is not None and not opponents:
            raise InputError("every seat learns here, so there is no seat to choose")
        seat = None if seat is None else _whole("seat", seat, 16)
        topics = None if learn is None else [learn] if isinstance(learn, str) else list(learn)
        bots = [_built_in(bot) for bot in opponents]
        self._arguments = (opening, bots, seat, topics, _built_in(helper), voluntary_sales, reward)
        # So that a later version can tell which layouts a pickle was made with.
        self._versions = (ACTIONS_VERSION, OBSERVATION_VERSION)
        self._build()

    def _build(self) -> None:
        opening, opponents, seat, learn, helper, voluntary_sales, reward = self._arguments
        bots = [_built_in(bot)._native for bot in opponents]
        options = (_built_in(helper)._native, bool(voluntary_sales), reward)
        self.native = _native.Env(opening._native, bots, seat, learn, *options)
        self.action_names = self.native.actions()
        self.observation_names = self.native.fields()

    def __getstate__(self) -> dict[str, Any]:
        return {name: vars(self)[name] for name in ("players", "_arguments", "_versions")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self._versions != (ACTIONS_VERSION, OBSERVATION_VERSION):
            raise InputError("this environment has the layouts of a later version: upgrade")
        self._build()

    def restored(self, saved: str | tuple[int, int, list[int]]) -> _native.Episode:
        """A game from a pickle: its text, or in format 1 its seed, its number and its actions."""
        if isinstance(saved, str):
            return self.native.restore(saved)
        return self.native.restore_format_1(*saved)

    def observe(self, episode: _native.Episode, seat: int) -> Array:
        values: Array = np.empty(len(self.observation_names), np.float32)
        episode.observe(seat, values)
        return values

    def mask(self, episode: _native.Episode, seat: int) -> Array:
        mask: Array = np.empty(len(self.action_names), np.bool_)
        episode.mask(seat, mask)
        return mask


def against(opponents: Sequence[Opponent] | None) -> tuple[int | None, Any]:
    """The number of players and the opponents, as `Setup` takes them."""
    if opponents is None:
        return None, "usual"
    if isinstance(opponents, str):
        opponents = opponents.split(",")
    if not isinstance(opponents, Sequence):
        raise InputError('the opponents are a list of bots, such as ["trader"] * 3')
    return len(opponents) + 1, list(opponents)


def action_number(action: Any) -> int:
    try:
        number = operator.index(action)
    except TypeError:
        raise InputError(f"an action is a whole number, not {action!r}") from None
    if abs(number) >= 1 << 63:
        raise InputError(f"there is no action {number}")
    return number


class Environment:
    """The names, the versions and the bot of any kind of environment."""

    actions_version = ACTIONS_VERSION
    observation_version = OBSERVATION_VERSION
    _setup: Setup

    @property
    def action_names(self) -> list[str]:
        """The name of each action."""
        return self._setup.action_names

    @property
    def observation_names(self) -> list[str]:
        """The name of each field of an observation."""
        return self._setup.observation_names

    def bot(self, policy: Policy, name: str = "policy") -> PolicyBot:
        """A bot for `play` that is asked just what a learner here is.

        `policy` takes one observation and its mask, and gives an action. If it has a method
        `start(seed)`, each game gets a shallow copy of it, and a seed for its random choices.
        """
        return PolicyBot(self._setup, policy, name)


class OneGame(Environment):
    """An environment with one game at a time."""

    render_mode: str | None
    _episode: _native.Episode | None = None

    def _start(self, setup: Setup, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi"):
            raise InputError(f'render_mode is None or "ansi", not {render_mode!r}')
        self._setup = setup
        self.render_mode = render_mode

    @property
    def _game(self) -> _native.Episode:
        if self._episode is None:
            raise InputError("call reset first")
        return self._episode

    @property
    def table(self) -> Table:
        """All that the players can see."""
        return Table(self._game.table())

    def meaning(self, action: int) -> Action | None:
        """What an action's number means just now, whether or not the mask allows it."""
        fields = json.loads(self._game.meaning(_whole("action", action, 32)))
        return None if fields is None else builder(Action)(fields)

    def board(self) -> Board:
        """The game on the board, which prints as text and shows in Jupyter as a picture."""
        return Board(*self._game.board())

    def render(self) -> Any:
        """The board as text, under `render_mode="ansi"`."""
        return self.board().text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_episode": self._episode and self._episode.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._episode = state["_episode"] and self._setup.restored(state["_episode"])


class PolicyBot:
    """A policy as a bot, from an environment's `bot`."""

    def __init__(self, setup: Setup, policy: Policy, name: str) -> None:
        if not callable(policy):
            raise InputError(f"a policy is a function of an observation and a mask, not {policy!r}")
        self._setup = setup
        self._policy = policy
        self.name = name
        """The bot's name in output."""

        def for_game(seed: int) -> Policy:
            if not hasattr(policy, "start"):
                return policy
            own = copy.copy(policy)
            own.start(seed)
            return own

        self._native = _native.PolicyBot(setup.native, name, for_game)
        self._outside_tournaments = for_game(0)

    def decide(self, table: Table, decision: Decision | None = None) -> Action:
        """The policy's answer to the decision that is due."""
        answer = self._native.decide(table._native, self._outside_tournaments)
        action: Action = builder(Action)(json.loads(answer))
        return action

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._setup, self._policy, self.name)
