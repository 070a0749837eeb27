"""What a change moves: at once and roughly, then better, then with players who have learned it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ludometry.analysis.display.wording import figures
from ludometry.analysis.learning.keeping import kept, player_key
from ludometry.analysis.learning.variants import covers
from ludometry.analysis.measure.effects import Effect
from ludometry.analysis.measure.learners import scripts_of
from ludometry.analysis.measure.study import Study
from ludometry.analysis.measure.twins import LEARNERS, twin
from ludometry.analysis.model.brain import Brain
from ludometry.analysis.model.commands import command
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.players import Player, Players
from ludometry.analysis.model.rules.values import spell
from ludometry.analysis.studies.comparing import Comparison, compare
from ludometry.web.jobs.rules import Rules

_ROUGHER = 8
_LEARNED = "The players have learned these rules."
_SCRIPTED = "These players follow a script, and do not learn new rules."
_NOT_YET = "The players have not learned these rules yet. "
_NEARBY = "They practised changes of this size with the old ones."
_STAND_INS = "Scripted ones stand in for them."


@dataclass(frozen=True)
class How:
    """The options that every study takes."""

    players: str
    effort: str
    threads: int | None


@dataclass(frozen=True)
class Moved:
    """One look at a change. `effects` has each metric's figures before and after, as text."""

    headline: str
    games: int
    rough: bool
    settled: bool
    """Whether the players are those that were asked for, so that `command` gives these figures."""
    players: str
    effects: list[tuple[Effect, str, str]]
    notes: list[str]
    command: str


def what_moved(old: Rules, new: Rules, how: How) -> Iterator[Moved]:
    """Better and better comparisons of a saved version with the rules that are open."""
    before, after = old.saved, new.game
    same = old.source == new.source
    words = [] if same else [new.source]
    for name, value in new.changes.items():
        words += ["--change", f"{name}={spell(value)}"]
    study = Study(before, how.players, threads=how.threads)

    def looks(players: Players, efforts: Sequence[str], said: str) -> Iterator[Moved]:
        sides = [study.match(it, players) for it in (before, after)]
        counts = {it: min(side.usual_games(it) for side in sides) for it in ("quick", how.effort)}
        counts["rough"] = max(counts["quick"] // _ROUGHER, 16)
        for games in dict.fromkeys(counts[it] for it in efforts):
            other = new.changes if same else after
            result = compare(before, other, games=games, players=players, threads=how.threads)
            line = command("compare", before, *words, "--games", games, players=study.lineup)
            yield _moved(result, games < counts[how.effort], players == how.players, said, line)

    learners = {twin(it, n) for it in study.lineup if it.learns for n in range(LEARNERS)}
    efforts = ["rough", "quick", how.effort]
    ready = all(_brain(game, it) for it in learners for game in (before, after))
    if not ready and (stand_ins := _stand_ins(before, after, min(learners, key=str))):
        yield from looks(stand_ins[0], efforts[:2], _NOT_YET + stand_ins[1])
        efforts = efforts[1:]
    yield from looks(how.players, efforts, _LEARNED if learners else _SCRIPTED)


def _brain(game: Game, player: Player) -> Brain | None:
    return kept(game, player, player_key(game, player))


def _stand_ins(before: Game, after: Game, player: Player) -> tuple[Players, str] | None:
    """Who can play both sides without any training."""
    brain = _brain(before, player)
    if brain and before.code is after.code and covers(brain, before, after):
        return Study(before, player).match().players[0], _NEARBY
    shared = [it for it in scripts_of(before) if it in scripts_of(after)]
    return (shared[0], _STAND_INS) if shared else None


def _moved(result: Comparison, rough: bool, settled: bool, players: str, line: str) -> Moved:
    order = {"cannot-tell": 1, "same": 2}
    ranked = sorted(result.effects.values(), key=lambda it: (order.get(it.verdict, 0), -it.margins))
    effects = []
    for effect in ranked:
        name, share = effect.metric.name, effect.metric.share
        if name != "capped" or effect.verdict != "same":
            old, new = (figures(it.metrics[name], share)[0] for it in (result.before, result.after))
            effects.append((effect, old, new))
    notes = [it for it in result.blocks()[1:] if isinstance(it, str)] + list(result.caveats)
    games = result.before.games
    return Moved(result.headline, games, rough, settled, players, effects, notes, line)
