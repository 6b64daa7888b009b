"""For docs/how-it-works/figures.md: balances four boards, and measures each again with `play`."""

import itertools
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from command import BINARY

LAGOON = str(Path(__file__).resolve().parents[1] / "examples" / "lagoon" / "game.toml")
BOTS = ["casual", "cautious", "eager", "champion"]
TABLES = [3, 4, 5]
FAIR = ["--seats", "3..5", "--coin", "10", "--fair-seats"]
GAMES = "20000"


def ask(*arguments: str) -> Any:
    done = subprocess.run([BINARY, *arguments, "--format", "json"], capture_output=True)
    assert done.returncode in (0, 1), done.stderr
    return json.loads(done.stdout)


def lopsided(seed: int) -> str:
    """A ring with its own size and money, on which rents are up to three times too high or low."""
    dice = random.Random(seed)
    count = dice.randint(4, 9)
    squares, groups = ['{ name = "Go" }'], []
    for group in range(count):
        price = 10 * (6 + 32 * group // count + dice.randint(0, 4))
        rent = max(1, round(price / 12 * 3 ** dice.uniform(-1, 1)))
        rents = [rent * times for times in (1, 5, 15, 40, 55, 70)]
        deed = f'{{ group = "g{group}", price = {price}, rents = {rents} }}'
        squares += [deed] * dice.randint(2, 3)
        squares.append(dice.choice(["{}", "{ pay = 100 }", '{ group = "rail", price = 200 }']))
        groups.append(f"groups.g{group}.house_cost = {dice.choice([50, 100, 150, 200])}")
    jail = len(squares) // 4
    squares.insert(jail, "{}")
    squares.insert(3 * jail, "{ go_to_jail = true }")
    squares.append('{ group = "rail", price = 200 }')
    fares = [25 << owned for owned in range(sum('"rail"' in square for square in squares))]
    return "\n".join(
        [
            f'dice = "2d6"\nplayers = 4\nsquares = [{", ".join(squares)}]',
            *groups,
            f'groups.rail = {{ kind = "railway", rents = {fares} }}',
            f"doubles.roll_again = true\njail = {{ square = {jail}, fine = 50 }}",
            f"money.start = {dice.choice([1200, 1500, 2000])}",
            f"money.salary = {dice.choice([100, 200, 300])}",
        ]
    )


def spreads(rules: str) -> str:
    """How far the seats are apart, on average and at worst over the bots and the tables."""
    found = []
    for bot, seats in itertools.product(BOTS, TABLES):
        players = ",".join([bot] * seats)
        standings = ask("play", rules, "--players", players, "--games", GAMES, "--seed", "901")
        wins = [seat["wins"] for seat in standings["seats"]]
        found.append(100 * (max(wins) - min(wins)) / sum(wins))
    return f"{statistics.mean(found):.1f}, {max(found):.1f}"


def row(name: str, rules: str, targets: list[str], folder: Path) -> str:
    balanced = folder / "balanced.toml"
    balanced.unlink(missing_ok=True)
    started = time.monotonic()
    result = ask("balance", rules, *targets, "--seed", "7", "--output", str(balanced))
    seconds = time.monotonic() - started
    missed = ", ".join(target["id"] for target in result["targets"] if not target["met"])
    cells = [name, f"{seconds:.0f}", str(len(result["changes"])), missed or "none", spreads(rules)]
    return f"| {' | '.join(cells)} | {spreads(str(balanced)) if balanced.exists() else ''} |"


def main() -> None:
    """Takes the seeds of other generated boards, in place of the usual rows."""
    seeds = [int(word) for word in sys.argv[1:]]
    print("| Board | Seconds | Changes | Targets missed | Seats before | Seats after |")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for title, rules in [] if seeds else [("`classic`", "classic"), ("Lagoon", LAGOON)]:
            print(row(title, rules, FAIR, folder), flush=True)
        for seed in seeds or [301, 302]:
            board = folder / "board.toml"
            board.write_text(lopsided(seed))
            print(row(f"Generated board {seed}", str(board), FAIR, folder), flush=True)
        if not seeds:
            more = [*FAIR, "--minutes", "45", "--even-groups"]
            print(row("`classic`, with all targets", "classic", more, folder))


if __name__ == "__main__":
    main()
