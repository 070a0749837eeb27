/* The volley kernel's algorithm for a pool that fits one word and has no extra dice:
   SplitMix64, a bit for each die, and the rule values given at run time. */
#include <stdint.h>

static inline uint64_t random_bits(uint64_t *position) {
    uint64_t z = (*position += 0x9E3779B97F4A7C15u);
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9u;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBu;
    return z ^ (z >> 31);
}

static inline uint64_t over(int face, uint64_t pool, uint64_t *position) {
    int wins = 6 - face;
    uint64_t passed = 0;
    if (wins == 3) return pool & random_bits(position);
    if (wins >= 6) return pool;
    while (pool && wins > 0) {
        uint64_t coins = random_bits(position);
        if ((wins *= 2) >= 6) {
            wins -= 6;
            passed |= pool & coins;
        }
        pool &= ~coins;
    }
    return passed;
}

void volleys(int64_t trials, int dice, int hit_over, int cancel_over, int64_t *counts) {
    uint64_t position = 1, pool = (UINT64_C(1) << dice) - 1;
    for (int64_t trial = 0; trial < trials; trial++) {
        uint64_t hits = over(hit_over, pool, &position);
        counts[__builtin_popcountll(hits & ~over(cancel_over, hits, &position))]++;
    }
}
