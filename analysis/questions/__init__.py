"""`ask`: a game's design questions, each answered in words, checked, and mended where it fails."""

from collections.abc import Sequence

from ludometry.analysis.base.limits import DEFAULT_SEED
from ludometry.analysis.base.progress import progress
from ludometry.analysis.display.wording import who_played
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.loading import GameLike, load
from ludometry.analysis.model.players import Players
from ludometry.analysis.model.rules.values import find
from ludometry.analysis.questions import general
from ludometry.analysis.questions.answering import answer
from ludometry.analysis.questions.answers import Answers
from ludometry.analysis.questions.criteria import questions_of
from ludometry.analysis.questions.scenarios import Scenario

GENERAL = tuple(general.QUESTIONS.asked)


def ask(
    game: GameLike,
    question: str | Sequence[str] | None = None,
    *,
    players: Players = "baseline",
    seed: int = DEFAULT_SEED,
    games: int | None = None,
    effort: str = "standard",
    threads: int | None = None,
    cluster: str | None = None,
    store: bool = True,
) -> Answers:
    """Answer one of a game's questions, some of them, or all."""
    study = Study(load(game), players, seed, effort, games, threads, cluster, store)
    return answer_all(study, [question] if isinstance(question, str) else question or ())


def question_ids(game: Game) -> list[str]:
    """The game's own questions, then those that any game has."""
    return [*questions_of(game).asked, *GENERAL]


def headline_ids(game: Game) -> list[str]:
    """Those of the game's own questions that its authors most wanted answered."""
    return [name for name, question in questions_of(game).asked.items() if question.headline]


def answer_all(study: Study, ids: Sequence[str] = ()) -> Answers:
    """The answers to these questions, or to all. A study plays and answers nothing twice."""
    game, own = study.game, questions_of(study.game)
    known = own.asked | general.QUESTIONS.asked
    for name in game.spec.questions:
        find("question", name, known, "rules.toml, [questions]")
    wanted = list(dict.fromkeys(find("question", name, known) for name in ids)) or list(known)
    budget = own.budget or general.budget_for(study)
    done = study.shared.setdefault("answers", {})
    with progress(f"Asking about {game.title}", len(wanted)) as advance:
        for count, name in enumerate(wanted, 1):
            if name not in done:
                done[name] = answer(study, budget, known[name])
            advance(count)
    games = Scenario(study, budget).usual_games(searches=False)
    setting = (
        f"{game.title}: up to {games:,} simulated games behind each figure, with "
        f"{who_played(study.lineup)} unless others are named, seed {study.seed}. "
        "Brackets hold 95% intervals."
    )
    players = [str(player) for player in study.lineup]
    return Answers(game.name, setting, study.seed, players, [done[name] for name in wanted])
