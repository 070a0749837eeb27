"""Streams, dice and cards, against published values and exact distributions."""

import itertools
import math
from collections import Counter

import numpy as np
import pytest
from scipy import stats

from ludometry import kit
from ludometry.kernels.engine.play import Streams, start_streams
from ludometry.kernels.kit.bits import high_product
from ludometry.kit import kernel


def follows(sample, chances):
    """Pearson's test, with the rarest outcomes pooled."""
    counts = Counter(sample.tolist())
    assert set(counts) <= {value for value, chance in chances.items() if chance > 0}
    common = [value for value, chance in chances.items() if chance * len(sample) >= 10]
    seen = [counts[value] for value in common]
    expected = [chances[value] * len(sample) for value in common]
    if (rest := len(sample) - sum(expected)) > 1e-6:
        seen, expected = [*seen, len(sample) - sum(seen)], [*expected, rest]
    return len(seen) == 1 or stats.chisquare(seen, expected).pvalue > 1e-4


def even(values):
    values = list(values)
    return dict.fromkeys(values, 1 / len(values))


def test_the_stream_is_splitmix64(trials):
    published = [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
        4593380528125082431,
        16408922859458223821,
    ]
    assert trials(kit.random_bits, 5, key=1234567).view("u8").tolist() == published


@pytest.mark.parametrize("n", [1, 2, 6, 7, 52, 1000])
def test_a_bounded_draw_is_even(trials, n):
    assert follows(trials(kit.below, 200_000, n), even(range(n)))


def test_a_bounded_draw_rejects_the_biased_tail(trials):
    # Scaling 2**64 words to 3 * 2**61 values with no rejection gives the residues 3/8, 3/8, 2/8.
    assert follows(trials(kit.below, 100_000, 3 << 61) % 3, even(range(3)))


def test_a_die_and_a_chance(trials):
    assert follows(trials(kit.roll, 100_000, 20), even(range(1, 21)))
    assert follows(trials(kit.roll, 100_000), even(range(1, 7)))
    assert follows(trials(kit.chance, 100_000, 3, 8), {0: 5 / 8, 1: 3 / 8})


def test_real_numbers_are_uniform(trials):
    sample = trials(kit.uniform, 100_000, -1.0, 3.0, kind=float)
    assert stats.kstest(sample, stats.uniform(-1, 4).cdf).pvalue > 1e-4


@pytest.mark.parametrize("count", [0, 1, 7, 36, 63, 64, 65, 200])
@pytest.mark.parametrize(
    ("at_least", "sides"), [(4, 6), (2, 6), (5, 6), (6, 6), (1, 6), (7, 6), (10, 20)]
)
def test_a_pool_rolled_in_bulk_is_binomial(trials, count, at_least, sides):
    exact = stats.binom(count, (sides + 1 - at_least) / sides).pmf(range(count + 1))
    assert follows(trials(kit.successes, 50_000, count, at_least, sides), dict(enumerate(exact)))


def test_the_members_of_a_pool_pass_independently(trials):
    def chance(passed):
        return (1 / 3) ** passed.bit_count() * (2 / 3) ** (3 - passed.bit_count())

    subsets = [bits for bits in range(32) if bits & ~0b10110 == 0]
    assert follows(trials(kit.lucky, 100_000, 0b10110, 1, 3), {it: chance(it) for it in subsets})


@kernel
def from_table(rng, tables):
    return kit.sample(rng, tables[0])


@pytest.mark.parametrize(
    "weights", [[1], [4, 0, 2, 1, 29], [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1], range(64)]
)
def test_an_alias_table_is_exact(trials, weights):
    table = kit.alias_table(list(weights))
    slots, area = 1 << table.shift, Counter()
    for slot in range(slots):
        area[slot] += table.threshold[slot]
        area[table.alias[slot]] += table.total - table.threshold[slot]
    assert [area[outcome] for outcome in range(len(weights))] == [it * slots for it in weights]
    sample = trials(from_table, 100_000, np.array([table.__memory__]))
    assert follows(sample, {value: it / sum(weights) for value, it in enumerate(weights)})


@pytest.mark.parametrize("weights", [[], [0, 0], [2, -1], [1] * 65])
def test_an_impossible_alias_table_is_refused(weights):
    with pytest.raises(kit.RulesError):
        kit.alias_table(weights)


@kernel
def shuffled(rng):
    cards = kit.scratch(5)
    for card in range(5):
        cards[card] = card + 1
    kit.shuffle(rng, cards, 4)
    return cards[0] * 10_000 + cards[1] * 1000 + cards[2] * 100 + cards[3] * 10 + cards[4]


