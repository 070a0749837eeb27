"""Sets of options, and the lists of actions that the engine wants."""

import numpy as np
import pytest

from ludometry.analysis.play.compiling import cache_folder
from ludometry.kernels.compiler import compile_entry
from ludometry.kernels.kit.mistakes import KernelError
from ludometry.kit import offer_set, offered_set


def listed(options, room, forbidden=0):
    def entry(options, forbidden, out):
        n = offer_set(out, options) - forbidden
        return n, offered_set(out, n, options)

    given = (sum(1 << it for it in options), forbidden, np.zeros(room + 1, np.int64))
    n, allowed = compile_entry(entry, given, cache_folder() / "code")(*given)
    return given[-1][:n].tolist(), [it for it in range(63) if allowed >> it & 1]


@pytest.mark.parametrize("options", [[], [5], range(8), range(1, 18, 2), range(63)])
def test_a_set_is_listed_lowest_first_and_read_back(options):
    assert listed(options, len(options)) == (list(options), list(options))


def test_a_forbidden_action_is_not_read_back():
    assert listed([2, 7, 40], 3, forbidden=1) == ([2, 7], [2, 7])


def test_a_set_larger_than_the_room_for_it_is_a_mistake():
    with pytest.raises(KernelError, match="raise `max_actions`"):
        listed([2, 7, 40], 2)
