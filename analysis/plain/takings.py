"""Which choices take a card, found by watching a few games. The designer says nothing.

The same card may be offered to buy, to play and to throw away. A way of choosing it is the
question and the option, with cards and numbers blanked. The ways that count for a table are those
that leave the seat with more of the card. Failing those, they are the ways that offer what the
seat lacks, and failing those, the ways to use a hand that luck has no part in.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

from ludometry.analysis.plain.bots import at_random
from ludometry.analysis.plain.box import Bot, Box
from ludometry.analysis.plain.cards import Card
from ludometry.analysis.plain.guarding import Mistake, guarded
from ludometry.analysis.plain.sitting import Sitting
from ludometry.analysis.plain.table import Player, Table

Way = tuple[str, str, Any]
"""A table, a question and an option."""

_GAMES, _DECISIONS = 60, 3000
_MOST_REMEMBERED = 50_000
_DEEPEST = 4
_AGREEING = (True, "yes", "buy", "take", "keep", "play")


class Reader:
    """Finds cards, by their places among all the rows, in options and in what a seat holds."""

    def __init__(self, box: Box) -> None:
        self.tables = {card._row: table for table, deck in box.decks.items() for card in deck}
        cards = {card for deck in box.decks.values() for card in deck}
        named = {it.name: it._row for it in sorted(cards)[::-1] if re.search(r"[^\W\d]", it.name)}
        self._places: dict[Any, int] = {**named, **{card: card._row for card in cards}}
        names = (rf"(?<!\w){re.escape(it)}(?!\w)" for it in sorted(named, key=len)[::-1])
        self._blanks = re.compile("|".join([*names, r"-?\d+(?:\.\d+)?"]))

    def ways(self, question: str, option: Any) -> list[tuple[Way, int]]:
        """Each card in an option. A word, such as `yes`, stands for a card that is asked about."""
        asked, places = self._blanks.sub("_", question), list(self._within(option))
        if not places and isinstance(option, str | bool):
            places = list(self._within(self._blanks.findall(question)))[:1]
        return [
            ((self.tables[it], asked, self._blanked(option)), it) for it in dict.fromkeys(places)
        ]

    def holdings(self, player: Player) -> Counter[int]:
        """The cards in a player's attributes, and under that player in a dict of the table's."""
        dicts = (it for it in vars(player._sitting.table).values() if isinstance(it, dict))
        return Counter(self._within([*vars(player).values(), *(it.get(player) for it in dicts)]))

    def _within(self, value: Any, depth: int = 0) -> Iterator[int]:
        if isinstance(value, Card | str):
            if value in self._places:
                yield self._places[value]
        elif isinstance(value, Mapping) and depth < _DEEPEST:
            for key, item in value.items():
                copies = min(item, 100) if isinstance(item, int) else 1
                yield from self._within([*[key] * copies, item], depth + 1)
        elif isinstance(value, Collection) and depth < _DEEPEST and not hasattr(value, "dtype"):
            for item in value:
                yield from self._within(item, depth + 1)

    def _blanked(self, option: Any) -> Any:
        if isinstance(option, tuple):
            return tuple(map(self._blanked, option))
        if isinstance(option, str):
            return self._blanks.sub("_", option)
        return option if isinstance(option, bool) else "_"


class Look(NamedTuple):
    """One decision, or with no offers the end of the game."""

    holdings: list[Counter[int]]
    seat: int | None
    offers: dict[Way, set[int]]
    chosen: list[tuple[Way, int]]


@dataclass
class Takings:
    """`ways` take a card. `hands` show a hand that is kept in a local variable."""

    reader: Reader
    ways: set[Way] = field(default_factory=set)
    hands: set[Way] = field(default_factory=set)
    dealt: set[str] = field(default_factory=set)
    """The tables from which luck alone gives each seat its first cards."""
    _known: dict[tuple[str, Any], frozenset[int]] = field(default_factory=dict)

    def taken_by(self, question: str, option: Any) -> frozenset[int]:
        """The cards that an option takes."""
        if (found := self._known.get((question, option))) is None:
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            ways = self.reader.ways(question, option)
            found = frozenset(place for way, place in ways if way in self.ways)
            self._known[question, option] = found
        return found

    def shown_by(self, question: str, options: list[Any]) -> set[int]:
        """The cards of a hand that these options are."""
        ways = (it for option in options for it in self.reader.ways(question, option))
        return {place for way, place in ways if way in self.hands}


def takings_of(box: Box, bots: Sequence[Bot]) -> Takings:
    """How cards are come by, in games of random players and of each bot."""
    found = Takings(reader := Reader(box))
    games, again = _watched(box, reader, at_random), _watched(box, reader, _otherwise)
    scripted = [game for bot in bots for game in _watched(box, reader, bot)]
    habits: dict[Way, Habit] = defaultdict(Habit)
    for game in [*games, *again, *scripted]:
        for way in dict.fromkeys(way for look in game for way in look.offers):
            habits[way].watch(way, game)
    for table in box.decks:
        own = {way: it for way, it in habits.items() if way[0] == table}
        plausible = {way for way in own if _names_a_card(way[2])}
        unheld = {way for way in plausible if fmean(own[way].held) < 0.9}
        hands = {way for way in unheld if own[way].private}
        deals = [[_first_cards(it, table, reader, hands) for it in each] for each in (games, again)]
        ways = {way for way, it in own.items() if it.gains} - hands or unheld - hands
        if _by_luck(deals[0], deals[1], sized=not hands):
            found.dealt.add(table)
            found.hands |= hands
        else:
            ways = ways or plausible
        found.ways |= ways
    return found


@dataclass
class Habit:
    """What followed from one way of choosing."""

    held: list[bool] = field(default_factory=list)
    changes: dict[tuple[int, bool], list[int]] = field(default_factory=lambda: defaultdict(list))
    """In the copies that the seat holds, by how many decisions later and by whether it chose so."""
    again: dict[bool, list[bool]] = field(default_factory=lambda: defaultdict(list))
    """Whether what was left was offered again, by whether that was to the same seat."""

    def watch(self, way: Way, game: Sequence[Look]) -> None:
        """Learn from one game."""
        for seat in range(len(game[0].holdings)):
            own = [it for it in game if it.seat in (seat, None)]
            for at, look in enumerate(own):
                for place in look.offers.get(way, ()):
                    self.held.append((before := look.holdings[seat][place]) > 0)
                    for later in (1, 2):
                        after = own[min(at + later, len(own) - 1)].holdings[seat][place]
                        self.changes[later, (way, place) in look.chosen].append(after - before)
            self._repeats(way, own, True)
        self._repeats(way, game, False)

    def _repeats(self, way: Way, looks: Sequence[Look], same: bool) -> None:
        for look, following in pairwise(it for it in looks if way in it.offers):
            left = look.offers[way] - {place for _, place in look.chosen}
            if left and (look.seat == following.seat) == same:
                self.again[same].append(left <= following.offers[way])

    @cached_property
    def gains(self) -> bool:
        """Whether a seat ends with more of a card if it chooses it than if it does not."""
        mean = {key: fmean(it) for key, it in self.changes.items()}
        return any(mean.get((it, True), -9) - mean.get((it, False), 0) > 0.5 for it in (1, 2))

    @cached_property
    def private(self) -> bool:
        """Whether the options are a seat's own hand: they come again to it, and not to others."""
        return fmean(self.again[True] or [0]) > 0.8 and fmean(self.again[False] or [1]) < 0.5


