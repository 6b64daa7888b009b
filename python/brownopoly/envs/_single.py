"""One learner against built-in bots, for Gymnasium."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np

from ..rules import Rules
from ._setup import Array, OneGame, Opponent, Setup, action_number, against


class SingleEnvironment(OneGame, gymnasium.Env[Array, Any]):
    """From `envs.single`."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(
        self,
        rules: Rules | str,
        opponents: Sequence[Opponent] | None = None,
        *,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self._start(Setup(rules, *against(opponents), **options), render_mode)
        self.observation_space = gymnasium.spaces.Box(
            -1, 1, (len(self.observation_names),), np.float32
        )
        self.action_space = MaskedActions(self)

    @property
    def seat(self) -> int:
        """The learner's seat in this game, from 0."""
        return self._game.learner() or 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Starts a game."""
        super().reset(seed=seed)
        self._episode = self._setup.native.episode(int(self.np_random.integers(1 << 32)), 0)
        return self._setup.observe(self._game, self.seat), self._info()

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        """Answers, and plays on to the learner's next decision."""
        game, seat = self._game, self.seat
        if isinstance(action, Sample) and not (mask := self.action_masks())[action] and mask.any():
            action = self.np_random.choice(mask.nonzero()[0])
        reward = game.step(action_number(action))[seat]
        return self._setup.observe(game, seat), reward, *game.is_over_for(seat), self._info()

    def action_masks(self) -> Array:
        """Which actions are allowed now."""
        return self._setup.mask(self._game, self.seat)

    def __copy__(self) -> SingleEnvironment:
        # A shallow copy would share the action space, which follows this game.
        return copy.deepcopy(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if isinstance(self.action_space, MaskedActions):
            self.action_space._environment = self

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks().astype(np.int8)}


class Sample(np.int64):
    """Stands for any allowed action. Gymnasium's checker draws one, resets, and then takes it."""


class MaskedActions(gymnasium.spaces.Discrete[np.int64]):
    """A space whose samples are actions that are allowed now, unless it is given another mask."""

    def __init__(self, environment: SingleEnvironment) -> None:
        super().__init__(len(environment.action_names))
        self._environment: SingleEnvironment | None = environment

    def __getstate__(self) -> dict[str, Any]:
        # By itself it is a plain space. An environment that is pickled with it claims it again.
        return vars(self) | {"_environment": None}

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        own = self._environment
        if mask is None and probability is None and own is not None and own._episode is not None:
            return Sample(super().sample(own.action_masks().astype(np.int8)))
        return super().sample(mask, probability)
