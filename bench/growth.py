"""CPU time and peak memory of each job at a large usual size, and at ten times that."""

import tempfile
from collections.abc import Callable, Iterable
from itertools import chain, repeat
from pathlib import Path

from command import Measured, measured

Lines = Callable[[int], Iterable[str]]


def dice_log(rolls: int) -> Iterable[str]:
    return chain([f"1 {rolls}"], repeat("1 2", rolls))


def trace(rolls: int) -> Iterable[str]:
    return chain(["total,square"], (f"5,{(5 * roll) % 40}" for roll in range(1, rolls + 1)))


def sheet(rows: int) -> Iterable[str]:
    streets = (f"Street {row},group {row // 3},60,50,2,10,30" for row in range(rows))
    return chain(["name,group,price,house_cost,rent0,rent1,rent2"], streets)


def rules(squares: int) -> Iterable[str]:
    listed = (f'{{ name = "Square {square}", pay = 1 }},' for square in range(squares))
    return chain(['dice = "2d6"', "squares = ["], listed, ["]"])


# The command, in which N is the size and FILE holds the lines, and the usual size.
CASES: list[tuple[str, int, Lines | None]] = [
    ("rules check FILE", 10_000, rules),
    ("rules import FILE", 10_000, sheet),
    ("replay FILE", 5_000_000, dice_log),
    ("diagnose FILE --set squares.30.go_to_jail=false", 100_000, trace),
    ("odds euler84 --set size=N", 10_000, None),
    ("value classic --set size=N", 10_000, None),
    ("reach snakes-and-ladders --set size=N", 1_000, None),
    ("cash brownopoly --turns N", 30, None),
    ("simulate euler84 --threads 1 --rolls N", 100_000_000, None),
    ("generate --games N", 300, None),
    ("play classic --threads 1 --games N", 1_000, None),
    ("play classic --threads 1 --log FILE --games N", 1_000, None),
]


def at_size(command: str, size: int, lines: Lines | None) -> Measured:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "file.txt"
        with path.open("w") as file:
            file.writelines(f"{line}\n" for line in (lines(size) if lines else ()))
        words = command.replace("N", str(size)).replace("FILE", str(path)).split()
        return measured(*words)


def main() -> None:
    for command, size, lines in CASES:
        usual, more = (at_size(command, size * factor, lines) for factor in (1, 10))
        print(
            f"{command:48} N = {size:>11,}: {usual.seconds:6.3f} s {usual.megabytes:4.0f} MB, "
            f"tenfold {more.seconds:6.3f} s {more.megabytes:4.0f} MB"
        )


if __name__ == "__main__":
    main()