def test_every_order_of_a_shuffle_is_as_likely(trials):
    orders = [int("".join(order) + "5") for order in itertools.permutations("1234")]
    assert follows(trials(shuffled, 100_000), even(orders))


@kernel
def aces_drawn(rng, cards):
    counts, aces = kit.scratch(4), 0
    counts[0], counts[2], counts[3] = 5, 4, 3
    for _ in range(cards):
        aces += kit.draw_kind(rng, counts) == 2
    return aces


@pytest.mark.parametrize("cards", [1, 5, 12, 14])
def test_draws_from_counts_are_without_replacement(trials, cards):
    exact = stats.hypergeom(12, 4, min(cards, 12)).pmf(range(5))
    assert follows(trials(aces_drawn, 50_000, cards), dict(enumerate(exact)))


def test_an_empty_deck_gives_no_card(trials):
    counts = np.zeros(3, np.int64)
    assert set(trials(kit.draw_kind, 5, counts)) == {-1}
    assert set(trials(kit.draw_card, 5, counts, 0)) == {-1}


def test_a_member_is_picked_evenly(trials):
    assert follows(trials(kit.pick_member, 50_000, 1 | 1 << 9 | 1 << 62), even([0, 9, 62]))
    assert set(trials(kit.pick_member, 5, 0)) == {-1}


@kernel
def bit_facts(rng, words, facts):
    for row in range(len(words)):
        word = words[row]
        facts[row, 0], facts[row, 1] = kit.count_bits(word), kit.lowest_bit(word)
        facts[row, 2], facts[row, 3] = kit.highest_bit(word), kit.nth_bit(word, row % 40)
        facts[row, 4] = high_product(word, row)
        for member in kit.members(word):
            facts[row, 5] = (facts[row, 5] * 67 + member) % 1_000_003
    return 0


def test_compiled_bit_routines_match_their_naive_twins(trials):
    words = np.random.default_rng(1).integers(-(2**63), 2**63, 300)
    words[:4] = 0, 1, -1, 1 << 62
    facts = np.zeros((len(words), 6), np.int64)
    trials(bit_facts, 1, words, facts)
    for row, word in enumerate(words.tolist()):
        members = [place for place in range(64) if word >> place & 1]
        order = sum(it * 67**power for power, it in enumerate(reversed(members))) % 1_000_003
        nth = [*members, *[64] * 40][row % 40]
        naive = [len(members), min(members, default=64), max(members, default=-1), nth]
        assert facts[row].tolist() == [*naive, word % 2**64 * row >> 64, order]
        in_python = [kit.count_bits(word), kit.lowest_bit(word), kit.highest_bit(word)]
        assert [*in_python, kit.nth_bit(word, row % 40)] == naive
        assert list(kit.members(word)) == members


@kernel
def luck_of_round(rng, wasted, number):
    for _ in range(wasted):
        kit.roll(rng)
    kit.begin_round(rng, number)
    return kit.random_bits(rng)


def test_a_round_has_the_same_luck_whatever_came_before(trials):
    assert trials(luck_of_round, 1, 0, 3) == trials(luck_of_round, 1, 11, 3)
    assert trials(luck_of_round, 1, 0, 3) != trials(luck_of_round, 1, 0, 4)


@kernel
def first_coins(rng):
    """A coin from a game's dice and each seat, and from the dice of the next game and seed."""
    rng.round += 1
    dice, streams, coins = kit.Rng(), Streams(), 0
    for seed, index in ((2, 2 * rng.round), (1, 2 * rng.round + 1), (1, 2 * rng.round)):
        start_streams(seed, index, 2, dice, streams)
        coins = 2 * coins + kit.below(dice, 2)
    return 4 * coins + 2 * kit.below(streams.minds[0], 2) + kit.below(streams.minds[1], 2)


def test_seats_dice_games_and_seeds_have_unrelated_streams(trials):
    assert follows(trials(first_coins, 100_000), even(range(32)))


def test_win_share_and_squash():
    scores = [5, 9, 9, 12]
    assert [kit.win_share(scores, 3, seat) for seat in range(3)] == [0, 0.5, 0.5]
    assert [kit.squash(lead, 4) for lead in (-4, 0, 4)] == [0.25, 0.5, 0.75]
    assert math.isclose(kit.squash(1e9, 4), 1, abs_tol=1e-6)
