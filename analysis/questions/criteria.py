"""How a question is declared: the figure that settles it, what to say, and what might mend it."""

import importlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ludometry.analysis.display.wording import spaced
from ludometry.analysis.measure.seating import Changes
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.rules.values import spell
from ludometry.analysis.questions.scenarios import Budget, Scenario
from ludometry.analysis.questions.statistics import Statistic
from ludometry.analysis.questions.views import View
from ludometry.analysis.stats.bands import HIGH, LOW, WITHIN, Band
from ludometry.analysis.studies.telling import rules_words


@dataclass(frozen=True)
class Fact:
    """More that a claim says, on some `sides` of its band: that `statistic` lies in `band`."""

    statistic: Statistic
    band: Band
    sides: Sequence[int] = (LOW, WITHIN, HIGH)


def shown(scenario: Scenario, statistic: Statistic, band: Band, *sides: int) -> list[Fact]:
    """A list of the one fact if the games show it, and otherwise of none."""
    found = statistic.find(scenario)
    return [Fact(statistic, band, sides or Fact.sides)] if found and band.holds(found) else []


@dataclass(frozen=True, kw_only=True)
class Criterion:
    """A question, fitted to one rule set. Its claim is `low`, `within` or `high`.

    That goes by where `statistic` falls against the band in `rules.toml`. The same figure is then
    tried under other players, readings and stand-ins, and under `fixes`.
    """

    statistic: Statistic
    reads: str
    """The statistic in a sentence, with `{}` for its value and no full stop."""
    in_100: str = ""
    """The same for a gap between two chances, with `{}` for such as `7 fewer games in 100`."""
    within: str
    low: str = ""
    high: str = ""
    facts: Sequence[Fact] = ()
    """Whatever else those claims say, which every check then tests too."""
    invented: Sequence[str] = ()
    """The stand-ins that the question is about, or that its figure is made of."""
    views: Sequence[View] = ()
    """More figures. The first that can be drawn is the chart."""
    fixes: Sequence[Changes] = ()
    """Changes to try, the smallest first."""
    proof: Statistic | None = None
    """For where a fix could mend the statistic, and only move the fault."""
    house_rule: tuple[str, Statistic] | None = None
    """A change that no parameter makes, as `never to ...`, and what the statistic would be."""
    leave: str = "Leave it alone."
    """What to do when the answer is healthy."""
    keep: Sequence[str | Statistic] = ("decisions",)
    """Metrics that a fix must keep up, so that it does not win by emptying the game."""
    keep_down: Sequence[str] = ()
    """Metrics that it must not raise by a margin, for casual players either: that only moves it."""
    disuse: bool = False
    """Whether the fault is that something is not worth doing, which a learner may have missed."""
    from_even: bool = False
    """Whether the band is counted from an even share of the wins."""
    neutral: bool = False
    """Whether the band only sorts the answers, so that none of them is a fault."""
    band: Band = field(default_factory=Band)
    """The band, where `rules.toml` gives none."""
    own_band: bool = False
    """Whether the statistic is not the one that `rules.toml` gives a band for."""
    unchecked: Sequence[str] = ()
    checks: Sequence[str] = ("style", "search", "reading", "stand-in")
    """The kinds of check that are worth their cost. At thorough effort, all are made."""

    @property
    def confirming(self) -> Statistic:
        """What a fix is confirmed on."""
        return self.proof or self.statistic


@dataclass(frozen=True)
class Question:
    """A `headline` question is one that the game's makers most wanted answered.

    A `casual` one compares scripted habits, so scripts answer it in place of learned players.
    One that `proposes` tries what is not in the game, so it has no part in judging a patch.
    """

    id: str
    text: str
    fit: Callable[[Scenario], Criterion]
    headline: bool = False
    casual: bool = False
    proposes: bool = False


@dataclass
class Questions:
    """A game's questions. `words` has a clause for each option of the rules that they name."""

    budget: Budget | None = None
    words: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    favoured: Sequence[Changes] = ()
    """Fixes to try first, so that answers which have a choice agree with each other."""
    off: Mapping[tuple[str, int | str], str] = field(default_factory=dict)
    """A clause for each parameter and value that switches a rule off. Such fixes are tried last."""
    numbers: Mapping[str, str] = field(default_factory=dict)
    """A rule as a rulebook would have it, with `{}` for its value and `{s}` for a plural.

    Square brackets hold the words that change with it. `weapons.*.range` is for any `{row}`.
    """
    names: Mapping[str, str] = field(default_factory=dict)
    """What a sentence calls each reading and stand-in, such as `the number of turns`."""
    apparatus: Sequence[str] = ()
    """Tables that only experiments use, so that no game under today's rules rests on them."""
    asked: dict[str, Question] = field(default_factory=dict)

    def add(
        self,
        name: str,
        text: str,
        headline: bool = False,
        casual: bool = False,
        proposes: bool = False,
    ) -> Callable[[Callable[[Scenario], Criterion]], Callable[[Scenario], Criterion]]:
        """Declare the decorated function as a question."""

        def declare(fit: Callable[[Scenario], Criterion]) -> Callable[[Scenario], Criterion]:
            self.asked[name] = Question(name, text, fit, headline, casual, proposes)
            return fit

        return declare

    def each_option(self, statistic: Statistic, name: str) -> dict[str, Statistic]:
        """A figure under each option of a rule, by the clause that says it."""
        options = self.words[name].items()
        return {f"when {words}": statistic.under({name: it}) for it, words in options}

    def clause(self, name: str, option: str) -> str:
        """For example `when shells are rolled again`."""
        return f"when {self.words[name][option]}"

    def says(self, name: str, value: Any) -> str:
        """The clause for one setting, or nothing if it has none."""
        clause = self.words.get(name, {}).get(spell(value), "")
        return clause or (self.off[name, value] if self.switches_off({name: value}) else "")

    def called(self, name: str) -> str:
        """A rule or a table, as a noun."""
        return self.names.get(name) or spaced(name)

    def switches_off(self, changes: Changes) -> bool:
        """Whether some changes leave a rule with no effect."""
        return any(changes.get(name) == value for name, value in self.off)

    def when(self, changes: Changes) -> str:
        """For example `when shells are rolled again (shell_wrap=reroll)`."""
        (name, value), *others = changes.items()
        if others or not (clause := self.says(name, value)):
            return f"with {rules_words(changes)}"
        return f"when {clause} ({name}={spell(value)})"


def questions_of(game: Game) -> Questions:
    """The game's own questions, with its words for its rules."""
    if game.base is None:
        return Questions()
    module = f"ludometry.analysis.games.{game.base.replace('-', '_')}.questions"
    own: Questions = importlib.import_module(module).QUESTIONS
    return own
