"""The exceptions, whose messages are those of the command line."""

import json
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Fault:
    """An error or a warning about a rules file. Lines and columns count from 1."""

    source: str
    line: int
    message: str
    help: str
    # Results that were pickled without a field get its default.
    is_warning: bool = True
    column: int | None = field(default=None, compare=False)
    end_line: int | None = field(default=None, compare=False)
    end_column: int | None = field(default=None, compare=False)
    """The column just past the fault's end."""


class BrownopolyError(Exception):
    """The base of all errors of this package."""


class RulesError(BrownopolyError, ValueError):
    """The rules are faulty. The message lists every fault."""

    _faults = "[]"

    @property
    def faults(self) -> list[Fault]:
        """The faults that the message lists, each with its place."""
        return [Fault(**fields) for fields in json.loads(self._faults)]


class InputError(BrownopolyError, ValueError):
    """A log, an option, a question or an action does not fit the rules."""


class TooLargeError(BrownopolyError, ValueError):
    """The question is past one of the stated limits."""


class MismatchError(BrownopolyError):
    """An audit or the check of a game log found a contradiction."""


class FileError(BrownopolyError, OSError):
    """A file could not be read or written."""


class BotError(BrownopolyError):
    """A Python bot raised the exception that is this one's cause."""
