"""What is conserved, what is refused, and how the bots get on."""

import random

import numpy as np
import pytest

import ludometry as lm
from ludometry import kit
from ludometry.analysis.authoring.conformance import random_rules
from ludometry.analysis.play.match import Match
from ludometry.kernels.games.waste_what.state import NAMING, PLACING
from tests.kernels.games.waste_what.scene import SKILLS, row


@pytest.mark.parametrize("seed", range(25))
def test_cards_and_money_are_conserved(seed):
    dice = random.Random(seed)
    game = random_rules(lm.load("waste-what"), dice)
    position = kit.Position(game, seed=seed)
    state, tally, cards = position.state, position.state.tally, position.state.deck.size
    while position.mover >= 0:
        accepted = tally.combos_accepted
        position.step(position.choose(dice.choice(["random", "baseline", "tinkerer"])))
        cards -= (tally.combos_accepted - accepted) * (kit.count_bits(state.job.cards) - 1)
        held = sum(map(kit.count_bits, state.at)) + (state.phase in (NAMING, PLACING))
        on_slots = state.slots.sold + state.slots.donated
        assert np.count_nonzero(state.deck.faces) == state.deck.size
        assert state.deck.size + held + on_slots + tally.burned == cards
        rents = tally.rent[: max(state.round - 1 + tally.won, 0)].sum()
        money = [
            *state.cash,
            state.bank,
            state.slots.money,
            rents * position.rules.rent_goes_to.box,
        ]
        assert min(money) >= 0
        assert sum(money) == game.rules["money_tokens"]


NO_JUNK = {"just_waste": [0] * 3}


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"waste_cards": [row("bikes 1")]}, "puts 12 Just Waste cards in the deck.* has 0"),
        ({"waste_cards": [row("junk")], **NO_JUNK}, "deck with no card"),
        ({"waste_cards": [row("bikes 1"), row("food 0")]}, "row 2: a Waste card needs a complex"),
        ({"waste_cards": [row("just-waste 2")]}, "row 1: Just Waste is never reused"),
        ({"waste_cards": [row("junk"), row("food 1") | {"copies": 200}]}, "row 2: .* 201 .* 200"),
        ({"waste_cards": [row("bikes 10")]}, "row 1: `complexity` must be .* 0 to 9"),
        ({"waste_cards": [row("bikes 1 10")]}, "row 1: `fee` must be .* 0 to 9 or `no`"),
        ({"events": [{"effect": "rest", "amount": -1}]}, "row 1: `rest` counts skills"),
        ({"events": [{"effect": "cash", "amount": 1}] * 63}, "63 Event cards.* 62"),
    ],
)
def test_components_that_cannot_be_played_are_refused(rules, message):
    with pytest.raises(lm.InputError, match=message):
        lm.load("waste-what").with_rules(rules)


def test_the_largest_components_fit():
    effects = ["waste", "cash", "rent", "recycle", "combo", "level"]
    events = [
        {"effect": it, "amount": by, "copies": 5} for it in effects for by in (10**6, -(10**6))
    ]
    events += [{"effect": "rest", "amount": 10**6, "copies": 2}]
    cards = [row(f"{name} {level} 9") | {"copies": 25} for name in SKILLS[:4] for level in (1, 9)]
    rules = {"waste_cards": cards, "events": events, "free_storage": 4, "rent_step": 0, **NO_JUNK}
    kit.check_game(lm.load("waste-what").with_rules(rules | {"cards_per_round": 10}), rule_sets=3)


def test_a_designers_spreadsheet_reads_like_a_clean_table(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text(
        "Type;Level;Recycling fee;Qty\nConstruction Materials;2;No;3\nJust Waste;;0;12\n"
    )
    clean = [row("construction 2 no")] * 3 + [row("junk")] * 12
    game = lm.load("waste-what")
    assert (
        game.with_rules({"waste_cards": path}).components
        == game.with_rules({"waste_cards": clean}).components
    )


def test_the_standing_in_mid_game_is_close_to_the_chance_of_winning():
    rows, courses = Match(lm.load("waste-what")).courses(range(3000))
    won, standing = rows[:, 0], courses[:, 10, 0]
    assert standing.mean() == pytest.approx(won.mean(), abs=0.06)
    assert won[standing > 0.8].mean() > 0.8
    assert won[standing < 0.3].mean() < 0.3


def test_every_weight_changes_how_the_game_is_played():
    game = lm.load("waste-what")
    usual = lm.simulate(game, 200).frame
    for name, weight in game.spec.weights.items():
        low, high = weight.range or (False, True)
        player = f"baseline:{name}={low if weight.default == high else high}"
        assert not lm.simulate(game, 200, players=player).frame.equals(usual), name
