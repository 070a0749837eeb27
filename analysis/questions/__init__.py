"""`ask`: a game's design questions, each answered in words, checked, and mended where it fails."""

from collections.abc import Sequence

from ludometry.analysis.base.limits import DEFAULT_SEED
from ludometry.analysis.base.progress import progress
from ludometry.analysis.display.wording import who_played
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.commands import for_advice
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.loading import GameLike, load
from ludometry.analysis.model.players import Players
from ludometry.analysis.model.rules.values import find
from ludometry.analysis.questions import general
from ludometry.analysis.questions.answering import answer
from ludometry.analysis.questions.answers import Answers
from ludometry.analysis.questions.criteria import Question, questions_of
from ludometry.analysis.questions.declared import declared_questions
from ludometry.analysis.questions.judging import Verdict, verdict_if_any
from ludometry.analysis.questions.scenarios import Budget, Scenario

GENERAL = tuple(general.QUESTIONS.asked)


def ask(
    game: GameLike,
    question: str | Sequence[str] | None = None,
    *,
    players: Players | None = None,
    seed: int = DEFAULT_SEED,
    games: int | None = None,
    effort: str = "standard",
    threads: int | None = None,
    cluster: str | None = None,
    store: bool = True,
) -> Answers:
    """Answer one of a game's questions, some of them, or all. Learned players play by default."""
    game = load(game)
    study = Study(game, for_advice(game, players), seed, effort, games, threads, cluster, store)
    return answer_all(study, [question] if isinstance(question, str) else question or ())


def all_questions(game: Game) -> dict[str, Question]:
    """The designer's questions, the built-in game's, then those that any game has."""
    ours = questions_of(game).asked | general.QUESTIONS.asked
    return declared_questions(game, ours) | ours


def question_ids(game: Game) -> list[str]:
    """Their names."""
    return list(all_questions(game))


def headline_ids(game: Game) -> list[str]:
    """The designer's questions, and those that the game's authors most wanted answered."""
    return [name for name, it in all_questions(game).items() if it.headline and name not in GENERAL]


def budget_of(study: Study) -> Budget:
    """The games behind a main figure."""
    return questions_of(study.game).budget or general.budget_for(study)


def verdicts(study: Study) -> dict[str, Verdict]:
    """Each question's figure and whether it is healthy, on as few games as will tell."""
    known, scenario, found = all_questions(study.game), Scenario.of(study, budget_of(study)), {}
    scenario.ready()
    with progress(f"Judging {study.game.title}", len(known)) as advance:
        for count, (name, question) in enumerate(known.items(), 1):
            if verdict := verdict_if_any(scenario, question):
                found[name] = verdict
            advance(count)
    return found


def answer_all(study: Study, ids: Sequence[str] = (), fixes: bool = True) -> Answers:
    """The answers to these questions, or to all. A study plays and answers nothing twice.

    Without `fixes`, no answer looks for a change of its own, as suits a report that has a patch.
    """
    game, known = study.game, all_questions(study.game)
    wanted = list(dict.fromkeys(find("question", name, known) for name in ids)) or list(known)
    budget = budget_of(study)
    scenario = Scenario.of(study, budget)
    scenario.ready()
    done = study.shared.setdefault(f"answers, fixes={fixes}", {})
    with progress(f"Asking about {game.title}", len(wanted)) as advance:
        for count, name in enumerate(wanted, 1):
            if name not in done:
                done[name] = answer(study, budget, known[name], fixes)
            advance(count)
    about = "about" if scenario.learns and not study.games else "up to"
    setting = (
        f"{game.title}: {about} {scenario.usual_games(searches=False):,} simulated games behind "
        f"each {'main ' * scenario.learns}figure, with {who_played(study.lineup)} unless others "
        f"are named, seed {study.seed}. "
        + "Practised players are two learners, trained apart; casual ones follow a script. "
        * scenario.learns
        + "Brackets hold 95% intervals."
    )
    players = [str(player) for player in study.lineup]
    answers = [done[name] for name in wanted]
    return study.with_caveats(Answers(game.name, setting, study.seed, players, answers))
