"""What one game's plays show. A play, not a player's row, is the unit of every interval."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from ludometry.analysis.playtests.reading.plays import Entry, Play
from ludometry.analysis.stats import samples
from ludometry.analysis.stats.estimates import Estimate
from ludometry.analysis.stats.samples import Sample
from ludometry.analysis.stats.verdicts import holm

DEFAULT_MARGIN = 0.1
"""Of win share. Two points, as for simulations, would take a table 2,400 plays."""

MOST_VERSIONS = 100

_LABELS = {
    "win": "Games won together or solo",
    "tie": "Shared wins",
    "best_score": "Winner's score",
    "mean_score": "Mean score at the table",
    "margin": "Winner's lead over the next",
    "rounds": "Rounds",
    "minutes": "Minutes",
}


@dataclass(frozen=True)
class Pattern:
    """One number from the log. `more_plays` would bring its interval within the margin."""

    group: str
    """`seat`, `player`, `faction`, `measure` or `version`."""
    name: str
    label: str
    estimate: Estimate
    share: bool
    margin: float
    more_plays: int | None
    fair: float | None = None
    """The share that luck alone would give."""
    verdict: str | None = None

    def to_dict(self) -> dict[str, object]:
        return vars(self)


class Versions(NamedTuple):
    """Each number under each version of the rules, and its change from the version before."""

    plays: dict[str, int]
    findings: dict[str, list[Pattern]]
    changes: dict[str, list[Pattern]]


def is_contest(play: Play) -> bool:
    return len(play.entries) > 1 and not play.cooperative


def has_winners(plays: Sequence[Play]) -> bool:
    """Whether wins were kept at all. A game known to be cooperative may really always be lost."""
    return any(play.winners or play.cooperative for play in plays)


def find_all(plays: Sequence[Play], margin: float) -> list[Pattern]:
    """Wins by seat, player and faction, then scores, margins and length."""
    findings = []
    contests = [play for play in plays if is_contest(play)]
    if has_winners(contests):
        findings += _wins(contests, "seat", _seat, margin)
        findings += _wins(contests, "player", _player, margin)
        findings += _wins(contests, "faction", _faction, margin)
    elif not contests and has_winners(plays):
        findings += _wins(plays, "player", _player, margin)
        findings += _wins(plays, "faction", _faction, margin)
    return findings + [
        _finding("measure", name, _LABELS[name], sample, margin)
        for name, sample in measures(plays).items()
    ]


def _seat(play: Play, entry: Entry) -> str:
    return f"Seat {entry.seat} of {len(play.entries)}" if entry.seat else ""


def _player(play: Play, entry: Entry) -> str:
    return "" if entry.anonymous else entry.name


def _faction(play: Play, entry: Entry) -> str:
    return entry.faction


def _shares(
    plays: Iterable[Play], name_of: Callable[[Play, Entry], str]
) -> dict[str, tuple[Sample, Sample]]:
    """For each name, its share of each play's win, and its fair share of that win."""
    found: dict[str, tuple[Sample, Sample]] = {}
    for play in plays:
        shares = play.shares()
        held: dict[str, list[float]] = {}
        for entry, share in zip(play.entries, shares, strict=True):
            if name := name_of(play, entry):
                held.setdefault(name, []).append(share)
        for name, own in held.items():
            if is_contest(play) and len(own) == len(shares):
                continue  # a mirror match, which a faction wins whatever its strength
            if name not in found:
                found[name] = Sample(share=True), Sample(share=True)
            won, fair = found[name]
            won.add(min(sum(own), 1.0), play.quantity)
            if is_contest(play):
                fair.add(any(shares) * len(own) / len(shares), play.quantity)
    return found


def _wins(
    plays: Sequence[Play], group: str, name_of: Callable[[Play, Entry], str], margin: float
) -> list[Pattern]:
    findings: list[Pattern] = []
    chances = {}
    for name, (won, fair) in _shares(plays, name_of).items():
        finding = _finding(group, name, name, won, margin)
        if fair.values and 0 < (even := fair.estimate().mean) < 1:
            needed = samples.plays_for_share(even, margin) - won.size
            more = max(needed, finding.more_plays or 0, 1)
            finding = replace(finding, fair=even, more_plays=more)
            chances[len(findings)] = samples.chance_of_share(finding.estimate.mean, won.size, even)
        findings.append(finding)
    real = holm(chances)
    for at in chances:
        found, even = findings[at].estimate, findings[at].fair or 0
        gap = replace(found, mean=found.mean - even, low=found.low - even, high=found.high - even)
        findings[at] = _judged(findings[at], gap, at in real)
    if group == "seat":
        return sorted(findings, key=lambda one: [int(n) for n in one.name.split()[::-2]])
    return sorted(findings, key=lambda one: (-one.estimate.n, one.name))


