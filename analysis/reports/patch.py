"""The one set of changes that a report recommends: in short, and in full."""

from ludometry.analysis.display.pages.document import Prose, Section
from ludometry.analysis.display.plots.images import Chart
from ludometry.analysis.display.results import Command, markdown_text
from ludometry.analysis.display.wording import uncapitalised
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.commands import command
from ludometry.analysis.questions.balancing import balance_of
from ludometry.analysis.questions.balancing.result import DOUBTFUL, Balance, Outcome
from ludometry.analysis.reports import cards
from ludometry.analysis.reports.budgets import once
from ludometry.analysis.reports.headlines import headlines
from ludometry.analysis.reports.lists import bullets, links

_LONGEST = 400
_balance = once(balance_of)


def in_short(study: Study) -> Section:
    """The changes, what they mend, and what they leave."""
    found = _balance(study)
    if not (found.changes or found.still_wrong) and cards.finding(study):
        price = command("cards", study.game, "--price", "COLUMN", seed=study.seed)
        said = "No question calls for a change. To price the cards, name their cost column:"
        return Section("", [said, Command(price)])
    if not found.changes:
        why = Prose("[What was tried](#the-patch-in-full).")
        return Section("", [found.claim, bool(found.still_wrong) and why])
    outcomes = {it.id: it for it in found.questions if it.was_a_fault}
    told = [outcomes[it.id] for it in headlines(study) if it.id in outcomes]
    if not any(it.mended for it in told):
        told = [*[it for it in outcomes.values() if it.mended][:1], *told]
    rest = [it for it in found.questions if it not in told]
    worse = [f"Worse: {it.figures}" for it in rest if it.worse]
    lists = {
        "Also mended": [it for it in rest if it.mended],
        "Still wrong": [it for it in rest if it.id in found.still_wrong],
        "Probably mended": [
            it for it in rest if it.was_a_fault and not (it.mended or it.id in found.still_wrong)
        ],
    }
    words = ("--out", "patched", *study.budget_words())
    parts = [
        f"{found.claim}{' Make them together:' * bool(found.changes[1:])}",
        bullets([it.text for it in found.changes], numbered=True),
        "With the patch:",
        bullets([*(_outcome(found, it) for it in told), *worse], letters=_LONGEST),
        found.chief_effects,
        *(links(lead, [(it.text, it.id) for it in some]) for lead, some in lists.items()),
        Prose("[The patch in full](#the-patch-in-full). For a page to take to the next playtest:"),
        Command(command("balance", study.game, *words, players=study.lineup, seed=study.seed)),
    ]
    return Section("", parts)


def _outcome(found: Balance, it: Outcome) -> str:
    """What becomes of one finding."""
    if it.id in found.still_wrong:
        return f"Not mended: {uncapitalised(found.still_wrong[it.id])}"
    if it.after is None:
        return f"“{it.text}” no longer applies."
    lead = "Mended" if it.mended else "Probably mended"
    doubt = f" {DOUBTFUL}" * all(change.doubtful for change in found.changes)
    return f"{lead}: {it.figures}{doubt}"


def in_full(study: Study) -> Section:
    """Every question before and after, what each change adds, and why a fault stays."""
    found = _balance(study)
    if not (found.changes or found.still_wrong):
        return Section()
    _, *blocks = found.blocks()
    claim = Prose(f"> **{markdown_text(found.claim)}**")
    return Section("", [claim, bool(found.changes) and Chart.of(found.plot), *blocks])
