"""The exact odds of Waste What?, worked out without its kernels."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import product
from math import comb
from typing import Any

from ludometry.analysis.model.game import Game
from ludometry.analysis.stats.exact import Chances

DIFFICULTIES = ("beginner", "normal", "difficult")


def _binomial(tries: int, chance: Any) -> dict[int, Any]:
    return {k: comb(tries, k) * chance**k * (1 - chance) ** (tries - k) for k in range(tries + 1)}


def combos_allowed(rules: Mapping[str, Any]) -> bool:
    """Whether these rules let the team try a combo."""
    by_difficulty = rules["combos"] == "by-difficulty" and rules["difficulty"] != "beginner"
    return bool(rules["combos"] == "always" or by_difficulty) and rules["combo_cards"] > 0


def combo(game: Game, given: Mapping[str, Any]) -> Chances:
    """A binomial, cut off where the blank cards run out."""
    rules = game.rules
    faces = range(1, rules["combo_die"] + 1)
    good = sum(face + rules["combo_bonus"] > given["cards"] for face in faces)
    most = rules["combo_cards"] if combos_allowed(rules) else 0
    found: dict[int, Fraction] = defaultdict(Fraction)
    for accepted, chance in _binomial(given["tries"], Fraction(good, len(faces))).items():
        found[min(accepted, most)] += chance
    return found


def rent(game: Game, given: Mapping[str, Any]) -> Chances:
    """A Markov chain over the seat's cash, stored cards and burns left."""
    rules, free = game.rules, game.rules["free_storage"]
    due = [
        rules["base_rent"] + rules["rent_step"] * max(cards - free, 0)
        for cards in range(rules["storage_cap"] + 1)
    ]
    draws = [
        _binomial(tries, given[name] / 100).items()
        for tries, name in ((given["offers"], "sale"), (1, "clear"), (1, "store"))
    ]
    luck = [(a, b, c, p * q * r) for (a, p), (b, q), (c, r) in product(*draws) if p * q * r]
    burns = given["burns"] if rules["stored_cards"] == "any-use" else 0
    solvent = {(given["cash"], given["stored"], burns): 1.0}
    found = dict.fromkeys(range(given["rounds"] + 1), 0.0)
    for paid in range(given["rounds"]):
        before, solvent = solvent, defaultdict(float)
        for ((cash, cards, burns), p), (sales, out, new, q) in product(before.items(), luck):
            cash = min(cash + sales, rules["money_tokens"])
            cards = min(max(cards - out, 0) + new, rules["storage_cap"])
            while due[cards] > cash and cards > free and burns:
                cards, burns = cards - 1, burns - 1
            if due[cards] > cash:
                found[paid] += p * q
            else:
                solvent[cash - due[cards], cards, burns] += p * q
    return found | {given["rounds"]: sum(solvent.values())}


def _starting_deck(game: Game) -> tuple[dict[str, list[int]], int, int]:
    """Each category's complexities, the Just Waste cards in use, and all the cards."""
    waste: dict[str, list[int]] = defaultdict(list)
    for row in game.components["waste_cards"]:
        if row["category"] != "just-waste":
            waste[row["category"]] += [row["complexity"]] * row["copies"]
    junk = game.rules["just_waste"][DIFFICULTIES.index(game.rules["difficulty"])]
    return waste, junk, junk + sum(map(len, waste.values()))


def just_waste(game: Game, given: Mapping[str, Any]) -> Chances:
    """A hypergeometric draw."""
    _, junk, size = _starting_deck(game)
    dealt = min(given["cards"], size)
    return {
        k: Fraction(comb(junk, k) * comb(size - junk, dealt - k), comb(size, dealt))
        for k in range(min(dealt, junk) + 1)
    }


def reusable(game: Game, given: Mapping[str, Any]) -> Chances:
    """Count the deals a category at a time. Creative Community adds one card to at most one."""
    rules, (waste, junk, size) = game.rules, _starting_deck(game)
    dealt = min(rules["cards_per_round"], size)
    community = 0 if given["missing"] == "community" else given["community"]
    boost = min(community, 1) if rules["community_boost"] == "plus-one" else community
    wild = community if community >= rules["wild_level"] else 0
    deals = Counter({(cards, 0, False): comb(junk, cards) for cards in range(dealt + 1)})
    for category, complexities in waste.items():
        level = 0 if category == given["missing"] else given["level"]
        hands: Counter[tuple[int, bool, bool]] = Counter()
        for hand, ways in _two_simplest(complexities, dealt):
            hands[hand[0], *_reuse(hand[1], hand[2], level, boost, wild)] += ways
        before, deals = deals, Counter()
        for ((cards, reused, helped), a), ((more, own, extra), b) in product(
            before.items(), hands.items()
        ):
            if cards + more <= dealt:
                deals[cards + more, reused + own, helped or extra] += a * b
    found: dict[int, Fraction] = defaultdict(Fraction)
    for (cards, reused, helped), ways in deals.items():
        if cards == dealt and ways:
            found[reused + helped] += Fraction(ways, comb(size, dealt))
    return found


def _two_simplest(complexities: list[int], most: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """Hands of one category as (cards, lowest complexity, next lowest), with how many there are."""
    cards, none = sorted(complexities), 99
    yield (0, none, none), 1
    for card in cards:
        yield (1, card, none), 1
    for second, card in enumerate(cards):
        for (lowest, copies), size in product(Counter(cards[:second]).items(), range(2, most + 1)):
            yield (size, lowest, card), copies * comb(len(cards) - second - 1, size - 2)


def _reuse(lowest: int, second: int, level: int, boost: int, wild: int) -> tuple[bool, bool]:
    """Whether a category's own skill reuses a card, and whether Creative Community adds one."""
    if lowest <= level:
        return True, second <= wild or (second <= level and lowest <= wild)
    return False, lowest <= wild or (level > 0 and lowest <= level + boost)


def co2(game: Game, given: Mapping[str, Any]) -> Chances:
    """Follow the cards that count towards a token, a round at a time."""
    rules, slots = game.rules, game.rules["burn_slots"]
    burned = {0: 1.0}
    for _ in range(given["rounds"]):
        before, burned = burned, defaultdict(float)
        for (cards, p), (more, q) in product(
            before.items(), _binomial(given["cards"], given["burn"] / 100).items()
        ):
            lost = more % slots if rules["burn_carry"] == "cleared" else 0
            burned[min(cards + more - lost, slots * rules["co2_limit"])] += p * q
    found = dict.fromkeys(range(rules["co2_limit"] + 1), 0.0)
    for cards, chance in burned.items():
        found[cards // slots] += chance
    return found


EXACT = {"combo": combo, "rent": rent, "just_waste": just_waste, "reusable": reusable, "co2": co2}
