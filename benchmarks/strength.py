"""Prints how strong the players are, with seats rotated.

python -m benchmarks.strength [learned] [known] [plain] [adapting] [search] [GAME...]
"""

import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import ludometry as lm
from benchmarks import bluffing, solved
from ludometry.analysis.display.wording import listed, phrase, rounded
from ludometry.analysis.learning.self_play import playing
from ludometry.analysis.measure.learners import trained
from ludometry.analysis.measure.seating import Contest
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.players import Player
from ludometry.analysis.studies.cards.panel import Panel

GAMES = {
    "no-mans-land": 4000,
    "fallout-war": 2400,
    "waste-what": 800,
    "waste-wars": 300,
    "car-cult": 200,
}
"""The games of a match in which somebody searches."""
CHANGES = {
    "no-mans-land": [{"shell_wrap": "reroll"}, {"soldiers_per_shell": 1}, {"turn_limit": 8}],
    "fallout-war": [{"piles": [7, 4, 3, 2]}, {"monument_bonus": 0}, {"bid_cost": "half"}],
    "waste-what": [{"cards_per_round": 5}, {"burn_carry": "cleared"}, {"combos_allowed": False}],
    "waste-wars": [{"travel_units": 3}, {"injury_cost": 0}, {"helpers": 2}],
    "car-cult": [{"target_number": 16}, {"crash_cap": 2}, {"weapons.rifle.range": 18}],
}
PLAIN_GAMES = 10_000


def head(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def learned(names: list[str]) -> None:
    head(
        "Game", "`baseline`", "The style that it does worst against", "`search:50`", "`search:200`"
    )
    for game in map(lm.load, names):
        study = Study(game, store=False)

        def against(rival: str, games: int, study: Study = study) -> lm.Estimate:
            """Its share at a table of the rival or, in a team, its gain over a team of them."""
            if study.game.contested:
                return study.contest([Contest("learned", rival)], games)[0].share
            ours, theirs = study.contest([Contest("learned"), Contest(rival)], games)
            return ours.gain_over(theirs)

        def told(found: lm.Estimate, game: lm.Game = game) -> str:
            return rounded(found, True, not game.contested)

        styles = {style: against(style, PLAIN_GAMES) for style in game.spec.styles}
        worst = min(styles, key=lambda it: styles[it].mean)
        searchers = [against(f"search:{it}", GAMES[game.name]) for it in (50, 200)]
        cells = told(styles["baseline"]), f"`{worst}`: {told(styles[worst])}"
        row(game.title, *cells, *map(told, searchers))


@contextmanager
def pigs() -> Iterator[tuple[lm.Game, lm.Game]]:
    """The Pig that `new` writes, and the same with no `choose` and no `standing`."""
    with tempfile.TemporaryDirectory() as folder:
        whole, bare = Path(folder, "whole"), Path(folder, "bare")
        lm.new(whole), lm.new(bare)
        code = (bare / "game.py").read_text()
        (bare / "game.py").write_text(re.sub(r"def (choose|standing)\(", r"def no_\1(", code))
        yield lm.load(whole), lm.load(bare)


def known(_: list[str]) -> None:
    head("Game, with no bot", "Learner 1", "Learner 2", "Best play")
    learners = ("learned", "learned:seed=2")
    with pigs() as (whole, bare):
        players = [Study(bare, it).match().players[0] for it in learners]
        played = Study(whole, store=False).contest(list(map(Contest, players)), 200_000)
        row("Pig, against holding at 20", *(rounded(it.share, True) for it in played), "54.0%")
    for variant, value in bluffing.VALUES.items():
        study = Study(lm.load(bluffing.POKER).with_rules({"variant": variant}), learners)
        brains = (trained(study, study.game, it, afresh=True) for it in study.lineup)
        own, gains = zip(*(bluffing.judged(study.game, playing(it)) for it in brains), strict=True)
        name = f"{variant.title()} poker"
        row(f"{name}: the first seat's chips", *(f"{it:.3f}" for it in (*own, value)))
        row(f"{name}: a best response's gain", *(f"{it:.3f}" for it in (*gains, 0)))


def plain(_: list[str]) -> None:
    """Games in ordinary Python, with the training that they get by default."""

    def learners(folder: Path) -> list[Player]:
        return list(Panel.of(Study(lm.load(folder), "learned")).players)

    head("Game, in ordinary Python", "Learner 1", "Learner 2", "Best play")
    for name, folder, judged in (
        ("Pig, against holding at 20", solved.PIG, solved.pig),
        ("Solo Pig: 50 points in six turns", solved.SOLO_PIG, solved.solo_pig),
    ):
        shares, (best, _) = zip(*map(judged, learners(folder)), strict=True)
        row(name, *(rounded(it, True) for it in shares), f"{best:.1%}")
    chips = [*map(solved.kuhn, learners(solved.KUHN)), bluffing.VALUES["kuhn"]]
    row("Kuhn poker: the first seat's chips", *(f"{it:.3f}" for it in chips))
    head("Reef, against `shells`", "Share of wins", "Helpers played in a game")
    for number, player in enumerate(learners(solved.REEF), 1):
        for name, (share, played) in list(solved.reef(player).items())[-1 * (number > 1) :]:
            helpers = ", ".join(f"{card} {times:.1f}" for card, times in played.most_common())
            row(name.replace("learned", f"Learner {number}"), rounded(share, True), helpers)


def adapting(names: list[str]) -> None:
    """The two short cuts to a changed rule, beside a player trained on it from nothing."""
    head("Game", "Change", "Not retrained", "Retrained")
    for name in names:
        for changes in CHANGES[name]:
            study = Study(lm.load(name), "learned", store=False, retrains=False)
            game = study.game_with(changes)
            fresh = playing(trained(study, game, study.lineup[0], afresh=True))
            short_cuts = study.match(game), Study(game, "learned").match()
            players = [*(it.players[0] for it in short_cuts), fresh]
            *ours, par = study.contest([Contest(it, fresh, changes) for it in players], PLAIN_GAMES)
            change = ", ".join(f"`{rule}={it}`" for rule, it in changes.items())
            row(game.title, change, *(rounded(it.gain_over(par), True, True) for it in ours))


def search(names: list[str]) -> None:
    rungs = ("search:12", "search:50", "search:200")
    others = "Its gain over `baseline` against each other style"
    head("Game", "Games", *(f"`{it}`" for it in rungs), others)
    for game in map(lm.load, names):
        study, games = Study(game, store=False), GAMES[game.name]
        plain, *ladder = study.contest([Contest(it) for it in ("baseline", *rungs)], games)
        gains = [f"{phrase(ladder[-1].gain_over(plain), True, True)} over `baseline`"]
        if game.contested:
            gains = []
            for style in [name for name in game.spec.styles if name != "baseline"]:
                contests = [Contest("baseline", style), Contest(rungs[-1], style)]
                before, after = study.contest(contests, games // 3)
                gains.append(f"`{style}` {phrase(after.gain_over(before), True, True)}")
        row(game.title, f"{games:,}", *(phrase(it.share, True) for it in ladder), listed(gains))


PARTS = {part.__name__: part for part in (learned, known, plain, adapting, search)}

if __name__ == "__main__":
    for part in [it for it in sys.argv[1:] if it in PARTS] or PARTS:
        PARTS[part]([it for it in sys.argv[1:] if it not in PARTS] or list(GAMES))
