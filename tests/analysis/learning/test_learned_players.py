"""A learned player finds what pays, follows a changed rule, never peeks, and is trained once."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import ludometry as lm
from benchmarks import bluffing
from ludometry import kit
from ludometry.analysis.learning import keeping
from ludometry.analysis.learning.self_play import playing
from ludometry.analysis.measure import learners
from ludometry.analysis.measure.memory import Memory
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.players import parse_player

STORED = Path(__file__).parents[2] / "stored"


def mean(game, metric, players="learned", **rules):
    return lm.simulate(game.with_rules(rules), 4000, players=players).metrics[metric].mean


@pytest.fixture
def trainings(no_players_kept, monkeypatch):
    """A list of the trainings that follow."""
    done, trained = [], learners.trained
    monkeypatch.setattr(learners, "trained", lambda *it: done.append(it[1].rules) or trained(*it))
    return done


def test_it_finds_a_prize_that_it_may_see_and_gains_nothing_from_a_hidden_one(write_doors):
    assert mean(write_doors(rule=("default = false", "default = true")), "win_1") > 0.95
    assert mean(write_doors(), "win_1") == pytest.approx(1 / 3, abs=0.03)


def test_a_hook_that_tries_to_peek_is_shown_a_redealt_state(write_doors):
    hook = "@kernel\ndef describe_state(state, rules, view):\n    see_one(view, state.prize, 3)\n"
    peeks = {"a": ("CASH = 3\n", f"CASH = 3\n{hook}"), "b": ("win_share\n", "win_share, see_one\n")}
    assert mean(write_doors(**peeks), "win_1") == pytest.approx(1 / 3, abs=0.03)
    assert mean(write_doors(**peeks, c=("default = false", "default = true")), "win_1") > 0.95


def test_it_takes_up_an_option_that_a_change_makes_strong(doors):
    assert mean(doors, "cashed") < 0.1
    assert mean(doors, "cashed", sure=8) > 0.9


def test_a_search_through_many_rules_retrains_only_beyond_what_was_practised(doors, trainings):
    study = Study(doors, "learned", retrains=False)
    study.match({"sure": 2}), study.match({"seats": 2})
    assert trainings == [doors.rules]
    study.match({"sure": 9})
    assert trainings == [doors.rules, doors.rules | {"sure": 9}]


def test_the_player_that_was_not_retrained_follows_a_rule_that_it_practised(write_doors):
    game = write_doors(
        rule=("sure = { default = 1", "sure = { default = 3"), more=("40000", "1000000")
    )
    study = Study(game, "learned", retrains=False)
    low, high = study.play([(study.match({"sure": it}), 2000) for it in (1, 5)])
    assert low["cashed"].mean() < 0.25
    assert high["cashed"].mean() > 0.75


def test_it_learns_at_a_table_of_eight(write_doors):
    game = write_doors(
        a=("default = 1, range = [1", "default = 8, range = [1"), b=("false", "true")
    )
    assert mean(game, "win_8", ["random"] * 7 + ["learned"]) > 0.33  # 0.45 at best; 0.125 by luck


def test_a_forbidden_kind_is_not_taken(doors):
    assert mean(doors, "cashed", "learned:no=open") == 1


def test_a_seed_gives_one_player_on_any_threads(doors):
    def network(player, threads):
        study = Study(doors.with_rules({"seats": 2}), player, threads=threads)
        return learners.trained(study, study.game, study.lineup[0], afresh=True).network

    assert np.array_equal(network("learned", 1), network("learned", 3))
    assert not np.array_equal(network("learned", 1), network("learned:seed=2", 1))


def test_it_is_kept_and_trained_again_only_if_damaged(doors, trainings, tmp_path, monkeypatch):
    def fingerprint():
        monkeypatch.setattr(learners, "_known", Memory())
        return Study(doors, "learned").match().brains[0].fingerprint

    first = fingerprint()
    assert (fingerprint(), len(trainings)) == (first, 1)
    (path,) = (tmp_path / "players").iterdir()
    whole = path.read_bytes()
    flipped = whole[:-2000] + bytes([whole[-2000] ^ 1]) + whole[-1999:]
    for count, damaged in enumerate((whole[:5000], flipped, b""), 2):
        path.write_bytes(damaged)
        assert (fingerprint(), len(trainings)) == (first, count)


def test_its_key_follows_the_code_and_the_rules_but_not_comments(write_doors):
    def key(**replaced):
        game = write_doors(**replaced)
        return keeping.player_key(game, parse_player(game, "learned"))

    assert key() == key(comment=("CASH = 3", "\n# The fourth action.\nCASH = 3"))
    edits = [("else 10 if", "else 9 if"), ("default = 1, range = [0", "default = 2, range = [0")]
    assert len({key(), *(key(edit=it) for it in edits)}) == 3


def test_a_stored_player_opens_and_plays(doors):
    brain = keeping.read(STORED / "player-1.npz", "doors")
    assert mean(doors, "win_1", [playing(brain)], shown=True) > 0.95


def test_a_folders_own_style_keeps_the_name(write_doors, trainings):
    game = write_doors(style=("[metrics]", "[styles.learned]\n[metrics]"))
    assert mean(game, "cashed") == mean(game, "cashed", "baseline")
    assert trainings == []


def test_random_play_is_called_so(doors):
    assert "play at random" in repr(lm.simulate(doors, 100))
    assert "caveats" not in json.loads(lm.simulate(doors, 100, players="random").to_json())


def test_an_answer_says_when_a_style_is_better_or_learning_has_not_settled(doors):
    player = Study(doors, "learned").match().players[0]
    behind = {"mean": -0.05, "low": -0.07, "high": -0.03, "se": 0.01, "n": 1000}
    ahead = behind | {"mean": 0.05, "low": 0.03, "high": 0.07}

    def caveats(**facts):
        brain = replace(player.brain, facts={**player.brain.facts, **facts})
        run = lm.compare(doors, {"sure": 2}, players=[playing(brain)], games=100)
        return " ".join(json.loads(run.to_json()).get("caveats", []))

    assert caveats(leads={"bold": ahead}, late_gain=behind) == ""
    assert "worse than `bold`" in caveats(leads={"bold": behind})
    assert "still improving" in caveats(late_gain=ahead)


def test_an_answer_says_when_a_shuffled_deck_is_not_hidden(write_doors):
    game = write_doors(a=("def redeal", "def unused"), b=("CASH = 3", "CASH = 3  # shuffle(deck)"))
    assert "has no `redeal`" in lm.simulate(game, 10, players="learned").caveats[0]


def test_a_comparison_shows_the_gap_between_two_learners(doors):
    found = lm.compare(doors, {"sure": 3}, players="learned", games=20_001).after
    first, second = (it.differences["cashed"] for it in found.learners)
    assert [str(it.match.players[0]) for it in found.learners] == ["learned", "learned:seed=2"]
    assert found.games == 20_001
    assert found.differences["cashed"].low <= min(first.mean, second.mean)
    assert found.differences["cashed"].high >= max(first.mean, second.mean)


def test_learn_gives_its_contract_and_its_curve(doors, cli, tmp_path):
    words = ("learn", doors.source, "--set", "shown=true", "--decisions", 20_000)
    found = cli(*words, "--json", "--plot", tmp_path / "curve.png").json
    assert (found["decisions"], len(found["curve"])) == (20_000, 10)
    assert found["strength"]["random"]["low"] > 0.9
    assert abs(found["exploitability"]["mean"]) < 0.1
    assert found["timing"]["seconds"] > 0
    assert (tmp_path / "curve.png").stat().st_size > 0


def test_a_fresh_learner_finds_what_an_untrained_player_leaves(write_doors):
    game = write_doors(
        a=("default = 1, range = [1", "default = 2, range = [1"), b=("false", "true")
    )
    study = Study(game)
    rival = learners.best_response(study, parse_player(game, "random"), 0.2)
    assert mean(game, "win_1", [rival, "random"]) > 0.8


def test_a_replay_is_the_game_that_was_counted(doors):
    game = doors.with_rules({"seats": 3})
    rows = lm.simulate(game, 6, players="learned").frame
    for index, row in rows.iterrows():
        assert lm.replay(game, index=index, players="learned").metrics == row.to_dict()


def test_a_position_needs_a_trained_player(doors):
    with pytest.raises(lm.InputError, match=r"learn\(game\)\.player"):
        kit.Position(doors).choose("learned")


def test_it_mixes_its_bluffs_in_kuhn_poker():
    game = lm.load(bluffing.POKER)
    player = Study(game, "learned:decisions=1000000").match().players[0]
    chips, best_response = bluffing.judged(game, player)
    assert chips == pytest.approx(-1 / 18, abs=0.02)
    assert best_response < 0.03
