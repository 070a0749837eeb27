"""What a seat sees, and how the styles play."""

import pytest

import ludometry as lm
from ludometry.kernels.games.fallout_war import state as s
from ludometry.kernels.games.fallout_war.bidding import cut_of
from ludometry.kernels.games.fallout_war.cards import (
    BUNKER,
    MONUMENT,
    MONUMENTS,
)
from ludometry.kernels.games.fallout_war.state import ACCEPT, PASS
from tests.kernels.games.fallout_war.table import (
    GAME,
    Table,
    any_card,
    bidding,
    fighting,
    food,
    survivors,
    threatening,
    trading,
    weapon,
)

W1, W2, W3 = map(weapon, (1, 2, 3))


def guesses(table, look):
    """All that `look` finds in thirty re-dealt copies."""
    found = set()
    for seed in range(30):
        guess = table.copy()
        guess.redeal(seed)
        found.add(tuple(look(guess)))
    return found


def choices(table, player="baseline"):
    return {table.choose(player) for _ in range(200)}


@pytest.mark.parametrize("place", [1, s.PILE])
def test_colours_are_public_and_faces_hidden(place):
    table = Table()
    assert guesses(table, lambda it: it.backs(place)) == {tuple(table.backs(place))}
    assert len(guesses(table, lambda it: it.at(place))) > 3
    assert guesses(table, lambda it: it.at(0)) == {tuple(table.at(0))}


def test_unseen_piles_keep_only_their_size():
    found = guesses(Table(pile_view="size-only"), lambda it: it.backs(s.PILE))
    assert len(found) > 3
    assert {len(pile) for pile in found} == {6}


def test_sealed_bids_and_deliveries_are_made_again():
    table = Table()
    table.step(9, 8)
    table.redeal()
    table.step(1)
    assert (table.asking, table.survivors) == ((0, s.BID), [10] * 4)
    table = trading()
    table.step(0, survivors(1), survivors(2), ACCEPT, PASS)
    table.redeal()
    table.step(survivors(1))
    assert table.asking == (0, s.DELIVER)


@pytest.mark.parametrize(("cheating", "kept"), [("none", True), ("free", False)])
def test_only_a_binding_promise_shows_a_card(cheating, kept):
    table = trading([], [], [], [W3], cheating=cheating)
    table.step(0, W3, survivors(1))
    assert (guesses(table, lambda it: it.at(3)) == {(W3,)}) == kept


@pytest.mark.parametrize(("view", "kept"), [("open", True), ("blind", False)])
def test_laid_weapons_are_hidden_until_the_reveal_and_a_losers_hand_unless_open(view, kept):
    table = fighting([W3], [W1, food(3)], loot_view=view)
    table.step(W3)
    assert len(guesses(table, lambda it: it.at(s.LAID))) > 1
    table.step(W1)
    assert guesses(table, lambda it: it.at(s.LAID + 1)) == {(W1,)}
    assert (guesses(table, lambda it: it.at(1)) == {(food(3),)}) == kept


@pytest.mark.parametrize(
    ("rules", "player", "bids"),
    [
        ({}, "baseline", range(5)),  # the scores are 3 x 2 + 2 and 0
        ({"bid_cost": "half"}, "baseline", range(9)),
        ({"min_bid": 2}, "miser", [2]),
        ({}, "warlord", [6]),
        ({}, "baseline:fixed_bid=12", [10]),
        ({}, "baseline:fixed_bid=7", [7]),
        ({}, "warlord:no=bid", [0]),
    ],
)
def test_a_bot_bids_by_the_gap_between_the_piles_unless_its_bid_is_fixed(rules, player, bids):
    assert choices(bidding([food(1), food(1), W1], **rules), player) == set(bids)


def test_baseline_cuts_monuments_first_and_each_card_to_the_poorer_share():
    table = bidding([MONUMENT, *[food(1)] * 3], [W1, W1, BUNKER])
    table.step(5, 5, 1, 0, 0, 1)
    assert table.choose() == cut_of(0, 1, 0, 1)  # 10 + 2 against 9 + 2 + 2


def test_a_builder_demands_monuments_and_never_gives_one_up():
    table = threatening([W3] * 6, [MONUMENT], alive=(10, 5, 20, 10))
    assert (table.choose("builder"), table.choose()) == (1, 2)
    table.step(1)
    assert choices(table, "builder") == {any_card(MONUMENTS)}
    table.step(any_card(MONUMENTS))
    assert (table.choose("builder:monument_worth=100"), table.choose()) == (PASS, MONUMENT)


def test_a_bluffer_threatens_by_its_number_of_weapons_and_a_warlord_whatever_the_odds():
    table = threatening([W1, W1], [W1] * 3, [W1], [W1] * 2)
    players = ("baseline", "bluffer", "warlord", "miser")
    assert [table.choose(player) for player in players] == [PASS, 2, 2, PASS]


@pytest.mark.parametrize(
    ("player", "rules", "share"),
    [
        ("baseline:trade_chance=100:accept=anything:withhold=8", {}, 0.56),
        ("baseline:fixed_bid=12", {}, 0.30),
        ("baseline:fixed_bid=12", {"bid_cost": "half"}, 0.58),
        ("baseline:target=most-monuments:demand=monuments", {}, 0.31),
    ],
)
def test_the_weights_express_the_exploits_that_the_independent_model_found(player, rules, share):
    run = lm.simulate(GAME.with_rules(rules), 10_000, players=[player, *["baseline"] * 3])
    assert run.metrics["win_1"].mean == pytest.approx(share, abs=0.025)


@pytest.mark.parametrize(
    ("kind", "metric"),
    [("cheat", "cheats"), ("propose", "trades"), ("threaten", "demands"), ("bid", "mean_bid")],
)
def test_a_forbidden_kind_of_action_never_happens(kind, metric):
    for style in ("bluffer", "random"):
        assert not lm.simulate(GAME, 200, players=f"{style}:no={kind}").frame[metric].any()
