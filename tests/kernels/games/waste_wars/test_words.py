"""What a replay says, and the advice that an exploit gives."""

import re

import pytest

from ludometry.analysis.studies.exploits.scouting import advice, spread
from tests.kernels.games.waste_wars.table import GAME, YARD, Table, name_of


@pytest.mark.parametrize("rival", [1, 3])
def test_walkers_are_told_apart_from_those_who_stand_in_their_cell(rival):
    table = Table(YARD, seats=4, hit_over=6).park(0, "d2")
    table.stand(rival, 1, "d4").stand(rival, 2, "d4").stand(rival, 3, "d4").plan()
    table.order("fire", *[""] * (rival - 1), "stay south east")
    assert [event.text for event in table.events if "Fires" in event.text] == [
        f"Fires 1 gun from d2 at seat {rival + 1}'s 1 figure at d4: no hits",
        f"Fires 1 gun from d2 at seat {rival + 1}'s 2 walkers at d4 (defence +2): no hits",
    ]


def test_three_seats_are_told_the_sheds_that_they_drew():
    table = Table(seats=3)
    assert [event.text for event in table.events if "shed" in event.text] == [
        f"Starts in the shed at {name_of(table.state.crews[seat].home)}" for seat in range(3)
    ]


def test_no_advice_counts_in_zeros_or_one_of_many():
    for name, weight in GAME.spec.weights.items():
        for value in spread(weight, 101):
            words = advice(GAME, {name: value})
            assert not re.search(r" 0[ %]| 1 (or more|[a-z]+s\b)|^do not", words), words
