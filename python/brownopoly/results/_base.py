"""What every result can do: print, show itself in Jupyter, and pickle."""

from __future__ import annotations

import html
import json
import reprlib
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar

from .. import _native
from .._values import PathLike, builder
from ..errors import InputError

R = TypeVar("R", bound="Result")

_SHORT = reprlib.Repr()
_SHORT.maxstring = 80


class Result:
    """Prints as the command's table, and shows itself in Jupyter."""

    # A result inside another, such as a comparison's base, has neither of these.
    _response: _native.Response | None = None
    """What renders a form when it is wanted."""
    _forms: dict[str, str] = {}
    """All forms, which a pickle holds in its place."""

    @classmethod
    def _of(cls: type[R], response: _native.Response) -> R:
        kind: Any = cls
        result: R = builder(kind)(json.loads(response.render("json")))
        object.__setattr__(result, "_response", response)
        return result

    def _form_names(self) -> list[str]:
        return list(json.loads(self._response.forms()) if self._response else self._forms)

    def _form(self, name: str) -> str:
        if name not in self._form_names():
            raise InputError(f"this {type(self).__name__} has no {name} form")
        return self._response.render(name) if self._response else self._forms[name]

    def __getstate__(self) -> dict[str, Any]:
        state = {name: value for name, value in vars(self).items() if name != "_response"}
        unused = ("board", "coloured_board", "layout", "lead")
        names = (name for name in self._form_names() if name not in unused)
        return state | {"_forms": {name: self._form(name) for name in names}}

    def format(self, name: Literal["table", "json", "csv", "markdown"]) -> str:
        """What the command prints with this `--format`."""
        return self._form(name)

    def __str__(self) -> str:
        return self._form("table") if self._form_names() else repr(self)

    def __repr__(self) -> str:
        instance: Any = self
        parts = (f"{it.name}={_brief(getattr(self, it.name))}" for it in fields(instance))
        return f"{type(self).__name__}({', '.join(parts)})"

    def _repr_html_(self) -> str:
        names = self._form_names()
        if "svg" in names and not getattr(self, "against", None):
            return picture(self._form("svg"))
        return self._form("html") if "html" in names else f"<pre>{html.escape(str(self))}</pre>"


class Reportable(Result):
    """A result that has a report of its own."""

    def report(self, path: PathLike) -> Path:
        """Writes the page that the command's `--report` gives."""
        in_use = self._response.files_in_use() if self._response else []
        _native.save(path, self._form("report"), in_use)
        return Path(path)


def _brief(value: Any) -> str:
    if isinstance(value, list) and value:
        return f"[… {len(value):,} in all]"
    if is_dataclass(value):
        return f"{type(value).__name__}(…)"
    return _SHORT.repr(value)


def picture(svg: str) -> str:
    return svg.replace("<svg ", '<svg style="max-width:720px;width:100%;height:auto" ', 1)


def as_array(values: list[float], dtype: Any, copy: bool | None) -> Any:
    import numpy

    if copy is False:
        raise ValueError("a result holds no array, so it cannot give one without a copy")
    return numpy.array(values, dtype=dtype)
