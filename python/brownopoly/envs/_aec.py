"""Every seat as a learner, for PettingZoo."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from ..game import _seed
from ..rules import Rules
from ._setup import Array, OneGame, Setup, action_number


class AECEnvironment(OneGame, AECEnv):  # type: ignore[misc]
    """From `envs.aec`. Its agents are "player_0" and so on, in their order of play."""

    metadata = {"name": "brownopoly_v1", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(
        self,
        rules: Rules | str,
        players: int | None = None,
        *,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self._start(Setup(rules, players, [], **options), render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(self._setup.players)]
        actions, fields = len(self.action_names), len(self.observation_names)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, (fields,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts the first game of a seed, or without one the game after the last."""
        if seed is None and self._episode is not None:
            seed, number = self._episode.origin()
            self._episode = self._setup.native.episode(seed, number + 1)
        else:
            self._episode = self._setup.native.episode(_seed(seed), 0)
        # A player may be bankrupt before anybody has had a choice.
        seats = enumerate(self.possible_agents)
        self.agents = [agent for seat, agent in seats if not any(self._game.is_over_for(seat))]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, Any] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._select_agent()

    def observe(self, agent: str) -> dict[str, Array]:
        """What an agent sees. Its mask allows nothing unless it is the one to act."""
        seat = self.possible_agents.index(agent)
        return {
            "observation": self._setup.observe(self._game, seat),
            "action_mask": self._setup.mask(self._game, seat).astype(np.int8),
        }

    def step(self, action: Any) -> None:
        """Answers for the selected agent. One whose game is over answers None."""
        game, agent = self._game, self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        rewards = game.step(action_number(action))
        self._cumulative_rewards[agent] = 0.0
        for other in self.agents:
            seat = self.possible_agents.index(other)
            self.rewards[other] = rewards[seat]
            self.terminations[other], self.truncations[other] = game.is_over_for(seat)
        self._accumulate_rewards()
        self._select_agent()
        self._deads_step_first()

    def _select_agent(self) -> None:
        seat = self._game.seat()
        self.agent_selection = self.agents[0] if seat is None else self.possible_agents[seat]
