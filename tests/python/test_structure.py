"""How the package's modules fit together, and what they take from a later engine."""

import ast
import graphlib
import importlib.util
import pickle
from collections.abc import Iterator
from pathlib import Path

import brownopoly
from brownopoly._values import builder

PACKAGE = Path(brownopoly.__file__).parent
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}


def imports_of(module: str) -> Iterator[str]:
    """All that a module imports, also inside its functions."""
    path = MODULES[module]
    package = module if path.stem == "__init__" else module.rpartition(".")[0]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            for name in (f"{source}.{alias.name}" for alias in node.names):
                yield name if name in MODULES or name == "brownopoly._native" else source


def test_no_modules_import_each_other_in_a_circle() -> None:
    graph = {module: set(imports_of(module)) for module in MODULES}
    assert "brownopoly.game" in graph["brownopoly.rules"]
    graphlib.TopologicalSorter(graph).prepare()


def test_a_pickled_result_names_no_private_module() -> None:
    stored = pickle.dumps(brownopoly.load("euler84").odds())
    assert b"brownopoly.results" in stored and b"brownopoly.results._" not in stored


def test_an_event_of_an_unknown_kind_is_passed_on() -> None:
    event = builder(brownopoly.Event)({"event": "sang", "seat": 1, "text": "La", "pitch": 440})
    assert event == brownopoly.Event("sang", seat=1, text="La")
