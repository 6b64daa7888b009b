"""Solves the Royal Game of Ur, checks the answers, and prints the times and the peak memory.

`--whole` adds the game with all seven tokens. It needs GNU time.
"""

import json
import subprocess
import sys

from command import BINARY

# The first player's chance by the number of tokens, from solvers that were written for Ur alone.
EXPECTED = {4: 0.516159233557, 5: 0.516026113, 7: 0.515404732509}


def solve(tokens: int, threads: int) -> float:
    """Gives the seconds on the clock."""
    command = [str(BINARY), "solve", "ur", f"--set=tokens={tokens}", f"--threads={threads}"]
    timed = ["/usr/bin/time", "-f", "%e %M", *command, "--format=json"]
    done = subprocess.run(timed, capture_output=True, text=True, check=True)
    seconds, kilobytes = map(float, done.stderr.splitlines()[-1].split())
    answer = json.loads(done.stdout)
    error = abs(answer["seat_wins"][0] - EXPECTED[tokens])
    assert error <= answer["error_bound"] + 1e-9 and answer["error_bound"] <= 1e-7, answer
    print(
        f"{tokens} tokens, {answer['states']:,} positions, --threads {threads}: "
        f"{seconds:.1f} s, {kilobytes / 1000:.0f} MB, off by {error:.1e}",
        flush=True,
    )
    return seconds


def main() -> None:
    for tokens in (4, 5):
        one, two = (solve(tokens, threads) for threads in (1, 2))
        print(f"Two threads are {one / two:.2f} times as fast.")
    if "--whole" in sys.argv:
        solve(7, 2)


if __name__ == "__main__":
    main()
