"""Simulated logs of Pig, set against each kind of player."""

import shutil

import pytest

import ludometry as lm


@pytest.fixture
def game(pig, tmp_path_factory, kind):
    folder = shutil.copytree(pig, tmp_path_factory.mktemp("brief") / "pig")
    rules = folder / "rules.toml"
    rules.write_text("learning_decisions = 50000\n" + rules.read_text())
    if kind == "learned":  # after so short a training it would still play as the script does
        code = folder / "game.py"
        code.write_text(code.read_text().replace("def choose(", "def unused("))
    return lm.load(folder)


@pytest.mark.parametrize("kind", ["random", "learned"])
def test_a_log_is_most_like_the_players_who_made_it(game, tmp_path, kind):
    rows = ["play,player,seat,score,won,rounds"]
    for play, row in lm.simulate(game, 300, players=kind, seed=5, threads=1).frame.iterrows():
        for seat in (1, 2):
            values = (row[name] for name in (f"score_{seat}", f"win_{seat}", "rounds"))
            rows.append(",".join(map(str, [play, "AB"[seat - 1], seat, *values])))
    (tmp_path / "log.csv").write_text("\n".join(rows))
    result = lm.playtest(tmp_path / "log.csv", game, games=2000, threads=1)
    model = result.logs[0].model
    assert {"learned", "random", "baseline"} <= set(model.chances)
    assert model.to_dict()["most_like"] == kind
    assert f"It is most like {kind} bots" in repr(result)
