// The yardstick for speed: Project Euler 84 hard-coded, as a good C programmer would write it.
// It shares no code with the library. It makes so many rolls, and prints the share that end in jail.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { SQUARES = 40, GO = 0, JAIL = 10, GO_TO_JAIL = 30 };

typedef struct {
    uint64_t a, b, c, d;
} Random;

static inline uint64_t rotated(uint64_t word, int by) { return word << by | word >> (64 - by); }

// xoshiro256++ by Blackman and Vigna.
static inline uint64_t bits(Random *random) {
    uint64_t result = rotated(random->a + random->d, 23) + random->a;
    uint64_t shifted = random->b << 17;
    random->c ^= random->a;
    random->d ^= random->b;
    random->b ^= random->c;
    random->a ^= random->d;
    random->c ^= shifted;
    random->d = rotated(random->d, 45);
    return result;
}

static inline unsigned after_chance(unsigned square, unsigned card) {
    unsigned railway = (square + 5) / 10 * 10 % SQUARES + 5;
    switch (card) {
    case 0: return GO;
    case 1: return JAIL;
    case 2: return 11;
    case 3: return 24;
    case 4: return 39;
    case 5: return 5;
    case 6:
    case 7: return railway;
    case 8: return square == 22 ? 28 : 12;
    case 9: return square - 3;
    default: return square;
    }
}

static inline unsigned after_chest(unsigned square, unsigned card) {
    return card > 1 ? square : card * JAIL;
}

int main(int argc, char **argv) {
    const uint64_t chances = 1ull << 7 | 1ull << 22 | 1ull << 36;
    const uint64_t chests = 1ull << 2 | 1ull << 17 | 1ull << 33;
    long rolls = argc > 1 ? atol(argv[1]) : 100000000;
    Random random = {1, 2, 3, 0x2545f4914f6cdd1d};
    uint64_t counts[SQUARES] = {0};
    unsigned square = GO, doubles = 0;
    for (long roll = 0; roll < rolls; roll++) {
        uint64_t throw = bits(&random);
        unsigned first = (throw >> 32) * 6 >> 32, second = (uint32_t)throw * 6ull >> 32;
        doubles = first == second ? doubles + 1 : 0;
        square += first + second + 2;
        square -= square >= SQUARES ? SQUARES : 0;
        if (doubles == 3) {
            doubles = 0;
            square = JAIL;
        }
        if (square == GO_TO_JAIL) square = JAIL;
        if (chances >> square & 1) square = after_chance(square, bits(&random) >> 60);
        if (chests >> square & 1) square = after_chest(square, bits(&random) >> 60);
        counts[square]++;
    }
    printf("%.6f\n", (double)counts[JAIL] / rolls);
}
