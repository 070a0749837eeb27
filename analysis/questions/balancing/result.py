"""A patch, with every question before and after it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ludometry.analysis.base.files import STAMP
from ludometry.analysis.display import plots
from ludometry.analysis.display.results import (
    Axes,
    Block,
    Command,
    DataFrame,
    Result,
    TextTable,
    frame_of,
    markdown_text,
)
from ludometry.analysis.display.wording import counted, sentence, uncapitalised
from ludometry.analysis.measure.effects import Effect
from ludometry.analysis.measure.learners import scripts_of
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.commands import command
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.rules.values import spell
from ludometry.analysis.questions.balancing.loopholes import Loophole, told
from ludometry.analysis.questions.judging import Verdict
from ludometry.analysis.questions.views import dots
from ludometry.analysis.stats.estimates import Estimate
from ludometry.analysis.studies import charts, telling

DOUBTFUL = "No firmer fault could be mended: this one may come from our stand-ins or players."
_MOST_PANELS = 4
_COLUMNS = ["id", "when", "healthy", "mean", "low", "high", "se", "n"]


@dataclass(frozen=True)
class Change:
    """One rule of a patch: its `text` in a rulebook's words, `why`, and what to `watch` for."""

    name: str
    value: Any
    text: str
    why: str
    adds: str
    watch: str
    without: Mapping[str, Estimate]
    """The figure of each question that needs it, with the rest of the patch alone."""
    doubtful: bool = False
    """Whether its fault may be ours, and not the game's."""

    def to_dict(self) -> dict[str, Any]:
        """The change in the JSON output."""
        return {"rule": self.name, "why": self.why, "watch": self.watch, "without": self.without}


@dataclass(frozen=True)
class Outcome:
    """One question, before and after. A side is None where the question does not apply."""

    id: str
    text: str
    before: Verdict | None
    after: Verdict | None

    @property
    def was_a_fault(self) -> bool:
        """Whether it is surely unhealthy under today's rules."""
        return self.before is not None and self.before.healthy is False

    @property
    def mended(self) -> bool:
        """Whether it was a fault, and is surely healthy with the patch."""
        return self.was_a_fault and self.after is not None and bool(self.after.healthy)

    @property
    def stays_wrong(self) -> bool:
        """Whether it is a fault with the patch, or was one and still lies outside its band."""
        after = self.after
        return bool(after and (after.healthy is False or (self.was_a_fault and after.side)))

    @property
    def worse(self) -> bool:
        """Whether it was a fault, and has clearly grown with the patch."""
        before, after = self.before, self.after
        if not (before and after and self.was_a_fault and after.side == before.side):
            return False
        grown = after.band.distance(after.figure.mean) - before.band.distance(before.figure.mean)
        return grown > before.least_move(after)

    @property
    def figures(self) -> str:
        """The figure with the patch beside today's, as the end of a sentence."""
        assert self.before is not None
        assert self.after is not None
        return f"{uncapitalised(self.after.one_figure)[:-1]} ({self.before.beside(self.after)})."

    def to_dict(self) -> dict[str, Any]:
        """The question in the JSON output."""
        sides = {"before": self.before, "after": self.after}
        none = {"healthy": None, "figure": None}
        return {"id": self.id, "question": self.text} | {at: it or none for at, it in sides.items()}


