"""Expressions against every way that the dice can fall, and against published odds."""

import math
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.dice.result import dice
from ludometry.analysis.dice.telling import one_in, percent

D3, D4, D6, D8 = (range(1, sides + 1) for sides in (3, 4, 6, 8))


def odds(expression):
    (result,) = dice(expression).results
    return result


def chances(expression):
    result = odds(expression)
    return {value: result.chance(value) for value in result.values if result.chance(value)}


def enumerated(faces, rule):
    ways = Counter(rule(*roll) for roll in product(*faces))
    return {value: Fraction(count, ways.total()) for value, count in ways.items()}


def again(first, second, lowest=1):
    return second if first <= lowest else first


@pytest.mark.parametrize(
    ("expression", "faces", "rule"),
    [
        ("3d6+2", [D6] * 3, lambda *r: sum(r) + 2),
        ("d%", [range(1, 101)], lambda a: a),
        ("4dF", [(-1, 0, 1)] * 4, lambda *r: sum(r)),
        ("3d{0,0,1,1,2}", [(0, 0, 1, 1, 2)] * 3, lambda *r: sum(r)),
        ("2d{-1, 3..5}", [(-1, 3, 4, 5)] * 2, lambda a, b: a + b),
        ("d6-d6", [D6] * 2, lambda a, b: a - b),
        ("10-d4-d3*2", [D4, D3], lambda a, b: 10 - a - 2 * b),
        ("-d4 * (d3 - 2)", [D4, D3], lambda a, b: -a * (b - 2)),
        ("2d6x10", [D6] * 2, lambda a, b: 10 * (a + b)),
        ("(d6-3)/d3", [D6, D3], lambda a, b: math.floor((a - 3) / b)),
        ("d4*0.5+d3", [D4, D3], lambda a, b: a / 2 + b),
        ("abs(d6-d4)", [D6, D4], lambda a, b: abs(a - b)),
        ("max(d4, d6, 3) - min(d3, 2)", [D4, D6, D3], lambda a, b, c: max(a, b, 3) - min(c, 2)),
        ("3d6+2 > 2d8", [D6] * 3 + [D8] * 2, lambda *r: sum(r[:3]) + 2 > sum(r[3:])),
        ("d4=1 or d4<3 and d6!=6", [D4, D4, D6], lambda a, b, c: a == 1 or (b < 3 and c != 6)),
        ("not d4 ≥ 2 and d6 == 2", [D4, D6], lambda a, b: a < 2 and b == 2),
        ("5 <= 2d6 < 9", [D6] * 2, lambda a, b: 5 <= a + b < 9),
        ("(d6>4) * d4", [D6, D4], lambda a, b: b if a > 4 else 0),
        ("4d6kh3", [D6] * 4, lambda *r: sum(r) - min(r)),
        ("4d6dl1", [D6] * 4, lambda *r: sum(r) - min(r)),
        ("4d4dh", [D4] * 4, lambda *r: sum(r) - max(r)),
        ("4d4kl2", [D4] * 4, lambda *r: sum(sorted(r)[:2])),
        ("2d20kl1", [range(1, 21)] * 2, min),
        ("3dFk", [(-1, 0, 1)] * 3, max),
        ("2d6r1", [D6] * 4, lambda a, b, c, d: again(a, b) + again(c, d)),
        ("2d6r<=2kh1", [D6] * 4, lambda a, b, c, d: max(again(a, b, 2), again(c, d, 2))),
        ("d6r1r2", [D6] * 2, lambda a, b: again(a, b, 2)),
        ("d3r<=3", [D3], lambda a: a),
        ("hits(4d8, 6)", [D8] * 4, lambda *r: sum(it >= 6 for it in r)),
        ("hits(4d4kh2, 3)", [D4] * 4, lambda *r: sum(it >= 3 for it in sorted(r)[2:])),
        ("hits(4d4kl3, 3)", [D4] * 4, lambda *r: sum(it >= 3 for it in sorted(r)[:3])),
        ("hits(2d6, 7) + 0d6", [D6], lambda _: 0),
        (
            "beats(2d6, 3d4)",
            [D6] * 2 + [D4] * 3,
            lambda a, b, *r: (max(a, b) > max(r)) + (min(a, b) > sorted(r)[1]),
        ),
        ("(d3)d4", [D3] + [D4] * 3, lambda n, *r: sum(r[:n])),
        ("(d4-1)d4kh2", [D4] * 4, lambda n, *r: sum(sorted(r[: n - 1])[-2:])),
        (
            "hits(hits(2d4, 2)d3, 3)",
            [D4, D4, D3, D3],
            lambda a, b, *r: r[: (a >= 2) + (b >= 2)].count(3),
        ),
    ],
)
def test_an_expression_has_the_odds_of_every_way_to_roll_it(expression, faces, rule):
    assert chances(expression) == enumerated(faces, rule)


