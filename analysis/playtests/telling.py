"""A log's findings as sentences and tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ludometry.analysis.display.results import Block, Command, TextTable
from ludometry.analysis.display.wording import count_words, decimals, figures, listed
from ludometry.analysis.display.wording import phrase as short_phrase
from ludometry.analysis.playtests.inference.log import Log
from ludometry.analysis.playtests.inference.model import Agreement, ModelCheck
from ludometry.analysis.playtests.inference.pace import FittedPace
from ludometry.analysis.playtests.inference.statistics import Pattern, Versions, scores_by_player
from ludometry.analysis.playtests.reading.plays import Reading, told
from ludometry.analysis.questions.table_time import span_words
from ludometry.analysis.stats.estimates import Estimate
from ludometry.analysis.stats.verdicts import FALSE_ALARMS
from ludometry.analysis.tables.table import quoted

MOST_ROWS = 100
_VERSIONS_A_TABLE = 4
_AGAINST_FAIR = {"higher": "wins more", "lower": "wins less", "same": "fair", "cannot-tell": "open"}
_CHANGE = {"higher": "higher", "lower": "lower", "same": "the same", "cannot-tell": "open"}
_AGAINST_MODEL = _CHANGE | {"same": "agrees", "cannot-tell": "within chance"}


def phrase(found: Estimate, share: bool = False, signed: bool = False) -> str:
    """A mean with a digit more than its interval merits, since a designer will check it by hand."""
    if share or not 1e-9 < found.halfwidth < 20 or found.n > 1000:
        return short_phrase(found, share, signed)
    spec = f"{'+' * signed}z,.{decimals(found.halfwidth / 2) or 1}f"
    return f"{found.mean:{spec}} ({found.low:{spec}} to {found.high:{spec}})"


def opening(reading: Reading) -> Iterator[str]:
    """The reading, put so that whoever kept the log sees at once if it is wrong."""
    if not (plays := reading.plays):
        yield "No play can be counted: each has no players or is set aside, as listed below."
        return
    names = [name for name, _ in Counter(e.name for it in plays for e in it.entries).most_common()]
    shown = names if len(names) <= 12 else [*names[:10], f"{len(names) - 10:,} others"]
    count = count_words(sum(play.quantity for play in plays), "play")
    aside = f" Set aside, as listed below: {len(reading.set_aside):,}." * bool(reading.set_aside)
    yield f"Read {count} by {listed(shown)}.{aside}"
    which = ", ".join(filter(None, (plays[0].where, plays[0].game, plays[0].date)))
    yield f"In the first ({which}), {told(plays[0])}."
    if unused := dict.fromkeys(header for one in reading.understood for header in one.unused):
        yield f"Not used: {quoted(unused)}."


def overview(log: Log) -> Iterator[Block]:
    days = sorted(play.date for play in log.plays if play.date[:4].isdecimal())
    span = f", {' to '.join(dict.fromkeys([days[0], days[-1]]))}" if days else ""
    people = count_words(len(log.players), "player")
    yield f"{count_words(log.count, 'play')} by {people}{span}. Brackets hold 95% intervals."
    if log.warning:
        yield log.warning
    if log.versions:
        yield f"They cover {len(log.versions.plays)} versions, pooled except where compared."


def claim(findings: Sequence[Pattern], what: str) -> str:
    """The one thing to say about a table of wins by `what`."""
    judged = [finding for finding in findings if finding.verdict]
    for verdict, way in (("higher", "more"), ("lower", "less")):
        if names := [finding.label[:30] for finding in judged if finding.verdict == verdict]:
            shown = listed(names if len(names) < 5 else [*names[:3], "others"])
            return f"{shown} win{'s' * (len(names) == 1)} {way} often than luck explains"
    if not judged:
        return f"Games won, by {what}"
    if all(finding.verdict == "same" for finding in judged):
        return f"Every {what} is within {_margin(judged[0])} of a fair share of wins"
    return f"Too few plays to tell whether any {what} has an edge"


def wins(findings: Sequence[Pattern], what: str) -> Iterator[Block]:
    """Wins by seat or by faction."""
    yield f"{claim(findings, what)}."
    header = [what.capitalize(), "Plays", *_share_header(findings[0])]
    rows = [[it.label, f"{it.estimate.n:,}", *_share_cells(it)] for it in findings]
    yield from _capped(TextTable("", header, rows, [header[1], header[-1]]))


def players(log: Log) -> Iterator[Block]:
    findings = {finding.name: finding for finding in log.group("player")}
    scores = scores_by_player(log.plays)
    scored = any(score.n for score in scores.values())
    header = ["Player", "Plays", *["Mean score"] * scored]
    if findings:
        yield f"{claim(list(findings.values()), 'player')}."
        header += ["Wins", *_share_header(next(iter(findings.values())))]
    rows = []
    for name, own in sorted(log.players.items(), key=lambda pair: -(pair[1]["plays"] or 0)):
        row = [name, f"{own['plays']:,}", *[phrase(scores[name])] * scored]
        if findings:
            row.append(f"{round(own['wins'] or 0, 2):,.10g}")
            row += _share_cells(findings[name]) if name in findings else [""] * 4
        rows.append(row)
    yield from _capped(TextTable("", header, rows, ["Plays", "Wins", header[-1]]))


def _share_header(finding: Pattern) -> list[str]:
    return ["Share of wins", "Fair", "Verdict", f"More plays (±{_margin(finding)})"]


def _share_cells(finding: Pattern) -> list[str]:
    fair = "" if finding.fair is None else f"{finding.fair:.0%}"
    verdict = _AGAINST_FAIR.get(finding.verdict or "", "")
    return [phrase(finding.estimate, True), fair, verdict, _more(finding)]


def measures(findings: Sequence[Pattern]) -> Iterator[Block]:
    rows = [
        [
            it.label,
            f"{it.estimate.n:,}",
            phrase(it.estimate, it.share),
            f"±{_margin(it)}",
            _more(it),
        ]
        for it in findings
    ]
    header = ["Measure", "Plays", "Mean", "To know it within", "More plays"]
    yield TextTable("", header, rows, ["Plays", "More plays"])


def versions(found: Versions) -> Iterator[Block]:
    moved = [
        f"{change.label}: {change.verdict} in {name}"
        for name, changes in found.changes.items()
        for change in changes
        if change.verdict in ("higher", "lower")
    ]
    yield f"{'. '.join(moved[:6])}." if moved else "No version differs from the last beyond chance."
    names = list(found.plays)
    for start in range(0, len(names), _VERSIONS_A_TABLE):
        shown = names[start : start + _VERSIONS_A_TABLE]
        cells = [
            {it.label: phrase(it.estimate, it.share) for it in found.findings[n]} for n in shown
        ]
        labels = dict.fromkeys(label for column in cells for label in column)
        rows = [["Plays", *(f"{found.plays[name]:,}" for name in shown)]]
        rows += [[label, *(column.get(label, "") for column in cells)] for label in labels]
        yield from _capped(TextTable("", ["Version", *shown], rows))
    rows = [
        [
            f"{before} to {after}",
            it.label,
            phrase(it.estimate, it.share, signed=True),
            _CHANGE[it.verdict or ""],
            f"{_more(it)} for ±{_margin(it)}" if it.more_plays else _more(it),
        ]
        for before, after in pairwise(names)
        for it in found.changes[after]
    ]
    yield from _capped(
        TextTable("Changes", ["From", "Measure", "Change", "Verdict", "More plays"], rows)
    )


def model_claim(found: ModelCheck) -> str:
    fitting = found.consistent
    if not fitting:
        return "No kind of bot plays like this table"
    if len(fitting) == len(found.chances):
        return f"{count_words(found.plays, 'play')} cannot rule out any kind of bot"
    return f"The table is consistent with {listed(fitting)} bots, and no others"


def model(found: ModelCheck) -> Iterator[Block]:
    rules = f", over the log's {found.rule_sets} sets of rules" * (found.rule_sets > 1)
    yield (
        f"{model_claim(found)}. This sets {count_words(found.plays, 'logged play')} against "
        f"{found.games:,} simulated games of {found.game.title} for each kind{rules} "
        f"(seed {found.seed}). Consistent means not ruled out: it is no proof."
    )
    others = [name for name in found.consistent if name != found.most_like]
    doubt = f", though {listed(others)} may fit as well" if others else ""
    doubt = doubt if found.consistent else ", though they too are ruled out"
    yield f"It is most like {found.most_like} bots{doubt}."
    yield from found.caveats
    rows = [
        [
            name,
            "consistent" if chance > FALSE_ALARMS else "ruled out",
            _chance(chance),
            found.worst[name],
        ]
        for name, chance in found.chances.items()
    ]
    header = ["Bots", "Verdict", "Their own logs stray as far", "Furthest on"]
    yield TextTable("", header, rows, header[2:3])
    strays = [it for it in found.metrics.values() if it.verdict in ("higher", "lower")]
    if strays:
        sides = {way: [it.metric.name for it in strays if it.verdict == way] for way in _CHANGE}
        ways = [f"{way} on {listed(names)}" for way, names in sides.items() if names]
        yield f"By more than chance, the table is {', and '.join(ways)} than {found.players} bots."
    else:
        yield f"Against {found.players} bots, no metric is off by both its margin and chance."
    if unexplained := [it.metric.name for it in strays if it.fits_no_bot]:
        yield f"No kind of bot explains {listed(unexplained)}: check the rules, and the model."
    header = ["Metric", "Plays", "Table", "Model", "95% of its logs", "Verdict"]
    yield TextTable("", header, [_agreement_row(it) for it in found.metrics.values()], ["Plays"])
    yield "One metric in twenty leaves its range by luck, and the verdicts allow for that."


def pace(found: FittedPace) -> Iterator[Block]:
    factor, plays = found.factor, count_words(found.factor.n, "timed play")
    yield (
        f"By {plays}, a game of {found.game.title} takes this group "
        f"{span_words(factor.low * found.modelled, factor.high * found.modelled)} on average. That "
        f"is {phrase(factor)} times what `table-time` allows for {found.players} bots. A log "
        "cannot tell a decision's seconds from a roll's, so all are scaled alike. For `table-time` "
        "to use them, put this at the end of your folder's rules.toml, in place of any other fit:"
    )
    yield Command(found.toml)


def _agreement_row(it: Agreement) -> list[str]:
    share = it.metric.share
    band = figures(Estimate(it.model.mean, it.low, it.high, it.model.se, it.model.n), share)[1]
    table, model = phrase(it.table, share), phrase(it.model, share)
    return [it.metric.name, f"{it.table.n:,}", table, model, band, _AGAINST_MODEL[it.verdict]]


def how_read(reading: Reading) -> Iterator[Block]:
    for one in reading.understood:
        if one.columns:
            yield TextTable(f"{one.where}: {one.shape}", ["Column", "Read as"], one.columns)
        else:
            yield f"{one.where}: {one.shape}."
    if any(one.columns for one in reading.understood):
        yield "To read a column otherwise, add --column ROLE=HEADER."
    yield from reading.all_notes()
    if reading.set_aside:
        rows = [[one.where, one.why] for one in reading.set_aside]
        yield from _capped(TextTable("Set aside", ["Where", "Why"], rows))


def _capped(table: TextTable) -> Iterator[Block]:
    """The table's first rows, without the columns that are empty in all of them."""
    rows = table.rows[:MOST_ROWS]
    kept = [at for at in range(len(table.header)) if not rows or any(row[at] for row in rows)]
    header, *body = ([row[at] for at in kept] for row in (table.header, *rows))
    yield TextTable(table.title, header, body, table.right)
    if len(table.rows) > MOST_ROWS:
        yield f"--json gives {count_words(len(table.rows) - MOST_ROWS, 'more row')}."


def _margin(finding: Pattern) -> str:
    if finding.share:
        return f"{finding.margin * 100:g} points"
    return f"{finding.margin:,.{decimals(finding.margin)}f}"


def _more(finding: Pattern) -> str:
    if finding.more_plays is None:
        return "unknown"
    return f"{finding.more_plays:,}" if finding.more_plays else "settled"


def _chance(chance: float) -> str:
    return "under 0.1%" if chance < 0.001 else f"{chance:.{1 if chance < 0.1 else 0}%}"
