"""The league of docs/how-it-works/figures.md, with every seating and a seed that no fit used."""

import json
import subprocess
from pathlib import Path
from typing import Any

from command import BINARY, measured

ROOT = Path(__file__).resolve().parents[1]
RETUNED = str(ROOT / "crates" / "brownopoly" / "bots" / "retuned.toml")
LAGOON = str(ROOT / "examples" / "lagoon" / "game.toml")
OPPONENTS = ["trader", RETUNED, "collector", "swapper", "builder", "friedman", "random"]
GAMES = "4800"
SEED = "2612"

# The fitting has seen none of these.
BOARDS = {
    "Lagoon, with 20 squares": [LAGOON],
    "Lagoon with 1d6, where most cash wins after 20 rounds": [
        *(LAGOON, "--dice", "1d6", "--unset", "doubles"),
        *("--set", "ending.rounds=20", "--set", "ending.richest_by=cash"),
    ],
    "`classic-short`": ["classic-short"],
    "`classic-speed`": ["classic-speed"],
    "`classic-uk` with 52 squares and 2d8, where the richest wins after 35 rounds": [
        *("classic-uk", "--dice", "2d8", "--set", "size=52", "--set", "ending.rounds=35"),
    ],
}


def play(rules: list[str], players: list[str]) -> dict[str, Any]:
    flags = ["--players", ",".join(players), "--seating", "all", "--games", GAMES, "--seed", SEED]
    command = [str(BINARY), "play", *rules, *flags, "--format", "json"]
    standings: dict[str, Any] = json.loads(
        subprocess.run(command, capture_output=True, check=True).stdout
    )
    return standings


def cells(standings: dict[str, Any]) -> str:
    """The first player's wins with their range, and the games that nobody won."""
    first = standings["players"][0]
    unwon = (standings["unfinished"] + standings["ties"]) / standings["games"]
    wins = f"{first['win_rate']:.1%} ({100 * first['low']:.1f} to {100 * first['high']:.1f})"
    return f"{wins} | {unwon:.1%}"


def games_a_second(bot: str, games: int) -> float:
    flags = ["--players", ",".join([bot] * 4), "--games", str(games), "--threads", "1"]
    return games / measured("play", "classic", *flags, "--seed", SEED).seconds


def main() -> None:
    print("| Opponent | Against three | Nobody wins | Against one | Nobody wins |")
    for opponent in [*OPPONENTS, "champion"]:
        results = (play(["classic"], ["champion", *[opponent] * count]) for count in (3, 1))
        print(f"| `{Path(opponent).stem}` | {' | '.join(map(cells, results))} |", flush=True)
    print("\n| Board | Against three `trader`s | Nobody wins |")
    for name, rules in BOARDS.items():
        print(f"| {name} | {cells(play(rules, ['champion', *['trader'] * 3]))} |", flush=True)
    champions, traders = games_a_second("champion", 5000), games_a_second("trader", 50_000)
    print(f"\nFour champions play {champions:,.0f} games a second on one core.")
    print(f"That is {champions / traders:.3f} of the traders' {traders:,.0f}.")


if __name__ == "__main__":
    main()
