from dataclasses import replace

import pytest

import ludometry as lm
from ludometry.analysis.measure.study import Study
from ludometry.analysis.stats.estimates import Estimate
from ludometry.analysis.studies.cards import cards_in_brief
from ludometry.analysis.studies.cards.readings import Reading

EQUAL = dict.fromkeys(["Ant", "Bee", "Cat", "Dog", "Eel"], 3)
PLANTED = {**EQUAL, "Titan": 7, "Slug": -1}
VERDICTS = {**dict.fromkeys(EQUAL, "fair"), "Titan": "too-strong", "Slug": "too-weak"}


def run(game, players="greedy", games=1200, **more):
    return lm.cards(game, players=players, games=games, threads=1, **more)


def by_name(found):
    return {it.card.name: it for it in found.cards}


def unfair(found):
    return {it.card.name: it.verdict for it in found.cards if it.verdict.startswith("too-")}


def test_planted_cards_are_found_and_priced_among_three_seats(card_game, cli):
    game = card_game("market", PLANTED, "seats = 3")
    words = ["--players", "greedy", "--games", 1200, "--threads", 1, "--price", "Cost", "--json"]
    found = {it["name"]: it for it in cli("cards", game.source, *words).json["cards"]}
    assert {name: it["verdict"] for name, it in found.items()} == VERDICTS
    # An ordinary card's points are 1 more than its cost.
    assert [found[name]["price"] for name in ("Titan", "Ant", "Slug")] == [6, 2, -2]
    assert found["Slug"]["with_it"] is None
    assert set(found["Titan"]["without"]) == {"mean", "low", "high", "se", "n"}


def test_a_column_that_changes_nothing_gives_no_price(card_game):
    table = "Name,Points,Cost,Size\nAnt,3,2,1\nBee,3,2,2\nCat,3,2,1\nTitan,7,2,3\n"
    found = run(card_game("market", {}, table=table), games=200, price="size")
    assert (by_name(found)["Titan"].verdict, by_name(found)["Titan"].price) == ("too-strong", None)
    assert "Titan: no fair value" in [it.get_text() for it in found.plot().texts]


@pytest.mark.parametrize(("code", "players"), [("market", "greedy"), ("deal", "random")])
def test_equal_cards_are_seldom_called_unfair(card_game, code, players):
    game = card_game(code, EQUAL)
    assert sum(bool(unfair(run(game, players, 100, seed=seed))) for seed in range(20)) <= 1


def test_ordinary_cards_in_a_wide_offer_are_not_weak_beside_a_strong_one(card_game):
    cards = {f"Card {it}": 3 for it in "abcdefghijklmn"} | {"Titan": 11, "Slug": -5}
    code = card_game("market", cards).code_file.read_text().replace("cards, 3)", "cards, 8)")
    assert unfair(run(card_game(code, cards), games=600)) == {
        "Titan": "too-strong",
        "Slug": "too-weak",
    }


def test_dealt_cards_are_judged_by_what_being_dealt_them_gains(card_game):
    found = run(card_game("deal", PLANTED), "random")
    assert unfair(found) == {"Titan": "too-strong", "Slug": "too-weak"}
    assert [(it.taken, it.without) for it in found.cards] == [(None, None)] * len(PLANTED)


def test_a_card_that_pays_only_with_a_follow_up_is_not_weak(card_game):
    game = card_game("thinning", {"Junk": 0, "Gem": 8, "Broom": 8}, "learning_decisions = 12000")
    assert by_name(run(game, "random", 400))["Broom"].verdict != "too-strong"
    found = run(game, None, 400)
    assert by_name(found)["Broom"].verdict == "too-strong"
    assert by_name(found)["Junk"].verdict == "cannot-tell"
    assert [str(it) for it in found.players] == ["learned", "learned:seed=2"]


