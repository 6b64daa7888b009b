"""What a printed kit holds."""

from __future__ import annotations

from dataclasses import dataclass

from ._base import Result


@dataclass(frozen=True)
class KitPart:
    """The pages of one part of a kit, from page 1."""

    name: str
    first_page: int
    pages: int
    two_sided: bool
    holds: str


@dataclass(frozen=True)
class KitNote:
    """One kind of note in a kit."""

    value: int
    count: int


@dataclass(frozen=True, repr=False)
class Kit(Result):
    """A game that can be cut out and played."""

    name: str
    paper: str
    pages: int
    players: int
    parts: list[KitPart]
    money: list[KitNote]
    notes: list[str]
