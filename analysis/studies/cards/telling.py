"""What is said of the cards."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ludometry.analysis.display.results import Block, TextTable
from ludometry.analysis.display.wording import (
    counted,
    listed,
    round_figures,
    rounded,
    sentence,
    spaced,
)
from ludometry.analysis.measure.seating import brought
from ludometry.analysis.studies.cards.appraising import FAIR, OPEN, STRONG, WEAK, Appraisal
from ludometry.analysis.studies.cards.matchups import Matchups, brought_table
from ludometry.analysis.studies.cards.readings import Reading, moved

if TYPE_CHECKING:
    from ludometry.analysis.studies.cards.result import Cards

_MOST_NAMED = 5
_RARE = 0.25
_FEWEST_HOLDERS = 20
_MEANINGS = {
    "Taken": "Taken is how often a card is chosen when it is on offer.",
    "With it": "With it is the share of wins of seats that got it: only a correlation.",
    "Without": "Without is what one seat gains, in points of win share, if it may never take it.",
    "Forced": "Forced is what one seat gains, in points, if it takes the card at its first chance, "
    "or is dealt it where nobody chooses.",
    "Against the mix": "Against the mix is its edge in points over the best mix, on fresh seeds.",
}


def headline(found: "Cards") -> str:
    """The finding, in a sentence."""
    parts = []
    for verdict in (STRONG, WEAK):
        if cards := [it for it in found.faults if it.verdict == verdict]:
            parts.append(f"{_names(cards)} {'is' if len(cards) == 1 else 'are'} {_words(verdict)}")
    if parts:
        return sentence(", and ".join(parts))
    tried = [it for it in found.cards if it.tried]
    if not tried:
        return "No card could be tried."
    apart = ", but for those that are meant to be" * any(
        it.verdict in (STRONG, WEAK) for it in tried
    )
    if unsure := sum(it.verdict == OPEN for it in tried):
        return f"No card is clearly unfair{apart}. Of {counted(unsure, 'card')} we cannot tell."
    return f"No card is too strong or too weak{apart}."


def blocks(found: "Cards") -> Iterator[Block]:
    """All that a person is shown, but for the command."""
    yield f"{found.game.title}: {headline(found)}"
    yield from remarks(found)
    if any(it.tried for it in found.cards):
        yield (shown := table(found))
        yield " ".join(text for column, text in _MEANINGS.items() if column in shown.header)
    if found.matchups:
        yield from _matchups(found.matchups)
        names = brought(found.game)
        if (
            found.cards[0].card.table == brought_table(found.game)
            and found.game.spec.parameters[names[0]].length
        ):
            yield "A seat brings as many of its pick as the rules allow, and nothing else."
    yield from pairs(found)
    yield method(found)


def table(found: "Cards") -> TextTable:
    """The cards that were tried, the strongest first, less any column that none of them has."""
    cards = sorted((it for it in found.cards if it.tried), key=lambda it: -it.worth)
    columns = {
        "Card": [it.card.name for it in cards],
        "Verdict": [_words(it.verdict) for it in cards],
        "Taken": [_cell(it.taken, False) for it in cards],
        "With it": [_cell(it.with_it, False, _FEWEST_HOLDERS) for it in cards],
        "Without": [_cell(it.without, True) for it in cards],
        "Forced": [_cell(it.forced, True) for it in cards],
        "Against the mix": [_cell(it.against_mix, True) for it in cards],
    }
    if found.column:
        columns[f"Fair {spaced(found.column)}"] = [_price(it) for it in cards]
    kept = {name: cells for name, cells in columns.items() if any(cells)}
    return TextTable("", list(kept), list(zip(*kept.values(), strict=True)))


def remarks(found: "Cards") -> Iterator[str]:
    """Why each unfair card is so, and what the table alone would hide."""
    cards, band = sorted(found.cards, key=lambda it: -it.worth), found.band
    for it in (it for it in cards if it.verdict in (STRONG, WEAK)):
        yield sentence(f"{it.card.name} is {_words(it.verdict)}: {_why(it)}") + _remedy(found, it)
    if found.faults and not found.matchups and any(it.verdict == STRONG for it in found.faults):
        yield (
            "A strong card is a fault only if it is unintended. If it is what the game is about, "
            "list it in rules.toml: intended_cards = [...]."
        )
    if found.picked_once:
        yield "Each seat has one of these. --matchups shows if they beat each other in a circle."
    if not found.matchups:
        yield from _fine_print([it for it in cards if it.verdict in (FAIR, OPEN)], band)
    if untried := [it for it in cards if not it.tried]:
        yield f"Not tried, as no seat was seen to choose or be dealt them: {_names(untried, 12)}."


def _fine_print(cards: Sequence[Appraisal], band: float) -> Iterator[str]:
    def rare(it: Appraisal) -> bool:
        seen = it.offered.mean if it.offered else 1
        ends = (it.without, 0.0), (it.forced, it.usual)
        clear = any(x and x.clear_of(par, len(cards)) for x, par in ends)
        return seen < _RARE and clear and abs(it.worth) > band * seen

    fair = [it for it in cards if it.verdict == FAIR]
    needed = [it for it in fair if it.without and it.without.estimate.high < -band]
    others = [it for it in fair if it not in needed]
    groups = {
        "Better than the players knew, since a seat gains if it is made to take them": [
            it for it in cards if it.overlooked(band)
        ],
        "Needed, but not taken at every chance, so not too strong": needed,
        "Costly if taken too early, but wanted later, so not too weak": [
            it for it in others if it.forced and it.forced.estimate.high < it.usual - band
        ],
        "Seldom on offer, but beyond the band in the games in which they are": [
            it for it in fair if rare(it)
        ],
    }
    return (f"{text}: {_names(own, 12)}." for text, own in groups.items() if own)


def pairs(found: "Cards") -> Iterator[str]:
    """The pairs that are worth more together."""
    for it in found.combinations:
        gain = rounded(it.gain.estimate, True, True)
        names = listed(card.name for card in it.cards)
        yield f"{names} are worth more together than apart: {gain}, on fresh seeds."
    if found.pairs_tried and not found.combinations:
        tried = counted(found.pairs_tried, "likely pair")
        yield f"Of {tried}, none proved worth clearly more together than apart."
    elif found.pairs_tried == 0:
        yield "No pair of cards looked to be worth more together than apart."


def method(found: "Cards") -> str:
    """Who played, and how far to believe it."""
    who = "two independent learners. Each interval spans both of them"
    if not found.players[0].learns:
        who = f"{found.players[0]} bots, who do not adapt: a card that they use badly looks weak"
    return (
        f"Simulated by {who}. The fair band is {100 * found.band:g} points, and verdicts are "
        f"corrected for {counted(len(found.cards), 'card')}."
    )


def _matchups(found: Matchups) -> Iterator[Block]:
    rows = [
        [a.name, b.name, *round_figures(it.estimate, share=True)]
        for a in found.picks
        for b in found.picks
        if (it := found.shares.get((a, b))) and found.edges[a, b].mean >= 0
    ]
    yield TextTable("Matchups", ["Pick", "Against", "Wins", "95% interval"], rows, ["Wins"])
    for circle in found.cycles:
        steps = zip(circle, circle[1:] + circle[:1], strict=True)
        yield f"A cycle: {listed(f'{a.name} beats {b.name}' for a, b in steps)}."
    mix = sorted(found.mix().items(), key=lambda it: -it[1])
    shares = listed(f"{card.name} {share:.0%}" for card, share in mix if share)
    yield f"The mix that no pick clearly beats: {shares}."


def _why(it: Appraisal) -> str:
    if it.against_mix:
        first = "it beats every other pick, and " * (it.verdict == STRONG)
        return f"{first}its edge over the best mix of the others is {_points(it.against_mix)}"
    if not (it.taken and it.without and it.forced and (it.verdict == WEAK or it.sought())):
        assert it.dealt
        return f"being dealt it is worth {_points(it.dealt)}"
    taken = f"it is taken on {round_figures(it.taken.estimate, share=True)[0]} of its offers"
    if it.verdict == WEAK:
        return f"{taken}, and a seat that must take it loses {_loss(it.forced)}"
    dealt = f". Being dealt it is worth {_points(it.dealt)}" if it.dealt else ""
    return f"{taken}, and a seat that must do without it loses {_loss(it.without)}{dealt}"


def _remedy(found: "Cards", it: Appraisal) -> str:
    said = " That is intended, so it is no fault." * (it.card in found.intended)
    if not found.column:
        return said
    column, today = spaced(found.column), it.card.row(found.game)[found.column]
    if not isinstance(today, int | float):
        return f"{said} It has no {column} to change."
    if it.price is None:
        return f"{said} No {column} that was tried makes it fair."
    return f"{said} {sentence(f'it is fair with {column} {it.price}, in place of {today}')}"


def _points(found: Reading) -> str:
    return rounded(found.estimate, True, True)


def _loss(found: Reading) -> str:
    return rounded(moved(found.estimate, 0, -1), True, True).replace("+", "")


def _cell(found: Reading | None, signed: bool, fewest: int = 0) -> str:
    if found is None or found.estimate.n < fewest:
        return ""
    it, form = found.estimate, "+z.0f" if signed else "z.0f"
    mean, low, high = (format(100 * x, form) for x in (it.mean, it.low, it.high))
    return f"{mean} ({low} to {high})" if signed else f"{mean}% ({low}–{high})"


def _price(it: Appraisal) -> str:
    return str(it.price) if it.price is not None else "none" * (it.verdict in (STRONG, WEAK))


def _names(cards: Sequence[Appraisal], most: int = _MOST_NAMED) -> str:
    names = [it.card.name for it in cards]
    return listed(
        names if len(names) <= most else [*names[: most - 1], f"{len(names) - most + 1} more"]
    )


def _words(verdict: str) -> str:
    return verdict.replace("-", " ")