def test_a_card_that_the_players_overlook_is_not_called_weak(card_game):
    game = card_game("market", PLANTED)
    code = game.code_file.read_text().replace("card.points - card.cost)", "card.points % 7)")
    titan = by_name(run(card_game(code, PLANTED), games=600))["Titan"]
    assert (titan.taken.mean, titan.verdict) == (0, "cannot-tell")
    assert titan.forced.estimate.low > 0.05


def test_a_pair_is_named_only_if_it_is_worth_more_together(card_game):
    ordinary = {"Ant": 3, "Bee": 3, "Cat": 3}
    (pair,) = run(card_game("market", {**ordinary, "Lock": 2, "Key": 2})).combinations
    assert [it.name for it in pair.cards] == ["Lock", "Key"]
    apart = {**ordinary, "Titan": 7, "Giant": 7, "Slug": -1, "Snail": -1}
    assert run(card_game("market", apart)).combinations == []


def test_the_designer_sets_the_band_and_marks_what_is_intended(card_game):
    found = run(card_game("market", PLANTED, 'intended_cards = ["titan"]'), games=600)
    assert (unfair(found)["Titan"], found.headline) == ("too-strong", "Slug is too weak.")
    assert unfair(run(card_game("market", PLANTED, "card_band = 50"), games=600)) == {}


def test_picks_in_a_circle_are_fair_whatever_their_averages(card_game):
    game = card_game("heroes", {"Rock": 3, "Paper": 3, "Scissors": 3, "Slug": -1})
    found = run(game, "random", 4000, matchups=True).content()
    assert [it["verdict"] for it in found["cards"]] == ["fair", "fair", "fair", "too-weak"]
    assert found["cycles"] == [["Rock", "Scissors", "Paper"]]
    # Each pick's share of the mix is the edge in the matchup between the other two.
    mix = {"Rock": 0.25, "Paper": 0.5, "Scissors": 0.25, "Slug": 0}
    assert found["mix"] == pytest.approx(mix, abs=0.06)
    shares = {(it["name"], it["against"]): it["share"].mean for it in found["matchups"]}
    assert shares["Scissors", "Rock"] == pytest.approx(0.1, abs=0.03)


def test_a_pick_that_beats_all_leaves_the_others_fair(card_game):
    found = run(card_game("heroes", {"Ant": 3, "Bee": 3, "Titan": 6}), "random", matchups=True)
    assert unfair(found) == {"Titan": "too-strong"}
    assert found.content()["mix"] == {"Ant": 0, "Bee": 0, "Titan": 1}


def test_learners_who_disagree_give_no_verdict():
    one = Estimate(-0.3, -0.31, -0.29, 0.005, 1000)
    other = replace(one, mean=0.0, low=-0.01, high=0.01)
    split = Reading((one, other))
    assert (Reading((one, one)).clear_of(-0.05, 10), split.clear_of(-0.05, 10)) == (-1, 0)
    assert split.estimate.low < -0.3 < 0 < split.estimate.high


def test_a_report_gets_the_cards_only_where_there_are_some(card_game):
    found = cards_in_brief(Study(card_game("market", PLANTED), "greedy", games=600, threads=1))
    assert found.headline == "Titan is too strong, and Slug is too weak."
    names = [it.get_text() for it in found.plot().get_yticklabels()]
    assert (names[0], names[-1]) == ("Titan", "Slug")
    assert cards_in_brief(Study(lm.load("no-mans-land"))) is None


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"table": "card"}, "Did you mean `cards`"),
        ({"price": "name"}, "Choose from: points, cost"),
        ({"band": 0.05}, "points of win share"),
        ({"matchups": True}, "picked once"),
        ({"players": "greedy,random"}, "one player for all seats"),
        ({"out": "cards.pdf"}, ".csv or .xlsx"),
    ],
)
def test_bad_input_is_refused(card_game, asked, said):
    with pytest.raises(lm.InputError, match=said):
        run(card_game("market", EQUAL), **asked)
