"""The one set of changes that a report recommends: in short, and in full."""

from collections.abc import Iterator

from ludometry.analysis.display.pages.document import Prose, Section
from ludometry.analysis.display.plots.images import Chart
from ludometry.analysis.display.results import Command, markdown_text
from ludometry.analysis.display.wording import listed, uncapitalised
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.commands import command
from ludometry.analysis.questions.balancing import balance_of
from ludometry.analysis.questions.balancing.result import Balance
from ludometry.analysis.questions.origins import INVENTED
from ludometry.analysis.reports import cards
from ludometry.analysis.reports.budgets import once
from ludometry.analysis.reports.headlines import answers_in, headlines
from ludometry.analysis.reports.influence import BOOKKEEPING
from ludometry.analysis.reports.lists import bullets, links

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
    left = [(it.text, it.id) for it in found.questions if it.id in found.still_wrong]
    faults = (it for it in found.questions if it.was_a_fault and not it.mended)
    unsure = [(it.text, it.id) for it in faults if it.id not in found.still_wrong]
    opened = any(it.opened for it in found.loopholes or ())
    words = ("--out", "patched", *study.budget_words())
    parts = [
        f"{found.claim}{' Make them together:' * bool(found.changes[1:])}",
        bullets([it.text for it in found.changes], numbered=True),
        "With the patch:",
        bullets([*_mended(study, found)][:4]),
        " ".join([*_side_effects(found), *found.exploits_text[:opened]]),
        links("Still wrong", left),
        links("Not shown to be mended", unsure),
        Prose("[The patch in full](#the-patch-in-full). For a page to take to the next playtest:"),
        Command(command("balance", study.game, *words, players=study.lineup, seed=study.seed)),
    ]
    return Section("", parts)


def _mended(study: Study, found: Balance) -> Iterator[str]:
    invented = {it.id for it in answers_in(study) if it.rests_on == INVENTED}
    first, seen = {it.id for it in headlines(study)}, []
    for it in sorted(found.questions, key=lambda it: (it.id not in first, it.id in invented)):
        if it.mended and it.before and it.after and (it.before.figure, it.after.figure) not in seen:
            seen.append((it.before.figure, it.after.figure))
            doubt = " That rests on a stand-in." * (it.id in invented)
            yield f"{it.after.one_figure[:-1]} ({it.before.beside(it.after)}).{doubt}"


def _side_effects(found: Balance) -> list[str]:
    kinds = {it.metric.name.rstrip("0123456789"): it for it in reversed(found.side_effects)}
    moved = [it for it in found.side_effects if it in kinds.values()]
    moved = [it for it in moved if it.metric.name not in BOOKKEEPING][:3]
    ways = {
        way: listed(uncapitalised(it.metric.label) for it in moved if it.verdict == verdict)
        for way, verdict in (("rise", "higher"), ("fall", "lower"))
    }
    said = ", and ".join(f"a {way} in {labels}" for way, labels in ways.items() if labels)
    return [f"Also expect {said}."] * bool(said)


def in_full(study: Study) -> Section:
    """Every question before and after, what each change adds, and why a fault stays."""
    found = _balance(study)
    if not (found.changes or found.still_wrong):
        return Section()
    _, *blocks = found.blocks()
    claim = Prose(f"> **{markdown_text(found.claim)}**")
    return Section("", [claim, bool(found.changes) and Chart.of(found.plot), *blocks])
