"""An answer, and all of a game's answers, as results."""

import html
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ludometry.analysis.display import plots
from ludometry.analysis.display.results import (
    Axes,
    Block,
    Command,
    DataFrame,
    Result,
    frame_of,
    html_of,
    markdown_of,
    markdown_text,
)
from ludometry.analysis.measure.study import FailedGames
from ludometry.analysis.model.rules.values import find
from ludometry.analysis.questions.fixes import Fix
from ludometry.analysis.questions.judging import TOO_CLOSE
from ludometry.analysis.questions.origins import Footing
from ludometry.analysis.questions.support import Support
from ludometry.analysis.stats.estimates import Estimate
from ludometry.analysis.studies.charts import shortened

_COLUMNS = ["id", "name", "mean", "low", "high", "se", "n"]


@dataclass(frozen=True, repr=False, eq=False)
class Answer(Result):
    """A `claim` in plain words, the figures in `detail`, how far it holds, and what to change.

    `healthy` is None where the games cannot tell, or where no answer would be a fault.
    `importance` is how far the figure lies outside its band, in margins.
    """

    id: str
    question: str
    claim: str
    detail: str
    command: str
    checks: Support
    remedy: Fix = field(default_factory=Fix)
    healthy: bool | None = None
    importance: float = 0.0
    evidence: dict[str, Estimate] = field(default_factory=dict)
    draw: Callable[[Axes], None] | None = None
    height: float = 1.2
    gist: str = ""
    """The first sentence of `detail`."""
    failures: Sequence[FailedGames] = ()
    """Side checks in which the game's own code failed."""
    one_figure: str = ""
    """The figure that settles it, rounded, in a sentence with no interval."""
    contrast: str = ""
    """The sentence of `detail` on casual players, where their answer is another."""
    played_by: str = ""
    """`practised` or `casual`, where learned players were asked for and games were played."""
    footing: Footing | None = None
    unlearned: bool = False
    """Whether learners may only have missed the use of what it calls useless."""

    @property
    def rests_on(self) -> str | None:
        """`rules`, `reading` or `invented`. A question that does not apply rests on nothing."""
        return self.footing.tag if self.footing else None

    @property
    def support(self) -> str:
        """`holds`, `depends`, `cannot-tell` or `not-checked`."""
        return self.checks.verdict

    @property
    def depends_on(self) -> list[str]:
        """The readings that change the answer, and `players` if other players do."""
        return self.checks.depends_on

    @property
    def support_text(self) -> str:
        """What it holds under or depends on, and what was not checked."""
        return self.checks.text

    @property
    def fix(self) -> str:
        """The change that is recommended and what it did, or that none is needed, or nothing."""
        return self.remedy.text

    def to_dict(self) -> dict[str, Any]:
        """The answer in the JSON output."""
        failures = [{"text": it.text, "command": it.command} for it in self.failures]
        return {
            "id": self.id,
            "question": self.question,
            "verdict": f"{self.claim} {self.detail}".strip(),
            "healthy": self.healthy,
            "importance": self.importance,
            "support": self.support,
            "depends_on": self.depends_on,
            "rests_on": self.rests_on,
            "played_by": self.played_by or None,
            "stand_ins": self.checks.stand_ins,
            "checked": self.checks.checked,
            "not_checked": self.checks.not_checked,
            "games_needed": self.checks.games_needed,
            "fix": {"text": self.fix, "rules": self.remedy.rules} if self.fix else None,
            "evidence": self.evidence,
            "command": self.command,
            **({"failures": failures} if failures else {}),
            **({"caveats": self.caveats} if self.caveats else {}),
        }

    def content(self) -> Mapping[str, Any]:
        """What goes into the JSON."""
        return {"answers": [self]}

    def blocks(self) -> Sequence[Block]:
        """What a person is shown."""
        head = [f"{self.question} [{self.id}]", f"{self.claim} {self.detail}".strip()]
        return [*head, *self._notes()]

    @property
    def frame(self) -> DataFrame:
        """A row for each estimate in the evidence."""
        return _frame([self])

    def plot(self, ax: Axes | None = None) -> Axes:
        """The evidence, under the claim."""
        open_still = self.claim.startswith(TOO_CLOSE)
        title = f"{self.question} {self.claim}" if open_still else self.claim
        return plots.under_claim(ax, title, self.height, self.draw)

    def _notes(self) -> list[Block]:
        rests_on = f" {self.footing.text}" if self.footing else ""
        notes: list[Block] = [f"Support: {self.support}. {self.support_text}{rests_on}"]
        notes += [*filter(None, [self.fix]), Command(self.command)]
        return notes + [block for it in self.failures for block in (it.text, Command(it.command))]

    def _repr_markdown_(self) -> str:
        head = f"> **{markdown_text(self.claim)}** {markdown_text(self.detail)}"
        return f"{head}\n\n{markdown_of([*self._notes(), *self.caveats])}"

    def _repr_html_(self) -> str:
        claim, detail = html.escape(self.claim), html.escape(self.detail)
        head = f"<blockquote><p><strong>{claim}</strong> {detail}</p></blockquote>"
        return f"{head}\n{html_of([*self._notes(), *self.caveats])}"


