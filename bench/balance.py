"""For docs/how-it-works/figures.md: balances five boards, and measures each again with `play`."""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from command import BINARY

LAGOON = str(Path(__file__).resolve().parents[1] / "examples" / "lagoon" / "game.toml")
CHAMPIONS = ["--players", "champion,champion,champion,champion"]
SEATS = 4
GAMES = 20_000
GAMES_FOR_EACH_OWNER = 1000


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
            f'dice = "2d6"\nplayers = {SEATS}\nsquares = [{", ".join(squares)}]',
            *groups,
            f'groups.rail = {{ kind = "railway", rents = {fares} }}',
            f"doubles.roll_again = true\njail = {{ square = {jail}, fine = 50 }}",
            f"money.start = {dice.choice([1200, 1500, 2000])}",
            f"money.salary = {dice.choice([100, 200, 300])}",
        ]
    )


def measure(rules: str, folder: Path) -> tuple[int | None, float, float]:
    """The median, and the spreads of the seats and of the streets' edges, without `balance`."""
    ordinary = ask("play", rules, *CHAMPIONS, "--games", str(GAMES), "--seed", "901")
    rates = [seat["win_rate"] for seat in ordinary["seats"]]
    start = ask("rules", "show", rules)["money"]["start"]
    cash = start if isinstance(start, list) else [start] * SEATS
    value = ask("value", rules)
    edges = []
    for group in value["groups"]:
        if group["levels"][0]["label"] != "whole_block":
            continue
        squares = [deed["index"] for deed in value["deeds"] if deed["group"] == group["name"]]
        gains = []
        for owner in range(SEATS):
            players = [f"[[players]]\ncash = {amount}" for amount in cash]
            left = cash[owner] - round(group["levels"][0]["cost"])
            players[owner] = f"[[players]]\ncash = {left}\ndeeds = {squares}"
            (folder / "position.toml").write_text("\n".join(players))
            games = ["--games", str(GAMES_FOR_EACH_OWNER), "--seed", str(902 + owner)]
            position = ["--position", str(folder / "position.toml")]
            standings = ask("play", rules, *CHAMPIONS, *games, *position)
            gains.append(standings["seats"][owner]["win_rate"] - rates[owner])
        edges.append(sum(gains) / SEATS)
    spreads = (100 * (max(values) - min(values)) for values in (rates, edges))
    return ordinary["median_rounds"], next(spreads), next(spreads)


def row(name: str, rules: str, folder: Path) -> str:
    balanced = str(folder / "balanced.toml")
    targets = ["--rounds", "30", "--fair-seats", "--even-groups"]
    started = time.monotonic()
    result = ask("balance", rules, *targets, "--seed", "7", "--output", balanced)
    seconds = time.monotonic() - started
    before, after = measure(rules, folder), measure(balanced, folder)
    cells = [
        *(name, f"{seconds:.0f}", str(len(result["changes"])), "yes" if result["met"] else "no"),
        f"{before[0]} → {after[0]}",
        *(f"{before[at]:.1f} → {after[at]:.1f}" for at in (1, 2)),
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    """Takes the seeds of other generated boards, in place of the usual five boards."""
    seeds = [int(word) for word in sys.argv[1:]]
    print("| Board | Seconds | Changes | Met | Median rounds | Seats' spread | Streets' spread |")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for title, rules in [] if seeds else [("`classic`", "classic"), ("Lagoon", LAGOON)]:
            print(row(title, rules, folder), flush=True)
        for seed in seeds or [101, 102, 103]:
            (folder / "board.toml").write_text(lopsided(seed))
            print(row(f"Generated board {seed}", str(folder / "board.toml"), folder), flush=True)


if __name__ == "__main__":
    main()
