"""Getting a study its learned players: from where they are kept, or by training and judging."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import thread_count
from ludometry.analysis.base.progress import note, progress
from ludometry.analysis.display.results import jsonable
from ludometry.analysis.display.wording import listed
from ludometry.analysis.learning import keeping
from ludometry.analysis.learning.recipes import Recipe, recipe_for
from ludometry.analysis.learning.self_play import STAGES, Training, newborn, playing
from ludometry.analysis.learning.variants import covers, variants_of
from ludometry.analysis.measure.memory import Memory
from ludometry.analysis.measure.seating import Contest
from ludometry.analysis.model.brain import Brain
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.players import LEARNED, Player
from ludometry.analysis.stats.estimates import Estimate

if TYPE_CHECKING:
    from ludometry.analysis.measure.study import Study

SETTLED = 0.02
"""Learning has not settled if the last fifth of it clearly gained more of the wins than this."""
_SEES_ALL = (
    "This game shuffles, and has no `redeal`, so learned players see all that is in `State`: the "
    "order of a deck, and each other's hands."
)
_JUDGING_SEED = 2**62 - 1
_known = Memory()


def taught(study: "Study", game: Game, player: Player) -> Player:
    """The player, with a brain that has practised these rules if it is a learned one."""
    if not player.learns or player.brain is not None:
        return player
    if not study.retrains and game.code is study.game.code:
        own = brain_for(study, study.game, player)
        if covers(own, study.game, game):
            return playing(own, player)
    return playing(brain_for(study, game, player), player)


def brain_for(study: "Study", game: Game, player: Player) -> Brain:
    """The brain that was trained on exactly these rules. It is trained once, and kept."""
    key = keeping.player_key(game, player)

    def kept_or_new() -> Brain:
        if (brain := keeping.kept(game, player, key)) is None:
            brain = trained(study, game, player)
            with suppress(InputError):  # a full disk costs time, not results
                keeping.write(keeping.own_file(key), key, brain)
        return brain

    return _known.once(key, kept_or_new)


def trained(study: "Study", game: Game, player: Player, afresh: bool = False) -> Brain:
    """A new brain. Under changed rules it starts from the one for the defaults, unless `afresh`."""
    home = game if afresh else game.as_declared()
    start = None if home is game else brain_for(study, home, player)
    judge, seed = judging(study, game), player.weights.get("seed", 1)
    length = game_length(judge)
    recipe = recipe_for(game, length, again=start is not None)
    usual = _part_of(usual_decisions(game, recipe, length), recipe.part)
    decisions = player.weights.get("decisions", usual)
    rules = " under the changed rules" * (start is not None)
    note(f"Teaching a player {game.title}{rules}. This is done once, and kept.")
    variants = variants_of(game, np.random.default_rng(0), recipe.variants)
    styles, games = scripts_of(game), judging_games(decisions, length)
    if start is None:
        advisers = _best_first(judge, styles, judging_games(20 * 10**6, length))
        start = newborn(
            game, variants, advisers[: recipe.advisers * (not game.plain)], recipe, seed
        )
    training = Training(game, start, recipe, seed, variants, styles)
    brain, seconds = run_training(study, training, decisions)
    facts = _record(judge, training.stages, brain, styles, games)
    facts |= {"decisions": decisions, "seconds": seconds, "adapted": home is not game}
    return replace(brain, facts=jsonable({**brain.facts, **facts}))


def best_response(study: "Study", target: Player, part: float) -> Player:
    """A learner that has practised against one player alone, for a part of a usual training.

    It starts as the game's learned player, with its mind half open again, and is not kept.
    """
    game = study.game
    start = taught(study, game, target if target.learns else Player(LEARNED, learns=True)).brain
    assert start is not None
    length = game_length(judging(study, game))
    recipe = replace(recipe_for(game, length, again=True), anchor=0.0)
    usual = usual_decisions(game, recipe, length)
    usual = target.weights.get("decisions", usual) if target.learns else usual
    decisions = _part_of(usual, part)
    training = Training(game, start, recipe, study.afresh().seed, rival=target)
    return playing(run_training(study, training, decisions)[0])


def run_training(study: "Study", training: Training, decisions: int) -> tuple[Brain, float]:
    """The brain that comes of a training, and the seconds that it took."""
    began = time.perf_counter()
    with progress(f"Learning {training.game.title}", decisions) as advance:
        brain = training.run(decisions, thread_count(study.threads), advance)
    return brain, time.perf_counter() - began


def judging(study: "Study", game: Game) -> "Study":
    """A study on luck that no training meets, and that does not depend on who asked."""
    return type(study)(game, "random", _JUDGING_SEED, threads=study.threads, store=False)


def scripts_of(game: Game) -> list[str]:
    """The styles that are more than random play."""
    return list(game.spec.styles) if game.plain or game.code.hook("choose") else []


def game_length(study: "Study") -> float:
    """About how many decisions a game has."""
    players = next(iter(scripts_of(study.game)), "random")
    return max(float(study.play([(study.match(None, players), 64)])[0]["decisions"].mean()), 1.0)


def usual_decisions(game: Game, recipe: Recipe, length: float) -> int:
    """The training that `rules.toml` asks for, or else enough for a game of this length."""
    fewest, most = recipe.decisions
    suited = round(min(max(length * recipe.games, fewest), most), -5)
    return game.spec.learning_decisions or int(suited)


def _part_of(decisions: int, part: float) -> int:
    """A part of a training, unless that would be too little to learn anything from."""
    return max(int(decisions * part), min(decisions, 200_000))


def judging_games(decisions: int, length: float) -> int:
    """The games behind each figure of a player's record, which are few beside its training."""
    return int(float(f"{min(max(decisions / length / 40, 50), 20_000):.1g}"))


