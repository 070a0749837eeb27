"""The inputs that a learned player gets from a table."""

import ludometry as lm
from ludometry import kit
from ludometry.analysis.plain.inputs import Surveying
from ludometry.analysis.plain.sight import Sight

GAME = """
    def play(table):
        me, rival = table.players
        {lines}
        me.choose("Which?", {options})
"""


class Naming(Surveying):
    """Gives each input's name in place of its entries."""

    def _note(self, kind, name, value):
        return f"{name}\n".encode()


def inputs(written, lines, options="'ab'", **tables):
    """The names of the inputs for what is seen, and then for each option."""
    game = lm.load(written(GAME.format(lines=lines, options=options), **tables))
    position = kit.Position(game)
    table = position.state
    lists = Sight(game.box, Naming(), Naming())(table, table.players[0], "Which?", position.options)
    return [it.decode().splitlines() for it in lists]


def sums(written, lines):
    return [name for name in inputs(written, lines)[0] if name.startswith("/('sum'")]


def test_each_of_a_seats_numbers_is_added_to_each_of_the_tables(written):
    lines = "me.score, me.secret_bonus, rival.score, table.pot = 90, 1, 50, 9"
    assert sums(written, lines) == [
        "/('sum', 'score', 'pot')=99",
        "/('sum', 'secret_bonus', 'pot')=10",
    ]


def test_a_sum_never_gives_away_a_secret_of_the_tables(written):
    assert sums(written, "me.score, table.secret_trap = 90, 3") == []


def test_only_whole_numbers_are_added(written):
    assert sums(written, "me.score, me.out, table.pot, table.odds = 1, True, 2, 0.5") == [
        "/('sum', 'score', 'pot')=3"
    ]


def test_sums_stop_at_0_and_150(written):
    found = sums(written, "me.debt, me.score, table.pot = -40, 900, 5")
    assert [name.partition("=")[2] for name in found] == ["0", "150"]


def test_there_are_no_sums_where_there_would_be_over_six(written):
    assert len(sums(written, "me.a = me.b = me.c = table.x = table.y = 1")) == 6
    assert sums(written, "me.a = me.b = me.c = me.d = table.x = table.y = 1") == []
