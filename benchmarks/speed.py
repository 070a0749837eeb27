"""Prints ludometry's speed as ratios to its peers, which take turns with it in the same run.

python -m benchmarks.speed [games] [learned] [network] [same] [odds] [in_c] [threads] ...
"""

import ctypes
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

import ludometry as lm
from benchmarks import networks, peers, sampling, volley
from benchmarks.dice import dice
from benchmarks.first_runs import first_runs
from benchmarks.plain import learning_reef, plain
from benchmarks.processes import scaling, waiting
from benchmarks.racing import TURNS, race, rate
from benchmarks.training import longer_training, trainer
from ludometry import kit
from ludometry.analysis.learning.recipes import SHARDS, Recipe
from ludometry.analysis.learning.self_play import Training
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.loading import built_in_ids
from ludometry.analysis.play.match import Match
from ludometry.analysis.stats.estimates import Estimate, estimate

HERE = Path(__file__).parent
TRIALS = {"trials": 1.0}


def must_agree(name: str, ours: Estimate, theirs: Any) -> None:
    """Speeds are compared only if both sides give the same statistics."""
    peer = estimate(theirs)
    if abs(ours.mean - peer.mean) > 4 * (ours.se**2 + peer.se**2) ** 0.5:
        sys.exit(f"{name}: the two sides disagree, {ours.mean} against {peer.mean}")


def decisions(game: lm.Game, players: str, games: int) -> float:
    return lm.simulate(game, games, players=players, threads=1).timing["decisions"]


def whole_games(game: lm.Game, players: str, threads: int, games: int) -> float:
    return lm.simulate(game, games, players=players, threads=threads).games


def goofspiel(count: int) -> float:
    return peers.random_games(peers.GOOFSPIEL, count) * peers.GOOFSPIEL_DECISIONS


def games() -> None:
    for game in map(lm.load, built_in_ids()):
        for players in ("random", "baseline", "learned"):
            length = lm.simulate(game, 2000, players=players).metrics["decisions"].mean
            name = f"{game.title}, `{players}`, beside OpenSpiel's Goofspiel"
            race(
                name,
                partial(decisions, game, players),
                goofspiel,
                {"decisions": 1, "games": length},
            )


def learned() -> None:
    for game in map(lm.load, built_in_ids()):
        sides = (partial(whole_games, game, it, 1) for it in ("learned", "search:50"))
        race(f"{game.title}, `learned`, beside `search:50`", *sides, {"games": 1}, turns=5)
    study = Study(lm.load("fallout-war"), "learned")
    brain = study.match().brains[0]

    def trained(threads: int, lessons: int) -> float:
        recipe = Recipe()
        count = lessons * SHARDS * recipe.tables * recipe.table
        try:  # the first lessons of a training of the usual length
            training = Training(study.game, brain, recipe)
            training.run(recipe.decisions[1], threads, partial(_stop, count))
        except StopIteration as stopped:
            return float(stopped.value)
        return recipe.decisions[1]

    two, one = (partial(trained, it) for it in (2, 1))
    race("Training on two threads, beside one (Fallout War)", two, one, {"decisions": 1}, 2)


def _stop(count: int, made: int) -> None:
    if made >= count:
        raise StopIteration(made)


def network() -> None:
    sample = networks.Sample("fallout-war")
    if not np.allclose(sample.chances(), sample.met.decisions["chance"], atol=1e-3):
        sys.exit("the network: the two sides disagree")

    def repeated(run: Callable[[], Any], times: int) -> float:
        for _ in range(times):
            run()
        return times * sample.count

    for name, ours in (
        ("forward pass", sample.our_forward()),
        ("training step", sample.our_step()),
    ):
        sides = [partial(repeated, sample.numpy(it, "step" in name)) for it in networks.BATCHES]
        with threadpool_limits(1):
            best = max(sides, key=lambda it: rate(it, 5))
            name = f"The network's {name}, beside NumPy's BLAS at its best batch size"
            race(name, partial(repeated, ours), best, {"decisions": 1})


def same() -> None:
    goofspiel, pig = lm.load(HERE / "goofspiel"), lm.load(HERE / "pig")
    for game, peer, metric, check in (
        (goofspiel, peers.GOOFSPIEL, "points", peers.goofspiel_points),
        (pig, peers.PIG, "decisions", peers.pig_decisions),
    ):
        must_agree(game.title, lm.simulate(game, players="random").metrics[metric], check(3000))
        name = f"{game.title}, random games, beside OpenSpiel's"
        race(
            name,
            partial(whole_games, game, "random", 1),
            partial(peers.random_games, peer),
            {"games": 1},
        )

    opening, searcher = kit.Position(goofspiel), Match(goofspiel, "search:2000")

    def ours(searches: int) -> float:
        searcher.rollouts = 0
        for _ in range(searches):
            searcher.decide(opening._snapshots)  # from the first decision, as the peer's are
        return searcher.rollouts

    def theirs(searches: int) -> float:
        return sum(peers.search(2000) for _ in range(searches))

    race("Search on Goofspiel, beside OpenSpiel's `MCTSBot`", ours, theirs, {"full rollouts": 1})


def odds() -> None:
    for game, mechanic, peer, name in (
        ("waste-wars", "volley", volley.numpy_volley, "NumPy with a bit for each die"),
        ("waste-wars", "volley", volley.numpy_volley_by_die, "NumPy with a number for each die"),
        ("car-cult", "attack", sampling.attack, "NumPy"),
        ("no-mans-land", "shell", sampling.shell, "NumPy"),
        ("waste-what", "combo", sampling.combo, "NumPy"),
        ("waste-what", "rent", sampling.rent, "NumPy"),
    ):
        must_agree(mechanic, lm.odds(game, mechanic).mean, peer(10**6, 1))
        race(
            f"`{mechanic}`, beside {name}",
            partial(_sampled, game, mechanic),
            partial(_counted, peer),
            TRIALS,
        )


def in_c() -> None:
    with tempfile.TemporaryDirectory() as folder:
        flags = ["-O3", "-march=native", "-shared", "-fPIC", "-o", f"{folder}/volley.so"]
        subprocess.run(["cc", *flags, HERE / "volley.c"], check=True)
        library = ctypes.CDLL(f"{folder}/volley.so")

    def counts(trials: int) -> Any:
        found = (ctypes.c_int64 * 64)()
        library.volleys(ctypes.c_int64(1000 * trials), volley.DICE, 3, 3, found)
        return found

    must_agree("volley", lm.odds("waste-wars", "volley").mean, np.repeat(range(64), counts(1000)))
    ours = partial(_sampled, "waste-wars", "volley")
    race("`volley`, beside the same algorithm in C", ours, lambda n: sum(counts(n)), TRIALS)


def _sampled(game: str, mechanic: str, trials: int) -> float:
    return lm.odds(game, mechanic, trials=1000 * trials, threads=1).mean.n


def _counted(peer: Any, trials: int) -> float:
    return len(peer(1000 * trials, 1))


def threads() -> None:
    two, one = (partial(whole_games, lm.load("no-mans-land"), "random", n) for n in (2, 1))
    race("Two threads, beside one (No Man's Land, `random`)", two, one, {"games": 1}, 1, 3 * TURNS)


ROWS = (games, learned, network, trainer, same, odds, in_c, threads, plain)
PARTS = {
    part.__name__: part
    for part in (*ROWS, waiting, first_runs, scaling, longer_training, learning_reef, dice)
}

if __name__ == "__main__":
    print("| Work | Times the peer's speed | Ours, a second |\n|---|---|---|")
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
