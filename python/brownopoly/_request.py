"""From a method's arguments to a request, which the engine checks and runs."""

from __future__ import annotations

import json
import math
import os
import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import _native
from ._values import plain, to_toml_file
from .errors import InputError

# Longer text is never taken for a path.
_MAX_PATH = 1000


@dataclass
class File:
    """A file to read: its path, its text, or numbers in a list or a mapping."""

    source: Any
    name: str
    """What messages call it, if it has no path."""


@dataclass
class AttachedBot:
    """A bot that is an object, and so cannot be named in a request."""

    contender: _native._Contender


def options_of(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """A method's `locals()` as the options of the same names. So a new keyword needs no more."""
    options = {name.rstrip("_"): value for name, value in arguments.items()}
    options["rules"] = rules_option("self", options.pop("self"))
    if options.get("against") is not None:
        options["against"] = rules_option("against", options["against"])
    for name_or_number in ("from", "to", "column", "answer"):
        if options.get(name_or_number) is not None:
            options[name_or_number] = str(options[name_or_number])
    return options


def rules_option(keyword: str, rules: Any) -> dict[str, Any]:
    native = getattr(rules, "_native", None)
    if not isinstance(native, _native.Rules):
        raise InputError(f'{keyword} takes rules, such as load("classic")')
    return {"origin": native}


def position_option(position: Any) -> File | None:
    if isinstance(position, Mapping):
        position = to_toml_file(position)
    return None if position is None else File(position, "the position")


def solution_option(path: Any) -> File | None:
    return None if path is None else File(Path(path), "the solution")


def ask(
    command: str, options: Mapping[str, Any] | None = None, *, warns: bool = True
) -> _native.Response:
    """Runs a command. Warnings point at whoever called the caller."""
    encoder = _Encoder()
    request = json.dumps({command: encoder.encode(options)}, ensure_ascii=False)
    if re.search("[\ud800-\udfff]", request):
        raise InputError("a path or a text is not valid Unicode")
    response = _native.ask(request, encoder.rules, encoder.files, encoder.bots, encoder.tables)
    for warning in dict.fromkeys(response.warnings if warns else ()):
        warnings.warn(warning, stacklevel=3)
    return response


class _Encoder:
    """Makes options fit for JSON, and collects what has to travel beside it."""

    def __init__(self) -> None:
        self.rules: list[_native.Rules] = []
        self.files: list[bytes] = []
        self.bots: list[_native._Contender] = []
        self.tables: list[_native.Table] = []

    def encode(self, value: Any) -> Any:
        match value:
            case _native.Rules():
                self.rules.append(value)
                return {"attached": len(self.rules) - 1}
            case _native.Table():
                self.tables.append(value)
                return len(self.tables) - 1
            case AttachedBot():
                self.bots.append(value.contender)
                return {"attached": len(self.bots) - 1}
            case File() if _is_path(value.source):
                return {"path": os.fspath(value.source)}
            case File():
                self.files.append(_content(value.source))
                return {"attached": {"name": value.name, "index": len(self.files) - 1}}
            case os.PathLike():
                return os.fspath(value)
            case dict():
                return {key: self.encode(item) for key, item in value.items()}
            case list() | tuple():
                return [self.encode(item) for item in value]
            case float() if not math.isfinite(value):
                return str(value)
            # A count may be written 1e9.
            case float() if value.is_integer():
                return int(value)
            case None | str() | int() | float():
                return value
            case _:
                return self.encode(plain(value))


def _is_path(source: Any) -> bool:
    if isinstance(source, str) and "\n" not in source and len(source) < _MAX_PATH:
        return os.path.exists(source) or Path(source).suffix[1:].isalpha()
    return isinstance(source, os.PathLike)


def _content(source: Any) -> bytes:
    if isinstance(source, bytes):
        return source
    if hasattr(source, "reset_index"):
        source = _rows(source)
    if not isinstance(source, str | list | tuple):
        source = plain(source)
    if isinstance(source, dict):
        source = {str(key): value for key, value in source.items()}
    if not isinstance(source, str):
        source = json.dumps(source, default=plain, ensure_ascii=False)
    return str(source).encode()


def _rows(frame: Any) -> list[list[Any]]:
    """A pandas object with its titles, its index and any labels that it repeats."""
    if frame.ndim == 1:
        frame = frame.to_frame("value" if frame.name is None else frame.name)
    if frame.index.names != [None] or list(frame.index) != list(range(len(frame))):
        frame = frame.reset_index(allow_duplicates=True)
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    is_titled = all(isinstance(title, str) for title in frame.columns)
    return [list(frame.columns), *cells] if is_titled else list(cells)
