"""A designer's deck, and the rules that are refused."""

from pathlib import Path

import pytest

import ludometry as lm
from tests.kernels.games.fallout_war.table import GAME

SAMPLES = Path(__file__).parents[3] / "samples/decks"
PLAIN = (SAMPLES / "plain.csv").read_text()
SAMPLE_DECK = [
    {"kind": kind, "value": value, "count": count}
    for kind, values, counts in [
        ("food", (1, 2, 3), (12, 8, 4)),
        ("weapon", (1, 2, 3), (10, 7, 3)),
        ("irrigation", [None], [4]),
        ("fission", [None], [4]),
        ("bunker", [None], [4]),
        ("monument", [None], [10]),
    ]
    for value, count in zip(values, counts, strict=True)
]


@pytest.fixture
def rules_with(cli, tmp_path):
    """Runs `rules` with a deck file of this text."""

    def run(text, *more):
        path = tmp_path / "mine.csv"
        path.write_text(text)
        return cli("rules", "fallout-war", "--set", f"deck={path}", "--json", *more)

    return run


@pytest.mark.parametrize("path", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
def test_every_sample_file_gives_the_same_deck_and_the_same_games(cli, path):
    shown = cli("rules", "fallout-war", "--set", f"deck={path}", "--json").json
    assert shown["components"]["deck"] == SAMPLE_DECK
    assert shown["parameters"]["food_cards"]["value"] == [12, 8, 4]
    counted = GAME.with_rules({"food_cards": [12, 8, 4], "weapon_cards": [10, 7, 3]})
    assert GAME.with_rules({"deck": path}).packed.tobytes() == counted.packed.tobytes()


@pytest.mark.parametrize("header", ["qty", "Quantity", "Copies", "@count", "#count", "Duplication"])
def test_the_count_goes_by_each_tools_header(rules_with, header):
    assert rules_with(PLAIN.replace("count", header)).json["components"]["deck"] == SAMPLE_DECK


@pytest.mark.parametrize("food", ["Survivor", "food supply", "Survivor/Food Supply"])
def test_kinds_go_by_the_rulebooks_names(rules_with, food):
    text = PLAIN.replace("food", food).replace("fission", " Nuclear Fission ")
    assert rules_with(text).json["components"]["deck"] == SAMPLE_DECK


def test_a_blank_count_is_one_a_count_of_0_is_none_and_equal_rows_add_up(rules_with):
    shown = rules_with(PLAIN + "food,5,\nweapon,6,0\nfood,0,2\nmonument,,3\n").json["parameters"]
    names = ("food_cards", "weapon_cards", "spoiled_cards", "monument_cards")
    assert [shown[name]["value"] for name in names] == [[12, 8, 4, 0, 1], [10, 7, 3], 2, 13]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("bunker,,4", "bunkr,,4", ["row 10", "bunkr", "`bunker`?"]),
        ("food,2,8", "food,2,2.5", ["row 3", "`count` must be a whole number from 0", "2.5"]),
        ("food,2,8", "food,2,-1", ["row 3", "`count` must be a whole number from 0", "-1"]),
        ("food,2,8", "food,7,8", ["row 3", "`value` must be a whole number from 0 to 6"]),
        ("kind,", "sort,", ["row 1", "no `kind` column", "--column kind=HEADER"]),
        ("value,", "power,", ["row 1", "no `value` column", "--column value=HEADER"]),
        ("food,2,8", "food,,8", ["row 3", "food card needs a `value`", "from 0 to 6"]),
        ("monument,,", "monument,1,", ["row 11", "monument cards have no `value`", "blank"]),
        ("food,3,4", "food,3,236", ["row 4", "256 food cards", "at most 255", "Lower"]),
        ("monument,,10", "monument,,255\nfood,6,190", ["row 11", "501 cards", "at most 500"]),
    ],
)
def test_a_bad_deck_is_refused_with_its_file_its_row_and_the_fix(rules_with, old, new, words):
    refused = rules_with(PLAIN.replace(old, new))
    message = " ".join(refused.err.split())
    assert refused.code == 2
    assert [word for word in ["mine.csv", *words] if word not in message] == []


def test_a_deck_and_one_of_its_parameters_cannot_both_be_given(rules_with):
    refused = rules_with(PLAIN, "--set", "monument_cards=3")
    assert refused.code == 2
    assert "`monument_cards` sets counts of the `deck`" in refused.err


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"food_cards": [7, 0, 0]}, "take 8 food cards, and the deck has 7.*`start_food`"),
        ({"weapon_cards": [1, 1, 1]}, "take 4 weapon cards, and the deck has 3.*`start_weapons`"),
        (
            {"piles": [10, 10, 10, 5], "start_food": 4, "start_weapons": 4},
            "take 32 cards and the piles 35, but the deck has only 66",
        ),
    ],
)
def test_a_deck_too_small_to_deal_is_refused(rules, cause):
    with pytest.raises(lm.InputError, match=cause):
        GAME.with_rules(rules)


@pytest.mark.parametrize("kind", ["food", "weapon", "fission", "monument"])
def test_the_largest_decks_are_played_to_the_end(kind):
    value = 6 if kind in ("food", "weapon") else None
    other = {"kind": "food" if kind == "weapon" else "weapon", "value": 0, "count": 245}
    rules = {"start_food": 0, "piles": [10] * 4, "game_rounds": 6, "monument_income": 3}
    game = GAME.with_rules({"deck": [{"kind": kind, "value": value, "count": 255}, other], **rules})
    for players in ("random", "baseline,warlord,builder,bluffer"):
        assert not lm.simulate(game, 100, players=players).frame["capped"].any()
