"""The words and tables that the studies' results share."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ludometry.analysis.display.results import TextTable
from ludometry.analysis.display.wording import count_words, figures, listed, phrase, who_played
from ludometry.analysis.measure.effects import Effect
from ludometry.analysis.measure.games import Summary
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.rules.values import spell
from ludometry.analysis.studies.axes import declaration

SIDE_EFFECTS = "Side effects: other metrics that move by more than their margin"


def titled(game: Game, text: str) -> str:
    """Some text after the game's title, which may end in a mark of its own."""
    return f"{game.title}{'' if game.title.endswith(('.', '?', '!')) else '.'} {text}"


def value_words(value: Any) -> str:
    """A value as it is typed, with a word for an empty one."""
    return spell(value) or "none"


def value_today(game: Game, key: str) -> str:
    """The value of a parameter or list entry. A component's is left blank."""
    _, declared, value = declaration(game, key)
    return "" if declared is None else value_words(value)


def flat(rules: Mapping[str, Any]) -> dict[str, Any]:
    """Rules for the cells of a frame, where a list could not be grouped by."""
    return {key: spell(it) if isinstance(it, list) else it for key, it in rules.items()}


def rules_words(rules: Mapping[str, Any]) -> str:
    """For example `piles=5,3,3,1 and buffer=2`."""
    pairs = [f"{name}={value_words(value)}" for name, value in rules.items()]
    return listed(pairs) or "today's rules"


def games_words(measured: Summary, of: str) -> str:
    """What the figures come from."""
    match = measured.match
    return (
        f"{measured.games:,} simulated games of {of} on the same luck, "
        f"{who_played(match.players)}, seed {match.seed}. Brackets hold 95% intervals."
    )


def effects_table(
    title: str, effects: Iterable[Effect], before: Summary, after: Summary, verdicts: bool = True
) -> TextTable:
    """Metrics before and after a change, with the paired difference."""
    rows = []
    for effect in effects:
        metric = effect.metric
        sides = [figures(side.metrics[metric.name], metric.share)[0] for side in (before, after)]
        change = phrase(effect.difference, metric.share, signed=True)
        last = [effect.verdict] if verdicts else []
        rows.append([metric.name, metric.label, *sides, change, *last])
    header = ["Metric", "Meaning", "Before", "After", "Difference", *["Verdict"] * verdicts]
    return TextTable(title, header, rows, ["Before", "After", "Difference"])


def no_side_effects(effects: Iterable[Effect]) -> str:
    """What may be said when none is seen, which is less if the games are few."""
    unsure = any(effect.verdict == "cannot-tell" for effect in effects)
    doubt = ", but these games are too few to rule that out" * unsure
    return f"No other metric is seen to move from today's by more than its margin{doubt}."


def skipped_words(skipped: Sequence[tuple[Mapping[str, Any], str]]) -> list[str]:
    """A paragraph on the settings that the game refused, if there were any."""
    if not skipped:
        return []
    rules, why = skipped[0]
    which = "" if len(skipped) == 1 else "such as "
    return [
        f"Skipped {count_words(len(skipped), 'setting')} that the game refuses, "
        f"{which}{rules_words(rules)}: {why.removeprefix('these rules cannot be played: ')}"
    ]


def capped_words(measured: Iterable[Summary]) -> list[str]:
    """A warning if games never ended, since those distort every other figure."""
    worst = max(each.metrics["capped"].mean for each in measured)
    if not worst:
        return []
    return [
        f"Warning: under some of these rules, up to {100 * worst:.3g}% of games did not end within "
        "`max_decisions`. They were cut short, and count as draws (losses, in a cooperative game)."
    ]