def _judged(finding: Pattern, gap: Estimate, stands: bool) -> Pattern:
    """A question with a verdict needs no more plays. An open one may need none for its interval."""
    verdict = samples.verdict(gap, finding.margin, stands)
    if verdict != "cannot-tell":
        return replace(finding, verdict=verdict, more_plays=0)
    if gap.halfwidth <= finding.margin:  # narrow enough, but it straddles the margin
        room = max(abs(gap.mean), finding.margin - abs(gap.mean))
        more = math.ceil(gap.n * (gap.halfwidth / room) ** 2) - gap.n
        return replace(finding, verdict=verdict, more_plays=max(more, gap.n // 2))
    return replace(finding, verdict=verdict)


def _finding(group: str, name: str, label: str, sample: Sample, margin: float) -> Pattern:
    found = sample.estimate()
    if sample.share:
        more = samples.plays_for_share(found.mean, margin) - sample.size
        return Pattern(group, name, label, found, True, margin, _still(more, found, margin))
    if not found.se > 0:
        return Pattern(group, name, label, found, False, samples.round_margin(found.mean, 0), None)
    spread = found.se * math.sqrt(sample.size)
    margin = samples.round_margin(found.mean, spread)
    more = samples.plays_for_mean(spread, margin) - sample.size
    return Pattern(group, name, label, found, False, margin, max(more, 0))


def _still(more: int, found: Estimate, margin: float) -> int:
    return max(more, 1) if found.halfwidth > margin else 0


def measures(plays: Sequence[Play]) -> dict[str, Sample]:
    """The numbers that each play has one of."""
    found = {name: Sample(share=name in ("win", "tie")) for name in _LABELS}
    alone = has_winners([play for play in plays if not is_contest(play)])
    sign = -1 if _lowest_wins(plays) else 1
    for play in plays:
        winners, others = _scores(play)
        complete = len(winners) + len(others) == len(play.entries)
        values = {"rounds": play.rounds, "minutes": play.minutes}
        if winners:
            values["best_score"] = sum(winners) / len(winners)
        if complete:
            values["mean_score"] = (sum(winners) + sum(others)) / len(play.entries)
        if is_contest(play) and play.winners:
            sides = {entry.team or entry.name for entry in play.entries if entry.won}
            values["tie"] = float(len(sides) > 1)
            if complete and (others or len(sides) > 1):
                lead = max(sign * s for s in winners) - max((sign * s for s in others), default=0)
                values["margin"] = 0.0 if len(sides) > 1 else lead
        elif alone and not is_contest(play):
            values["win"] = float(play.winners > 0)
        for name, value in values.items():
            found[name].add(value, play.quantity)
    return {name: sample for name, sample in found.items() if sample.values}


def _scores(play: Play) -> tuple[list[float], list[float]]:
    """The readable scores of the winners, and of the others."""
    sides: tuple[list[float], list[float]] = [], []
    for entry in play.entries:
        if entry.score is not None:
            sides[not entry.won].append(entry.score)
    return sides


def _lowest_wins(plays: Sequence[Play]) -> bool:
    """Whether winners more often have the lowest score than the highest."""
    votes = 0
    for winners, others in map(_scores, plays[:1000]):
        if winners and others:
            votes += int(max(winners) < min(others)) - int(min(winners) > max(others))
    return votes > 0


def scores_by_player(plays: Iterable[Play]) -> dict[str, Estimate]:
    """Each player's mean score."""
    found: dict[str, Sample] = {}
    for play in plays:
        for entry in play.entries:
            if entry.name not in found:
                found[entry.name] = Sample()
            found[entry.name].add(entry.score, play.quantity)
    return {name: sample.estimate() for name, sample in found.items()}


def compare_versions(plays: Sequence[Play], margin: float) -> Versions | None:
    """The versions in the order in which they were first played, if there are several."""
    if not 2 <= len({play.version for play in plays}) <= MOST_VERSIONS:
        return None
    dated = all(play.date[:4].isdecimal() and play.date[4:5] == "-" for play in plays)
    groups: dict[str, list[Play]] = {}
    for play in sorted(plays, key=lambda play: play.date) if dated else plays:
        groups.setdefault(play.version or "not stated", []).append(play)
    numbers = {name: _comparable(own) for name, own in groups.items()}
    findings = {
        name: [
            _finding("version", key, _LABELS.get(key, key), it, margin) for key, it in own.items()
        ]
        for name, own in numbers.items()
    }
    names = list(groups)
    changes = {
        after: _changes(numbers[before], numbers[after], findings[before])
        for before, after in pairwise(names)
    }
    counts = {name: sum(play.quantity for play in own) for name, own in groups.items()}
    return Versions(counts, findings, changes)


def _comparable(plays: Sequence[Play]) -> dict[str, Sample]:
    contests = [play for play in plays if is_contest(play)]
    found: dict[str, Sample] = {}
    for name_of in (_seat, _faction) if has_winners(contests) else ():
        shares = sorted(_shares(contests, name_of).items())
        found |= {f"{name} wins": won for name, (won, _) in shares}
    return found | measures(plays)


def _changes(
    before: Mapping[str, Sample], after: Mapping[str, Sample], findings: Iterable[Pattern]
) -> list[Pattern]:
    shared = [finding for finding in findings if finding.name in after]
    gaps = [samples.difference(before[one.name], after[one.name]) for one in shared]
    changes = []
    real = holm({one.name: chance for one, (_, chance) in zip(shared, gaps, strict=True)})
    for one, (gap, _) in zip(shared, gaps, strict=True):
        sides = before[one.name], after[one.name]
        more = _more_for_a_change(sides, one.margin) if gap.halfwidth > 0 else None
        changes.append(_judged(replace(one, estimate=gap, more_plays=more), gap, one.name in real))
    return changes


def _more_for_a_change(sides: tuple[Sample, Sample], margin: float) -> int:
    """Over both versions, each of which must be known √2 times as well as the change."""
    more = 0
    for side in sides:
        found, half = side.estimate(), margin / math.sqrt(2)
        if side.share:
            more += max(samples.plays_for_share(found.mean, half) - side.size, 0)
        else:
            more += max(samples.plays_for_mean(found.se * side.size**0.5, half) - side.size, 0)
    return max(more, 1)