@dataclass(frozen=True, repr=False, eq=False)
class Balance(Result):
    """The `changes` to make, the `patched` game, and its `questions` before and after."""

    study: Study
    patched: Game
    changes: Sequence[Change]
    questions: Sequence[Outcome]
    still_wrong: Mapping[str, str]
    """For each fault that stays, its claim and why it stays."""
    setting: str
    side_effects: Sequence[Effect] = ()
    effects_text: str = ""
    chief_effects: str = ""
    """The few that a table would feel, in a sentence."""
    loopholes: Sequence[Loophole] | None = None

    @property
    def exploits_text(self) -> list[str]:
        """What the search for exploits found."""
        return told(self.loopholes, bool(scripts_of(self.study.game)))

    @property
    def rules(self) -> dict[str, Any]:
        """The patch, as `with_rules` takes it."""
        return {it.name: it.value for it in self.changes}

    @property
    def claim(self) -> str:
        """The result in a sentence."""
        faults = sum(it.was_a_fault for it in self.questions)
        if not faults:
            unsure = sum(_status(it.before) == "too close to call" for it in self.questions)
            doubt = f", though {counted(unsure, 'question is', 'questions are')} too close to call"
            return f"No fault was found{doubt * bool(unsure)}: leave the rules alone."
        all_of = "the one fault" if faults == 1 else f"the {counted(faults, 'fault')}"
        if not self.changes:
            which = all_of if faults == 1 else f"any of {all_of}"
            return f"No small change was found that mends {which} without doing harm."
        mended = sum(it.mended for it in self.questions)
        some = "" if mended == faults else f"{counted(mended, '', ' ').strip()} of "
        changes = counted(len(self.changes), "change mends", "changes mend")
        return sentence(f"{changes} {some}{all_of}, and no healthy answer turns unhealthy")

    @property
    def command(self) -> str:
        """The command that answers every question for the patched game."""
        study = self.study
        budget = study.budget_words() if study.games or study.effort != "standard" else []
        return command("ask", self.patched, *budget, players=study.lineup, seed=study.seed)

    def content(self) -> Mapping[str, Any]:
        """What goes into the JSON."""
        typed = {
            name: spell(it) if isinstance(it, list | bool) else it
            for name, it in self.rules.items()
        }
        return {
            "game": self.study.game.name,
            "seed": self.study.seed,
            "players": [str(it) for it in self.study.lineup],
            "verdict": self.claim,
            "patch": {"rules": typed, "changes": [it.text for it in self.changes]},
            "each_change": self.changes,
            "questions": self.questions,
            "still_wrong": [{"id": name, "text": it} for name, it in self.still_wrong.items()],
            "side_effects": [
                {"metric": it.metric.name, "difference": it.difference} for it in self.side_effects
            ],
            "exploits": self.loopholes,
        }

    def blocks(self) -> Sequence[Block]:
        """What a person is shown."""
        blocks: list[Block] = [telling.titled(self.study.game, self.claim)]
        for number, it in enumerate(self.changes, 1):
            setting = telling.rules_words({it.name: it.value})
            blocks.append(f"\n{number}. {it.text} [{setting}] {it.why} {it.adds}")
        sides = ["Today", "Patched"] if self.changes else ["Today"]
        rows = [
            [it.text, *(_cell(side) for side in (it.before, it.after)[: len(sides)])]
            for it in self.questions
        ]
        blocks.append(TextTable("", ["Question", *sides], rows))
        if self.still_wrong:
            blocks += ["Still wrong:", *(f"- {it}" for it in self.still_wrong.values()), ""]
        if not self.changes:
            return [*blocks, self.setting]
        checks = [self.effects_text, " ".join(self.exploits_text), self.setting]
        return [*blocks, *checks, "To ask about the patched game:", Command(self.command)]

    def playtest_page(self) -> str:
        """A page of Markdown to take to the table."""
        lines = [
            f"<!-- {STAMP} -->",
            f"# {markdown_text(self.study.game.title)}: the next playtest",
        ]
        lines.append(
            markdown_text(self.claim) + " Play all the changes together." * bool(self.changes[1:])
        )
        for number, it in enumerate(self.changes, 1):
            lines.append(f"## {number}. {markdown_text(it.text)}")
            lines.append(f"**Why.** {markdown_text(f'{it.why} {it.adds}')}")
            lines.append(f"**Watch for.** {markdown_text(it.watch)}")
        lists = {
            "Also watch for": [self.effects_text, *self.exploits_text] * bool(self.changes),
            "Still wrong": list(self.still_wrong.values()),
        }
        for title, items in lists.items():
            if items:
                lines += [f"## {title}", "\n".join(f"- {markdown_text(it)}" for it in items)]
        simulated = "These figures are from simulated games. Your table has the last word."
        return "\n\n".join([*lines, *map(markdown_text, (simulated, *self.caveats))]) + "\n"

    @property
    def frame(self) -> DataFrame:
        """A row for each question, `before` and `after`."""
        rows = [
            {"id": it.id, "when": when, "healthy": side.healthy, **side.figure.to_dict()}
            for it in self.questions
            for when, side in (("before", it.before), ("after", it.after))
            if side
        ]
        return frame_of(rows, columns=_COLUMNS)

    def plot(self, ax: Axes | None = None) -> Axes:
        """The mended faults before and after, or else today's. On `ax`, the first alone."""
        shown = [it for it in self.questions if it.mended]
        shown = shown or [it for it in self.questions if it.was_a_fault]
        if not (shown := shown[: _MOST_PANELS if ax is None else 1]):
            return plots.under_claim(ax, self.claim, 1.2, None)
        with plots.chart(ax, self.claim.rstrip("."), 0.9 + 1.9 * len(shown)) as ax:
            panels = charts.panels(ax, len(shown)) if shown[1:] else [ax]
            for panel, it in zip(panels, shown, strict=True):
                assert it.before is not None
                sides = {"Today": it.before, "Patched": it.after if self.changes else None}
                figures = {name: side.figure for name, side in sides.items() if side}
                label = f"{it.text} Today {uncapitalised(it.before.one_figure)}"
                statistic, game = it.before.criterion.statistic, self.study.game
                dots(panel, game, statistic, figures, label.rstrip("."), it.before.band)
        return panels[0]


def _status(verdict: Verdict | None) -> str:
    if verdict is None or verdict.criterion.neutral:
        return ""
    return {True: "healthy", False: "a fault", None: "too close to call"}[verdict.healthy]


def _cell(verdict: Verdict | None) -> str:
    if verdict is None:
        return "does not apply"
    figure = verdict.criterion.statistic.words(verdict.scenario.game, verdict.figure)
    return ", ".join(filter(None, [figure, _status(verdict)]))
