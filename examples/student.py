"""A solution to Project Euler 84 with one bug, which docs/guides/check-a-simulator.md finds."""

import random


def draw(square: int) -> int:
    card = random.randrange(16)
    if square in (2, 17, 33):
        return [0, 10, square][min(card, 2)]
    railway = ((square + 5) // 10 * 10 + 5) % 40
    utility = 28 if square == 22 else 12
    return [0, 10, 11, 24, 39, 5, railway, railway, utility, square - 3, square][min(card, 10)]


def play(rolls: int) -> list[int]:
    counts = [0] * 40
    square = doubles = 0
    for _ in range(rolls):
        first, second = random.randrange(1, 6), random.randrange(1, 6)
        doubles = doubles + 1 if first == second else 0
        square = (square + first + second) % 40
        if doubles == 3 or square == 30:
            square, doubles = 10, doubles % 3
        if square in (7, 22, 36):
            square = draw(square)
        if square in (2, 17, 33):
            square = draw(square)
        counts[square] += 1
    return counts


if __name__ == "__main__":
    random.seed(84)
    for square, count in enumerate(play(1_000_000)):
        print(square, count)
