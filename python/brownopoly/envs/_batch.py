"""Many games at once, as arrays."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import _native
from ..errors import InputError
from ..game import Table, _seed, _whole
from ..results import Board
from ..rules import Rules
from ._setup import Array, Environment, Opponent, Setup, against


class Batch(Environment):
    """`size` games of one learner against built-in bots. Each starts again when it is over.

    The further options are `seat`, `position`, `max_rounds`, `reward`, `learn`, `helper` and
    `voluntary_sales`. The number of threads does not change the games.
    """

    def __init__(
        self,
        rules: Rules | str,
        size: int = 256,
        opponents: Sequence[Opponent] | None = None,
        seed: int | None = None,
        threads: int = 1,
        **options: Any,
    ) -> None:
        if isinstance(size, Sequence):
            raise InputError("a batch takes its size first, and then its opponents")
        self._setup = Setup(rules, *against(opponents), **options)
        self.size = _whole("size", size, 32)
        self.threads = _whole("threads", threads, 32)
        self.seed = _seed(seed)
        self._native = self._first_games()
        self.final_observations: Array = np.zeros(
            (self.size, len(self.observation_names)), np.float32
        )
        """For each row, the last observation of the latest game that has ended there."""

    def _first_games(self) -> _native.Batch:
        return self._setup.native.batch(self.size, self.seed, self.threads)

    def _blank_arrays(self) -> tuple[Array, Array]:
        observations: Array = np.empty((self.size, len(self.observation_names)), np.float32)
        return observations, np.empty((self.size, len(self.action_names)), np.bool_)

    def reset(self, seed: int | None = None) -> tuple[Array, Array]:
        """Goes back to the first games of its seed, or of another. Gives observations and masks."""
        self.seed = self.seed if seed is None else _seed(seed)
        self._native = self._first_games()
        observations, masks = self._blank_arrays()
        self._native.observe(observations, masks)
        return observations, masks

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Array]:
        """Acts in each game. Gives observations, masks, rewards, terminated and truncated.

        Where a game has ended, the observation and the mask are those of the next one.
        Ctrl-C stops a step, and the batch then has to be reset.
        """
        actions = np.asarray(actions)
        if actions.ndim != 1 or actions.dtype.kind not in "iu":
            raise InputError(f"step takes {self.size} whole numbers, one for each game")
        rewards: Array = np.empty(self.size, np.float32)
        ends: Array = np.empty((2, self.size), np.bool_)
        results = (*self._blank_arrays(), rewards, ends[0], ends[1])
        self._native.step(
            np.ascontiguousarray(actions, np.int64), (*results, self.final_observations)
        )
        return results

    def _episode(self, row: int) -> _native.Episode:
        if _whole("row", row, 32) >= self.size:
            raise InputError(f"the rows go from 0 to {self.size - 1}")
        return self._native.episode(row)

    def table(self, row: int) -> Table:
        """All that the players of one game can see."""
        return Table(self._episode(row).table())

    def board(self, row: int) -> Board:
        """One game on the board, which prints as text and shows in Jupyter as a picture."""
        return Board(*self._episode(row).board())

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_native": [self._episode(row).save() for row in range(self.size)]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.final_observations = self.final_observations.copy()
        self._native = self._first_games()
        for row, saved in enumerate(state["_native"]):
            self._native.set_episode(row, self._setup.restored(saved))
