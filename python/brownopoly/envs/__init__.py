"""Environments for programs that learn to play. See docs/reference/environments.md.

`Batch` needs NumPy, `single` Gymnasium too, and `aec` PettingZoo. `brownopoly[rl]` has all.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from ..rules import Rules

if TYPE_CHECKING:
    from ._aec import AECEnvironment
    from ._single import SingleEnvironment


@contextmanager
def _from_the_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f"this needs {error.name}: install it with pip install 'brownopoly[rl]'"
        raise ModuleNotFoundError(advice, name=error.name) from error


with _from_the_extra():
    from ._batch import Batch
    from ._setup import ACTIONS_VERSION, OBSERVATION_VERSION, Opponent, PolicyBot

__all__ = ["ACTIONS_VERSION", "OBSERVATION_VERSION", "Batch", "PolicyBot", "aec", "single"]


def aec(rules: Rules | str, players: int | None = None, **options: Any) -> AECEnvironment:
    """A PettingZoo environment in which every seat learns, with the options of `Batch`."""
    with _from_the_extra():
        from ._aec import AECEnvironment
    return AECEnvironment(rules, players, **options)


def single(
    rules: Rules | str, opponents: Sequence[Opponent] | None = None, **options: Any
) -> SingleEnvironment:
    """A Gymnasium environment for one learner against bots, with the options of `Batch`."""
    with _from_the_extra():
        from ._single import SingleEnvironment
    return SingleEnvironment(rules, opponents, **options)
