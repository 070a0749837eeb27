"""What a person in a seat is asked, offered, shown and told."""

from collections.abc import Iterator
from dataclasses import replace

from ludometry.kernels.kit import Canvas, Rules, Told

from ..bidding import CUT_BASE, whole_cut
from ..cards import COLOURS, FOOD, WEAPON, colour_of, face_of
from ..fighting import opponent
from ..state import (
    ACCEPT,
    ANSWER,
    ANY_CARD,
    ASK,
    BID,
    CHOOSE,
    COUNTER,
    CUT,
    DELIVER,
    DEMAND,
    DOUBLE,
    ENOUGH,
    IRRIGATE,
    LAID,
    LAY,
    LOOT,
    OFFER,
    PARTNER,
    PASS,
    PICK,
    PILE,
    PILES,
    POOL,
    REPLY,
    SEATS,
    SHARE_A,
    SHELTER,
    SURVIVORS,
    TARGET,
    State,
    count_all,
)
from ..trading import for_telling
from .picture import backs_name, draw, item_name, items_name, so_many

PASSES = {
    PARTNER: "Propose no trade",
    OFFER: "Break off the talks",
    ASK: "Break off the talks",
    REPLY: "Decline",
    DELIVER: "Hand over nothing",
    TARGET: "Make no demand",
    ANSWER: "Refuse, and fight",
    LAY: "Lay no more",
    DOUBLE: "Play no Fission",
    SHELTER: "Keep the Bunker",
    IRRIGATE: "Irrigate no more",
}
REPLIES = {ACCEPT: "Accept", COUNTER: "Name other terms", ENOUGH: "That is all"}

STARTING = "starts with food ({:values}) and weapons ({:values})"
LAYING = "lays {:item} face down"
OFFERING, DEMANDING = (
    "offers {:items} to {:seat} for {:items}",
    "demands {:item} of {:seat}, or else",
)
HANDING_OVER = (
    "hands over {:items}, as promised",
    "cheats, handing over {:items} in place of {:items}",
)
TAKING = ("pays {:item}", "loots {:item}")
SHOWING_BACKS = ("pile {} holds {:backs}", "cuts the pool into share A ({:backs}) and B ({:backs})")


def question_of(state: State, rules: Rules) -> str:
    """Repeats the terms or the totals that the choice turns on."""
    decision, fight, other = state.decision, state.fight, f"seat {state.other + 1}"
    if decision in (OFFER, ASK, REPLY, DELIVER):
        return _about_the_trade(state, rules, other)
    if decision == ANSWER:
        return f"Seat {fight.attacker + 1} demands {item_name(rules, fight.demand)}. Do you pay?"
    totals = f"Attack {fight.total[fight.attacker]}, defence {fight.total[fight.defender]}."
    rival = f"seat {opponent(state, state.seat) + 1}"
    return {
        BID: "How many survivors do you bid, in secret?",
        PICK: "Which pile do you take?",
        CUT: f"What goes into share A? Then {other} chooses.",
        CHOOSE: "Which share do you take?",
        PARTNER: "Whom do you trade with?",
        TARGET: "Whom do you threaten?",
        DEMAND: f"What do you demand of {rival}?",
        LAY: f"Which weapon do you lay against {rival}?",
        DOUBLE: f"{totals} Which weapon do you double?",
        SHELTER: f"{totals} Do you play a Bunker?",
        LOOT: f"What do you loot from {rival}?",
        IRRIGATE: "Which food do you irrigate?",
    }[decision]


def _about_the_trade(state: State, rules: Rules, other: str) -> str:
    mine, theirs = state.trade.sides[state.seat], state.trade.sides[state.other]
    given, wanted = (items_name(rules, for_telling(it.promise, it.named)) for it in (mine, theirs))
    if state.decision == OFFER:
        return f"What do you offer {other}{f', besides {given}' if mine.named else ''}?"
    if state.decision == ASK:
        besides = f", besides {wanted}" if theirs.named else ""
        return f"What do you ask of {other} for {given}{besides}?"
    if state.decision == REPLY:
        return f"{other.capitalize()} offers {wanted} for {given}. Do you accept?"
    return f"You promised {item_name(rules, mine.promise[mine.delivered])}. What do you hand over?"


def label_of(state: State, rules: Rules, action: int) -> str:
    """A number is a bid, a pile, a cut, a seat or an item, by the decision."""
    decision = state.decision
    if decision == BID:
        return f"Bid: {action}"
    if decision == PICK:
        return f"Pile {action + 1} ({_backs(state, rules, PILE + action)})"
    if decision == CHOOSE:
        return f"Share {'A' if action == SHARE_A else 'B'} ({_backs(state, rules, action)})"
    if decision == CUT:
        if rules.pile_view.size_only:
            return f"Cards: {action}"
        food = action % CUT_BASE
        return f"{food or 'No'} food, and: {backs_name(rules, action - food)}"
    if action == PASS:
        return PASSES[decision]
    if action in REPLIES:
        return REPLIES[action]
    return f"Seat {action + 1}" if decision in (PARTNER, TARGET) else _item(rules, action)


def _backs(state: State, rules: Rules, place: int) -> str:
    if rules.pile_view.size_only:
        return so_many(count_all(state, place), "card")
    return backs_name(rules, whole_cut(state, place))


def _item(rules: Rules, item: int) -> str:
    if SURVIVORS <= item < ANY_CARD:
        return f"Survivors: {item - SURVIVORS}"
    if item < SURVIVORS and colour_of(item) in (FOOD, WEAPON):
        return f"{'Food' if colour_of(item) == FOOD else 'Weapon'} worth: {face_of(item)}"
    return item_name(rules, item)


def draw_for(state: State, rules: Rules, seat: int, canvas: Canvas) -> None:
    """The piles and rivals' hands lie face down, and so do weapons until they are turned up."""
    rivals = set(range(SEATS)) - {seat}
    if state.decision == LOOT and rules.loot_view.open and state.seat == seat:
        rivals.remove(opponent(state, seat))
    laid = [LAID + it for it in rivals if state.decision == LAY]
    middle = dict.fromkeys([*range(PILE, PILE + PILES), POOL, SHARE_A], rules.pile_view.colours)
    draw(state, rules, canvas, middle | dict.fromkeys([*rivals, *laid], True))
    canvas.explain("A blank card is face down.")


def tell_to(state: State, rules: Rules, seat: int, lines: list[Told]) -> Iterator[Told]:
    """Talk is open. A card that changes hands shows its face to those two seats alone."""
    parties: tuple[float, ...] = ()
    for line in lines:
        if line.text in (OFFERING, DEMANDING):
            parties = (line.seat, line.values[1])
        if line.text == STARTING and line.seat != seat:
            yield replace(line, text="is dealt a hand")
        elif line.text == LAYING and line.seat != seat:
            yield replace(line, text="lays a weapon face down")
        elif line.text in HANDING_OVER and seat not in parties:
            yield replace(line, text="hands over its side of the trade, face down")
        elif line.text in TAKING and seat not in parties and line.values[0] < SURVIVORS:
            yield replace(line, values=(ANY_CARD + colour_of(int(line.values[0])),))
        elif line.text in SHOWING_BACKS and rules.pile_view.size_only:
            sizes = tuple(
                sum(it // CUT_BASE**colour % CUT_BASE for colour in range(COLOURS))
                for it in line.values
            )
            yield replace(line, text=line.text.replace("backs", "cards"), values=sizes)
        else:
            yield line
