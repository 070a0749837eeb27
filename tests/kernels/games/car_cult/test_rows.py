"""Which part an action uses, and which parts a seat has."""

from ludometry.kernels.games.car_cult import cards, row_of, rows_held
from ludometry.kernels.games.car_cult.state import BOOST, DONE, ENGINE, FIRE, LAY_MINE, TURN_LEFT
from ludometry.kernels.kit import members

from .scenes import CREW, GUN, SECOND_WEAPON, At, Scene


def named(position, rows):
    listed = cards(position.rules, position.game.components)
    return [".".join(listed[place]) for place in members(rows)]


def used(position, *actions):
    return [named(position, row_of(position.state, position.rules, it)) for it in actions]


def test_a_speed_token_uses_the_part_that_it_goes_on():
    found = used(Scene(At("gunship")).allocating(), GUN, ENGINE, CREW, DONE)
    assert found == [["weapons.cannon"], ["engines.coupe"], ["crew.gunner"], []]


def test_firing_laying_boosting_and_ramming_use_their_parts():
    position = Scene(At("layer", gear=1), At("hauler", 20)).moving(GUN, SECOND_WEAPON)
    assert used(position, FIRE, LAY_MINE, TURN_LEFT) == [["weapons.rifle"], ["weapons.mines"], []]
    position = Scene(At("racer", gear=3), At("hauler", 20)).moving()
    assert used(position, BOOST, 7, 9) == [["upgrades.turbo"], [], ["weapons.ram"]]


def test_a_seat_has_the_parts_of_all_its_cars():
    position = Scene(At("dart"), At("basher", 30), friends=[At("bomb", 20)]).begin()
    held = [named(position, rows_held(position.state, position.rules, seat)) for seat in (0, 1)]
    assert held == [
        ["crew.driver", "engines.buggy", "weapons.machine_gun"],
        ["engines.pickup", "weapons.ram"],
    ]
