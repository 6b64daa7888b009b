"""Runs Storm, FLINT and SciPy beside the exact solver, checks the answers and prints the ratios.

Our time is the CPU time of the whole process. A peer's is that of its solve alone, on the chain
that `export` gives it. Each is the best of a few runs.
"""

import io
import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeVar

from command import BINARY, measured

T = TypeVar("T")


@dataclass
class Run:
    seconds: float
    megabytes: float
    squares: list[dict[str, Any]]


def ours(*arguments: str) -> Run:
    run = measured("odds", *arguments, "--format=json")
    return Run(run.seconds, run.megabytes, json.loads(run.output)["squares"])


def best_of(count: int, solve: Callable[[], T]) -> tuple[float, T]:
    times = []
    for _ in range(count):
        start = time.process_time()
        answer = solve()
        times.append(time.process_time() - start)
    return min(times), answer


def export(rules: str, to: str) -> str:
    return subprocess.check_output([BINARY, "export", rules, "--to", to], text=True)


def board(folder: Path, size: int, style: str) -> str:
    """Euler 84's pattern of card squares, repeated round a ring."""
    squares = [f"{{ at = {at}, group = 'railway' }}" for at in range(5, size, 10)]
    squares += [f"{{ at = {at}, draw = 'd' }}" for at in range(size) if at % 40 in (7, 22, 36)]
    cards = "{ move_by = -3 }, { advance_to_next = 'railway', copies = 2 }, { copies = 13 }"
    text = f"dice = '2d6'\nsize = {size}\ndoubles.roll_again = true\n"
    if style == "home":
        cards += ", { advance_to = 0 }, { go_to_jail = true }"
        text += "doubles.jail_after = 3\njail.square = 10\n"
    path = folder / f"{style}-{size}.toml"
    path.write_text(f"{text}squares = [{', '.join(squares)}]\ndecks.d.cards = [{cards}]\n")
    return str(path)


def report(case: str, peer: str, seconds: float, run: Run) -> None:
    figures = f"{run.seconds:.3f} s, {run.megabytes:.0f} MB | {peer} {seconds:.2f} s"
    print(f"| {case} | {figures} | {seconds / run.seconds:.1f} |", flush=True)


def storm(folder: Path) -> None:
    import stormpy

    path = folder / "euler84.pm"
    path.write_text(export("euler84", "prism"))
    program = stormpy.parse_prism_program(str(path))

    def solve(square: int) -> Fraction:
        properties = stormpy.parse_properties(f"LRA=? [square={square}]", program)
        model = stormpy.build_model[stormpy.Rational](program, properties)
        result = stormpy.model_checking(model, properties[0])
        return Fraction(str(result.get_value(model.initial_states[0])))

    run = ours("euler84", "--fractions")
    theirs = [solve(square) for square in range(40)]
    assert theirs == [Fraction(square["fraction"]) for square in run.squares]
    seconds, _ = best_of(3, lambda: solve(10))
    report("Euler 84 in fractions", "Storm (one square)", seconds, run)


def flint(folder: Path) -> None:
    from flint import fmpq, fmpq_mat

    rules = board(folder, 200, "home")
    rows = re.findall(r"\[\] s=\d+ -> (.*)", export(rules, "prism"))
    size = len(rows)
    matrix, right, square_of = fmpq_mat(size, size), fmpq_mat(size, 1), {}
    for source, row in enumerate(rows):
        for ways, total, target, square in re.findall(r"(\d+)/(\d+):.s'=(\d+)\D+(\d+)", row):
            matrix[int(target), source] = fmpq(int(ways), int(total))
            square_of[int(target)] = int(square)
        matrix[source, source] -= 1
        matrix[0, source] = 1
    right[0, 0] = 1
    seconds, weights = best_of(3, lambda: matrix.solve(right))
    shares = [Fraction(0)] * 200
    for state, square in square_of.items():
        shares[square] += Fraction(str(weights[state, 0]))
    run = ours(rules, "--fractions")
    assert shares == [Fraction(square["fraction"]) for square in run.squares]
    report("200 squares in fractions", "FLINT", seconds, run)


def scipy(folder: Path, style: str, title: str) -> None:
    import numpy as np
    from scipy import sparse
    from scipy.io import mmread
    from scipy.sparse.linalg import spsolve

    rules = board(folder, 100_000, style)
    text = export(rules, "matrix-market")
    square_of = np.array(re.findall(r"% state \d+ square=(\d+)", text), dtype=int)
    chain = mmread(io.StringIO(text))
    # The start's weight is fixed at 1, which keeps the equations sparse.
    balance = (sparse.identity(len(square_of)) - chain.T).tocsc()
    matrix, right = balance[1:, 1:], -balance[1:, [0]].toarray()
    seconds, weights = best_of(1, lambda: spsolve(matrix, right))
    shares = np.bincount(square_of, np.append(1, weights), 100_000)
    run = ours(rules)
    found = np.array([square["probability"] for square in run.squares])
    assert abs(shares / shares.sum() - found).max() < 1e-12
    report(f"100,000 squares, {title}", "SciPy", seconds, run)
    for size in (10_000, 1_000_000):
        other = ours(board(folder, size, style))
        figures = f"{other.seconds:.3f} s, {other.megabytes:.0f} MB"
        print(f"| The same, {size:,} squares | {figures} | | |", flush=True)


def main() -> None:
    sys.set_int_max_str_digits(0)
    print("| Case | Brownopoly | Peer | Ratio |\n| --- | --- | --- | ---: |")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        storm(folder)
        flint(folder)
        scipy(folder, "round", "all the way round")
        scipy(folder, "home", "cards send the token home")


if __name__ == "__main__":
    main()