def _best_first(judge: "Study", styles: Sequence[str], games: int) -> list[str]:
    if len(styles) < 2:
        return list(styles)
    rivals = styles if judge.game.contested else styles[:1]
    contests = [Contest(style, rival) for style in styles for rival in rivals]
    shares = [it.share.mean for it in judge.contest(contests, games)]
    means = np.reshape(shares, (len(styles), -1)).mean(axis=1)
    return [styles[place] for place in np.argsort(-means, kind="stable")]


def _record(
    judge: "Study", stages: Sequence[Brain], brain: Brain, styles: Sequence[str], games: int
) -> dict[str, Any]:
    """Its curve, and how far it is ahead of each style and of its earlier self."""
    final, late = playing(brain), playing(stages[STAGES * 4 // 5 - 1])
    rivals: list[Any] = [*(styles or ["random"]), late]
    played = judge.contest([Contest(final, it) for it in rivals], games)
    among_themselves = judge.contest([Contest(it, it) for it in rivals], games)
    leads = [it.gain_over(par) for it, par in zip(played, among_themselves, strict=True)]
    yardstick = next(iter(brain.advisers), rivals[0])
    curve = judge.contest([Contest(playing(it), yardstick) for it in (*stages, brain)], games // 2)
    return {
        "leads": dict(zip(rivals[:-1], leads, strict=False)),
        "late_gain": leads[-1],
        "yardstick": yardstick,
        "curve": [it.share for it in curve],
    }


def doubts_about(game: Game, brain: Brain) -> list[str]:
    """What a reader should know before believing this player."""
    if "leads" not in brain.facts:
        return []
    leads = {name: Estimate.from_dict(it) for name, it in brain.facts["leads"].items()}
    more = "Train it for longer: raise `learning_decisions` in rules.toml."
    said = []
    if game.code.folder and not (game.plain or game.code.hook("redeal")):
        shuffles = any(b"shuffle(" in source for source in game.code.sources.values())
        said += [_SEES_ALL] * shuffles
    if better := [f"`{name}`" for name, lead in leads.items() if lead.high < 0]:
        said.append(f"The learned player still does worse than {listed(better)}. {more}")
    if Estimate.from_dict(brain.facts["late_gain"]).low > SETTLED:
        said.append(f"The learned player was still improving when its training ended. {more}")
    return said