@pytest.mark.parametrize(
    "expression", ["4d6r1kh3+d%", "4dfkl2", "d10!>3 or d4=1", "hits(7d8,6)", "draw(6,10,40)>=2"]
)
def test_letter_case_and_spacing_do_not_matter(expression):
    spaced = expression
    for part in ("d6", "d%", "df", "r1", "kh", "kl", "!", "(", ",", "+"):
        spaced = spaced.replace(part, f" {' '.join(part)}\t")
    squeezed = expression.replace(" ", "")
    assert chances(expression) == chances(spaced.upper()) == chances(squeezed)


FACES = st.lists(st.integers(-2, 6), min_size=1, max_size=4)


def custom(count, faces):
    return f"{count}d{{{','.join(map(str, faces))}}}"


@settings(max_examples=80)
@given(FACES, st.integers(1, 4), st.integers(0, 4), st.sampled_from("hl"), st.integers(-2, 7))
def test_any_dice_are_kept_and_counted_as_by_hand(faces, count, keep, end, target):
    keep = min(keep, count)
    term = f"{custom(count, faces)}k{end}{keep}"

    def kept(roll):
        return sorted(roll, reverse=end == "h")[:keep]

    assert chances(term) == enumerated([faces] * count, lambda *r: sum(kept(r)))
    assert chances(f"hits({term}, {target})") == enumerated(
        [faces] * count, lambda *r: sum(it >= target for it in kept(r))
    )


@settings(max_examples=80)
@given(FACES, st.integers(0, 3), FACES, st.integers(0, 3))
def test_any_dice_are_paired_off_as_by_hand(ours, first, theirs, second):
    def won(*roll):
        sides = (sorted(side, reverse=True) for side in (roll[:first], roll[first:]))
        return sum(a > b for a, b in zip(*sides, strict=False))

    found = chances(f"beats({custom(first, ours)}, {custom(second, theirs)})")
    assert found == enumerated([ours] * first + [theirs] * second, won)


def test_risk():
    """The attacker's wins in one roll, as every guide to the game tabulates them."""
    assert chances("beats(3d6, 2d6)") == {
        0: Fraction(2275, 7776),
        1: Fraction(2611, 7776),
        2: Fraction(2890, 7776),
    }
    assert odds("beats(2d6, 2d6) = 2").mean == Fraction(295, 1296)
    assert odds("d6 > d6").mean == Fraction(15, 36)
    assert odds("2d6kh1 > d6").mean == Fraction(125, 216)
    assert odds("3d6kh1 > d6").mean == Fraction(855, 1296)
    assert odds("d6 > 2d6kh1").mean == Fraction(55, 216)


def test_well_known_odds():
    assert odds("4d6kh3").mean == Fraction(15869, 1296)
    assert odds("2d20kh1").mean == Fraction(13825, 1000)
    assert odds("draw(5, 4, 52) = 4").mean == Fraction(48, 2_598_960)
    assert odds("draw(6, 6, 49) = 6").mean == Fraction(1, 13_983_816)
    assert odds("draw(7, 4, 60) >= 1").mean == pytest.approx(0.3995, abs=5e-5)
    assert chances("draw(5, 8, 10)") == {3: Fraction(2, 9), 4: Fraction(5, 9), 5: Fraction(2, 9)}


@pytest.mark.parametrize(
    ("expression", "mean"),
    [
        ("d2!", 3),
        ("d10!", 5.5 * 10 / 9),
        ("8d6! + 2d4!", 8 * 4.2 + 2 * 10 / 3),
        ("d{0,1,1}!", 2),
        ("hits(5d10!, 8)", 5 * 0.3 / 0.9),
        ("hits(3d6!, 9)", 3 * 4 / 36),
        ("2d6!kh1 >= 8", 1 - (1 - 5 / 36) ** 2),
    ],
)
def test_explosions_are_right_to_one_in_a_million(expression, mean):
    found = dice(expression)
    assert found.results[0].mean == pytest.approx(mean, abs=1e-6)
    assert "deep" in found.notes[-1]


def test_an_exploding_die_skips_its_top_face():
    die = odds("d6!")
    assert [die.chance(value) for value in (5, 6, 7, 13)] == [
        Fraction(1, n) if n else 0 for n in (6, 0, 36, 216)
    ]


def test_ranges_give_an_expression_for_each_combination():
    results = dice("{1..2}d({4,6}) >= 4").results
    assert [(it.expression, it.mean) for it in results] == [
        ("1d(4) >= 4", Fraction(1, 4)),
        ("1d(6) >= 4", Fraction(1, 2)),
        ("2d(4) >= 4", Fraction(13, 16)),
        ("2d(6) >= 4", Fraction(11, 12)),
    ]
    assert [it.mean for it in dice("{0..2}d4kh1").results] == [0, 2.5, Fraction(50, 16)]


