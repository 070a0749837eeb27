"""What a game in ordinary Python need not declare."""

import pytest

import ludometry as lm
from ludometry.analysis.model.rules.values import span

DEALING = "def play(table):\n table.deck = table.cards('Deck')"


def deck_of(game):
    return lm.kit.Position(game).state.deck


def test_reef_declares_almost_nothing(reef):
    assert (reef.seats, reef.rules["hand_size"], reef.origin("hand_size")) == (2, 5, "yours")
    assert (reef.origin("cards"), list(reef.spec.styles)) == ("yours", ["shells"])
    four = reef.with_rules({"seats": 4, "Cards.Pearl Bed.COST": 7})
    assert (four.rules["cards.pearl_bed.cost"], "pearls_4" in four.metrics) == (7, True)
    assert span(reef.ruleset.parameters["hand_size"], 5) == (3, 10)
    with pytest.raises(lm.InputError, match="2 to 4"):
        reef.with_rules({"seats": 5})


@pytest.mark.parametrize(
    "text",
    [
        "Name,Count,Victory Points,Effect\n-2 pearls,2,-2,\nÉcu,1,,gain\n",
        "My deck\n\nEFFECT;card;Qty;victory points\n;-2 pearls;2;-2\n\ngain;Écu;1;\n;Total;3;\n",
        "Title,Victory Points,Effect\n-2 pearls,-2,\nÉcu,0,gain\n-2 pearls,-2,\n",
    ],
)
def test_a_table_is_read_as_people_save_it_and_names_stay_as_typed(written, text):
    deck = deck_of(written(DEALING, deck=text))
    cells = [(card.name, card.victory_points, card.effect) for card in deck]
    assert cells == [("-2 pearls", -2, ""), ("-2 pearls", -2, ""), ("Écu", 0, "gain")]
    assert (deck[0] == deck[1], len(set(deck))) == (True, 2)


def test_cards_may_share_a_name_and_mix_numbers_with_words(written):
    game = lm.load(written(DEALING, deck="Suit,Rank,Wild\nred,2,no\nred,3,no\nblue,K,yes\n"))
    deck = deck_of(game.with_rules({"deck.red_2.rank": 9, "deck.red.count": 0}))
    assert [(it.name, it.rank, bool(it.wild)) for it in deck] == [("red", 9, 0), ("blue", "K", 1)]
    assert deck[0].wild == "no"


def test_a_column_of_codes_keeps_its_zeros(written):
    deck = deck_of(written(DEALING, deck="name,edges\nbend,1100\nend,0001\n"))
    assert [card.edges for card in deck] == ["1100", "0001"]


def test_a_table_is_replaced_and_a_file_that_is_not_named_is_not_read(written):
    folder = written(DEALING, deck="name,cost\nant,1\n", other="Cost,Name\n5,bee\n", log="\0")
    game = lm.load(folder)
    assert list(game.components) == ["deck"]
    assert [
        (it.name, it.cost) for it in deck_of(game.with_rules({"deck": folder / "other.csv"}))
    ] == [("bee", 5)]


def test_metrics_are_found_even_if_rare_and_a_declaration_overrules(written, capsys):
    code = """
        def play(table):
            table.record("Big Roll", table.roll(1000))
            table.players[1].record("score", 3)
            if table.rules.variant:
                table.record("rare", 1)
                table.record(f"worked_{'out'}", 1)
    """
    game = lm.load(written(code, "[parameters]\nvariant = false\n[metrics]\nscore.margin = 7"))
    margins = {name: game.metrics[name].margin for name in ("big_roll", "score_2")}
    assert margins == {"big_roll": 30, "score_2": 7}  # a d1000's deviation is 289
    run = lm.simulate(game.with_rules({"variant": True}), 5, players="random", threads=1)
    assert [run.metrics[name].n for name in ("rare", "score_1", "score_2")] == [5, 0, 5]
    assert "`worked_out`" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("code", "rules", "said"),
    [
        ("def play(): pass", "", "def play.table."),
        ("def main(table): pass", "", "def play.table."),
        ("def play(table): table.record('capped', 1)", "", "another name"),
        ("def play(table): pass\nBOTS = {'a': lambda options: 0}", "", "table, player, question"),
        ("def play(table): pass", "seats = [0, 12]", "fewest and the most"),
        ("def play(table): pass", "[styles.bold]", "unknown bot `bold`"),
    ],
)
def test_a_folder_that_cannot_work_says_why(written, code, rules, said):
    with pytest.raises(lm.InputError, match=said):
        lm.load(written(code, rules))
