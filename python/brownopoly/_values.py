"""Between Python's values and the text that the engine reads and writes."""

import contextlib
import dataclasses
import functools
import json
import operator
import os
import secrets
import types
import typing
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

from .errors import FileError, InputError

PathLike = str | os.PathLike[str]


def plain(value: Any) -> Any:
    """NumPy's and pandas's values as Python's own."""
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise InputError(f"a {type(value).__name__} cannot be used here")


def to_toml(value: Any) -> str:
    if isinstance(value, Mapping):
        pairs = (f"{to_toml(str(key))} = {to_toml(item)}" for key, item in value.items())
        return "{ " + ", ".join(pairs) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(to_toml, value)) + "]"
    if isinstance(value, str | int | float):
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    return to_toml(plain(value))


def count(name: str, value: float | None) -> int | None:
    """A whole number of 0 or more, which may be written 1e9."""
    if value is None:
        return None
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    with contextlib.suppress(TypeError):
        if 0 <= (whole := operator.index(typing.cast(int, value))) < 2**64:
            return whole
    raise InputError(f"{name} must be a whole number of 0 or more, not {value!r}")


def seed_or_fresh(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else typing.cast(int, count("seed", seed))


def read(source: Any, name: str) -> tuple[str, bytes]:
    """A file's name and bytes, from its path, its text, or numbers in a list or a mapping."""
    is_path = isinstance(source, str) and "\n" not in source and len(source) < 1000
    if isinstance(source, os.PathLike) or (
        is_path and (os.path.exists(source) or Path(source).suffix[1:].isalpha())
    ):
        try:
            return str(source), Path(source).read_bytes()
        except OSError as error:
            raise FileError(f"cannot read {source}: {error.strerror}") from error
    if isinstance(source, bytes):
        return name, source
    if not isinstance(source, str | list | tuple):
        source = plain(source)
    if isinstance(source, dict):
        source = {str(key): value for key, value in source.items()}
    text = (
        source if isinstance(source, str) else json.dumps(source, default=plain, ensure_ascii=False)
    )
    return name, text.encode()


@contextlib.contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """A new file beside `path`, which takes its place if the block succeeds."""
    target = Path(path).resolve()
    draft = target.with_name(f".brownopoly-{secrets.token_hex(6)}")
    try:
        if target.exists() and not target.is_file():
            raise FileError(f"cannot write {path}: give the name of a regular file")
        draft.touch(exist_ok=False)
        yield draft
        draft.replace(target)
    except FileError:
        raise
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror}") from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


@functools.cache
def builder(kind: Any) -> Callable[[Any], Any]:
    """What turns parsed JSON into a value of this type. Unknown keys are passed over."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is list:
        return lambda items: list(map(builder(arguments[0]), items or ()))
    if origin in (types.UnionType, typing.Union):
        return lambda value: None if value is None else builder(arguments[0])(value)
    if not (isinstance(kind, type) and dataclasses.is_dataclass(kind)):
        return lambda value: value
    hints = typing.get_type_hints(kind)
    # A key that is a keyword of Python is spelt with an underscore after it.
    keys = [(f.name, f.name.rstrip("_"), hints[f.name]) for f in dataclasses.fields(kind)]
    return lambda value: kind(**{name: builder(hint)(value.get(key)) for name, key, hint in keys})
