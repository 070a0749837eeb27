"""A designer's own questions, in the toy game, whose every figure is known by arithmetic."""

import shutil

import pytest

import ludometry as lm


@pytest.fixture
def asking(toy_folder, tmp_path):
    def ask(text, **rules):
        folder = shutil.copytree(toy_folder, tmp_path / "toy", dirs_exist_ok=True)
        (folder / "rules.toml").write_text(
            f"{(toy_folder / 'rules.toml').read_text()}\n[questions.mine]\n{text}"
        )
        return lm.ask(lm.load(folder).with_rules(rules), "mine", players="baseline", games=4000)[0]

    return ask


def test_it_gets_a_verdict_a_chart_and_a_fix_among_the_rules_that_may_change(asking):
    answer = asking('question = "Long enough?"\nfigure = "Rounds"\nlow = 9\nchange = ["boost"]')
    assert (answer.question, answer.claim) == ("Long enough?", "“Rounds” is lower than you want.")
    assert answer.remedy.rules == {"boost": 2}  # a die, and 3 for each boost
    assert answer.one_figure == "On average, “rounds” is 3.5."
    assert answer.plot().get_xlabel().startswith("boost")


@pytest.mark.parametrize(
    ("figure", "mean"),
    [
        ("rounds > 4", 1 / 3),
        ("2 <= rounds < 4 or not rounds - 6", 1 / 2),
        ("max(rounds, 4) / x", 0.45),
        ("units.tank.cost * (coin == 'plain')", 5),
        ("6 / (rounds - 1) > 0 and prize > 0", 1),
        ("1 / (rounds > 3)", 1),
    ],
)
def test_a_formula_is_worked_out_for_each_game_that_has_a_value(asking, figure, mean):
    answer = asking(f'figure = "{figure}"\nlow = 0')
    assert answer.evidence[figure].mean == pytest.approx(mean, abs=0.02)


def test_it_is_tagged_by_what_can_change_it(asking):
    assert asking('figure = "rounds"\nlow = 9').rests_on == "rules"
    assert asking('figure = "win_1"\nhigh = 0.6', edge=71).rests_on == "reading"  # a fair coin: 50%
    invented = asking('figure = "win_1"\nhigh = 0.6')  # an edge a quarter lower gives 52%
    assert (invented.rests_on, invented.checks.stand_ins) == ("invented", ["edge"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('figure = "ronds / 2"\nlow = 1', "Did you mean `rounds`?"),
        ('figure = "rounds +"\nlow = 1', "cannot read `rounds +`"),
        ('figure = "[rounds]"\nlow = 1', "cannot work out"),
        ('figure = "rounds"', "say what is healthy"),
        ('question = "Fun?"\nlow = 1', "say what to measure"),
        ('figure = "rounds"\nlow = 1\nchange = "bost"', "Did you mean `boost`?"),
        ('figure = "rounds > 3"\nlow = 20', "write 0.2 for 20%"),
    ],
)
def test_a_mistake_is_named(asking, text, message):
    with pytest.raises(lm.InputError) as error:
        asking(text)
    assert message in str(error.value)
    assert "[questions.mine]" in str(error.value)
