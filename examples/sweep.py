"""How the salary changes the length of the classic game, with the games spread out by Dask.

    pip install "dask[distributed]"
    python examples/sweep.py [the address of a scheduler]

Without an address it starts two worker processes on this machine. Any workers need the package.
"""

import functools
import operator
import sys

import brownopoly
from brownopoly.results import Standings
from dask.distributed import Client, LocalCluster

GAMES = 2000
GAMES_PER_TASK = 250


def sweep(client: Client, salaries: list[int]) -> dict[int, Standings]:
    parts = [range(first, first + GAMES_PER_TASK) for first in range(1, GAMES + 1, GAMES_PER_TASK)]
    tasks = {}
    for salary in salaries:
        rules = brownopoly.load("classic", money={"salary": salary})
        tasks[salary] = [client.submit(rules.play, games=part, seed=1, threads=1) for part in parts]
    return {key: functools.reduce(operator.add, client.gather(own)) for key, own in tasks.items()}


def local_cluster() -> LocalCluster:
    return LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)


if __name__ == "__main__":
    with Client(sys.argv[1] if len(sys.argv) > 1 else local_cluster()) as client:
        for salary, standings in sweep(client, [100, 200, 400]).items():
            print(f"${salary}: half of the games are over by round {standings.median_rounds}")