def _names_a_card(option: Any) -> bool:
    if isinstance(option, tuple):
        return True
    return option in _AGREEING or (
        isinstance(option, str) and ("_" in option or option.lower() in _AGREEING)
    )


def _first_cards(game: Sequence[Look], table: str, reader: Reader, hands: set[Way]) -> list[Any]:
    """Each seat's first cards from a table."""

    def cards(look: Look, seat: int) -> list[int]:
        shown = (it for way in hands if look.seat == seat for it in look.offers.get(way, ()))
        found = set(shown) if hands else look.holdings[seat].elements()
        return sorted(it for it in found if reader.tables[it] == table)

    seats = range(len(game[0].holdings))
    return [next(filter(None, (cards(look, seat) for look in game)), []) for seat in seats]


def _by_luck(deals: list[list[Any]], again: list[list[Any]], sized: bool) -> bool:
    """They vary, but not in number, and are the same whatever the players choose."""
    seats = list(zip(*deals, strict=True))
    varied = any(len({tuple(it) for it in seat}) > 1 for seat in seats)
    even = not sized or all(len({len(it) for it in seat}) == 1 for seat in seats)
    return varied and even and all(one == other for one, other in zip(deals, again, strict=False))


def _otherwise(table: Table, player: Player, question: str, options: list[Any]) -> Any:
    return at_random(table, player, question, options[::-1])


def _watched(box: Box, reader: Reader, bot: Bot) -> list[list[Look]]:
    games: list[list[Look]] = []
    looks: list[Look] = []

    def watching(table: Table, player: Player, question: str, options: list[Any]) -> Any:
        offers, choice = defaultdict(set), bot(table, player, question, list(options))
        for way, place in (it for option in options for it in reader.ways(question, option)):
            offers[way].add(place)
        holdings = [reader.holdings(it) for it in player._sitting.players]
        looks.append(Look(holdings, player.seat, dict(offers), reader.ways(question, choice)))
        return choice

    with guarded(), suppress(Mistake):  # a mistake is left for a real run to show
        while len(games) < _GAMES and (sum(map(len, games)) < _DECISIONS or len(games) < 8):
            looks = []
            players = Sitting(box, 0, len(games), [watching] * box.seats).run().players
            games.append([*looks, Look([reader.holdings(it) for it in players], None, {}, [])])
    return games
