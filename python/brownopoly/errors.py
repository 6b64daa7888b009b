"""The exceptions, whose messages are those of the command line."""


class BrownopolyError(Exception):
    """The base of all errors of this package."""


class RulesError(BrownopolyError, ValueError):
    """The rules are faulty. The message lists every fault."""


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
