"""Each routine against a twin that walks the path in small steps."""

import math
import random

import numpy as np
import pytest

from ludometry.kit import distance_to_disc, length_in_disc, passes_within

STEP = 0.002


def walks():
    dice = random.Random(1)
    for _ in range(400):
        angle, length = dice.uniform(0, 2 * math.pi), dice.uniform(0, 12)
        x, y, radius = dice.uniform(-6, 6), dice.uniform(-6, 6), dice.uniform(0.2, 5)
        ux, uy, along = math.cos(angle), math.sin(angle), np.arange(0, 15, STEP)
        yield (x, y, ux, uy), length, radius, along, np.hypot(x - along * ux, y - along * uy)


def test_a_path_meets_a_disc_at_the_first_point_inside_it_that_is_closing():
    met = 0
    for path, _, radius, along, apart in walks():
        closing = along[:-1][(apart[:-1] <= radius) & (np.diff(apart) < 0)]
        expected = closing[0] if len(closing) else math.inf
        assert distance_to_disc(*path, radius) == pytest.approx(expected, abs=STEP)
        met += len(closing) > 0
    assert 50 < met < 350


def test_the_length_in_a_disc_is_that_of_the_points_inside_it():
    for path, length, radius, along, apart in walks():
        inside = STEP * np.sum((apart < radius) & (along <= length))
        assert length_in_disc(*path, length, radius) == pytest.approx(inside, abs=2 * STEP)


def test_a_path_passes_within_a_radius_if_any_of_its_points_does():
    for path, length, _, along, apart in walks():
        nearest = apart[along <= length].min()
        assert passes_within(*path, length, nearest + STEP)
        assert not passes_within(*path, length, nearest - STEP)


def test_a_path_from_the_rim_may_slide_along_it_or_leave():
    assert distance_to_disc(2, 0, 1, 0, 2) == 0
    assert distance_to_disc(2, 0, 0, 1, 2) == math.inf
    assert distance_to_disc(2, 0, -1, 0, 2) == math.inf


def test_a_tangent_path_does_not_meet_the_disc():
    assert distance_to_disc(5, 2, 1, 0, 2) == math.inf
    assert length_in_disc(5, 2, 1, 0, 10, 2) == 0


def test_nothing_is_within_a_negative_radius():
    assert not passes_within(1, 0, 1, 0, 5, -1)