@dataclass(frozen=True, repr=False, eq=False)
class Answers(Result):
    """Some of a game's `answers`. `answers["seat"]` is one of them."""

    game: str
    setting: str
    seed: int
    players: Sequence[str]
    answers: list[Answer]

    def __getitem__(self, key: str | int) -> Answer:
        by_id = {answer.id: answer for answer in self.answers}
        return self.answers[key] if isinstance(key, int) else by_id[find("question", key, by_id)]

    def content(self) -> Mapping[str, Any]:
        """What goes into the JSON."""
        return {name: getattr(self, name) for name in ("game", "seed", "players", "answers")}

    def blocks(self) -> Sequence[Block]:
        """What a person is shown."""
        return [self.setting, *(block for it in self.answers for block in ("", *it.blocks()))]

    @property
    def frame(self) -> DataFrame:
        """A row for each estimate in each answer's evidence."""
        return _frame(self.answers)

    def plot(self, ax: Axes | None = None) -> Axes:
        """One answer's chart or, for several, how far each lies outside its healthy band."""
        if len(self.answers) == 1:
            return self.answers[0].plot(ax)
        ranked = sorted(self.answers, key=lambda it: (it.healthy is not False, -it.importance))
        faults = [it.importance * (it.healthy is False) for it in ranked]
        title = ranked[0].claim.rstrip(".") if any(faults) else "No answer is shown to be unhealthy"
        with plots.chart(ax, title, 1.4 + 0.42 * len(ranked)) as ax:
            bars = ax.barh(range(len(ranked)), faults, color=plots.colour_code("alert"))
            notes = {True: "healthy", None: "no verdict"}
            ax.bar_label(
                bars, [notes.get(it.healthy, f"{it.importance:.1f}") for it in ranked], padding=4
            )
            ax.set_yticks(range(len(ranked)), [shortened(it.question) for it in ranked], fontsize=9)
            ax.set(
                xlabel="How far from healthy, in changes that a player would just notice",
                xlim=(0, 1.15 * max(*faults, 1)),
            )
            ax.invert_yaxis()
        return ax

    def _repr_markdown_(self) -> str:
        parts = (
            f"### {markdown_text(it.question)}\n\n{it._repr_markdown_()}" for it in self.answers
        )
        return "\n\n".join([markdown_text(self.setting), *parts])

    def _repr_html_(self) -> str:
        parts = (f"<h3>{html.escape(it.question)}</h3>{it._repr_html_()}" for it in self.answers)
        return "\n".join([f"<p>{html.escape(self.setting)}</p>", *parts])


def _frame(answers: Sequence[Answer]) -> DataFrame:
    rows = [
        {"id": answer.id, "name": name, **found.to_dict()}
        for answer in answers
        for name, found in answer.evidence.items()
    ]
    return frame_of(rows, columns=_COLUMNS)
