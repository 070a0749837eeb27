"""What a replay says, and the advice that an exploit gives."""

from ludometry.analysis.studies.exploits.scouting import advice
from ludometry.kernels.games.fallout_war.cards import MONUMENT
from ludometry.kernels.games.fallout_war.state import PASS
from tests.kernels.games.fallout_war.table import GAME, attack, fighting, survivors, trading, weapon

W1, W2 = weapon(1), weapon(2)


def told(table):
    return [event.text for event in table.events]


def test_an_offer_keeps_the_seats_number_apart_from_the_survivors():
    table = trading()
    table.step(0, survivors(2), survivors(1))
    assert told(table)[-1] == "Offers 2 survivors to Seat 1 for 1 survivor"


def test_a_defence_that_comes_from_a_buffer_is_explained():
    table = fighting([W2], [W2])
    table.step(W2, W2)
    assert "buffer" not in str(told(table))
    attack(table, 0, W1)
    assert "Defends with a buffer worth 2" in told(table)


def test_a_defender_with_nothing_to_lose_lays_no_weapon_and_loses_no_survivor():
    table = fighting([W2, W1], [W1], alive=(10, 0, 10, 10))
    table.step(W2, PASS, PASS)
    assert told(table)[-4:-2] == ["Lays no weapon", "Lays no more"]
    assert told(table)[-1] == "Loses the fight, but has no survivors to lose"


def test_a_shared_monument_bonus_is_called_a_tie():
    table = trading([MONUMENT], [MONUMENT], game_rounds=1)
    table.pass_until()
    assert told(table).count("Gains 3 survivors from a tie for the most monuments") == 2


def test_every_option_of_a_weight_has_its_own_advice():
    for name, weight in GAME.spec.weights.items():
        assert set(weight.options or ()) <= set(weight.advice_at), name
    assert advice(GAME, {"keep_monuments": False}).startswith("trade or pay a monument away")
    assert advice(GAME, {"fixed_bid": -1, "withhold": 8}) == (
        "bid by what the piles are worth; hand over nothing in every trade"
    )