def test_large_everyday_rolls_are_within_the_limits():
    assert [it.mean for it in dice("100d6", "20d20", "+".join(["d2"] * 90)).results] == [
        350,
        210,
        135,
    ]
    assert odds("3d250kh2").values[-1] == 500


@pytest.mark.parametrize(
    ("expression", "said"),
    [
        ("2d6 >= 10", "1 in 6"),
        ("d100 <= 14", "about 1 in 7"),
        ("d100 <= 66", "about 2 in 3"),
        ("d100 <= 95", "19 in 20"),
        ("5d6 = 30", "about 1 in 7,776"),
        ("5d6 < 30", "all but about 1 in 7,776"),
        ("50d6 = 300", "about 1 in 8.1e+38"),
        ("d6 > 6", "never"),
        ("d6 > 0", "always"),
        ("d6! > 200", "under 1 in a million"),
    ],
)
def test_a_chance_in_words(expression, said):
    assert one_in(odds(expression)) == said


def test_only_certainty_is_rounded_to_certainty():
    shown = [percent(Fraction(n, 10**8)) for n in (0, 1, 3_125_000, 10**8 - 1, 10**8)]
    assert shown == ["0%", "<0.0001%", "3.13%", ">99.99%", "100%"]


@pytest.mark.parametrize(
    ("expression", "place", "said"),
    [
        ("3d", "", "needs its sides"),
        ("d", "", "needs its sides"),
        ("3d+2", "+", "needs its sides"),
        ("2+d1!", "!", "for ever"),
        ("d{2,2}!", "!", "for ever"),
        ("draw(50, 10, 40)", "50", "cannot draw 50 cards"),
        ("draw(5, 41, 40)", "41", "cannot hold"),
        ("draw(d4, 10, 40)", "d4", "whole number"),
        ("2d6kh3", "kh3", "cannot keep 3"),
        ("4d6kh3kl1", "kl1", "kept once"),
        ("4d6r7", "r7", "no such face"),
        ("4d6r", "", "which face"),
        ("d0", "0", "1 or more"),
        ("1.5d6", "1.5", "whole number"),
        ("(d4-2)d6", "(d4-2)", "0 or more"),
        ("d{}", "}", "braces"),
        ("{6..1}d6", "6..1", "upwards"),
        ("(2d6", "", "not closed"),
        ("2d6 3", "3", "not expected"),
        ("1+d6/(d2-1)", "d6/(d2-1)", "divide by zero"),
        ("d20 = 1 or 20", "20", "needs a yes or no"),
        ("max(3d6)", "max(3d6)", "3d6kh1"),
        ("beats(3d6kh2, 2d6)", "3d6kh2", "no dice kept"),
        ("beats(90d20, 90d20)", "beats(90d20, 90d20)", "limit"),
        ("hit(3d6, 4)", "hit", "Did you mean `hits`"),
        ("hits(3d6, d4)", "d4", "plain number"),
        ("draw(5, food)", "draw(5, food)", "--deck"),
        ("__import__('os')", "__import__", "unknown function"),
        ("1001d2", "1001", "limit of 1,000 dice"),
        ("d10001", "10001", "limit of 10,000"),
        ("d{1..99999999999}", "{1..99999999999}", "limit of 10,000 faces"),
        ("1000d1000", "1000d1000", "limit"),
        ("d6+100d100", "100d100", "limit of 10,000,000 steps"),
        ("500d6+501d6", "501d6", "limit of 10,000,000 steps"),
        ("100d100kh50", "100d100kh50", "limit of 10,000,000 steps"),
        ("3d1000kh2", "3d1000kh2", "limit of 250 faces"),
        ("d1000*d1000", "d1000*d1000", "limit of 100,000 outcomes"),
        ("d6*999999999999", "d6*999999999999", "limit of 1,000,000,000,000"),
        ("{1..20}d6+{1..20}", "{1..20}", "limit of 200 rows"),
    ],
)
def test_bad_input_is_refused_at_its_place(expression, place, said):
    with pytest.raises(InputError) as caught:
        dice(expression)
    message, line, carets = str(caught.value).splitlines()
    assert said in message
    assert line[carets.index("^") : len(carets)] == place


@pytest.mark.parametrize(
    "expression", ["(" * 400 + "1" + ")" * 400, "-" * 900 + "1", "1+" * 400 + "1", "1" * 5000]
)
def test_deep_or_long_input_is_refused(expression):
    with pytest.raises(InputError, match="over the limit"):
        dice(expression)
