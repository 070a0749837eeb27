import re
from dataclasses import replace

import pytest

import ludometry as lm


def test_no_mans_land_odds_have_the_chance_of_at_least_each_outcome():
    found = lm.odds("no-mans-land", "crossing", trials=5000, threads=1)
    lost, home = found.content()["outcomes"]
    assert [lost["at_least"], home["at_least"]] == pytest.approx([1, (8 / 9) ** 3])
    assert lost["simulated_at_least"].mean == 1
    assert home["simulated_at_least"] == home["simulated"]
    assert list(found.frame["at_least"]) == [lost["at_least"], home["at_least"]]
    assert re.search(r"At least.*\n.*\n.* 100.0000% .*\n.* 70.2332% +█", repr(found))

    sampled = [replace(it, exact=None, at_least=None) for it in found.outcomes]
    assert re.search(
        r"home .* [\d.]+% \([\d.]+ to [\d.]+%\) +█", repr(replace(found, outcomes=sampled))
    )
