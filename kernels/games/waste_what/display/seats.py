"""What the team is asked and offered. Nothing is hidden from it but the order of the deck."""

from ludometry.kernels.kit import Rules, has, members

from ..cards import fee_of
from ..money import rise
from ..state import (
    BOOST,
    BUILDING,
    BURN,
    DONATE,
    DRAFTING,
    END_ROUND,
    FETCHING,
    HELPED_JOB,
    NAMING,
    PAY,
    PAYOUT,
    PICKING,
    PLACING,
    PLAIN,
    RAISING,
    RECYCLE,
    SELL,
    SELLING,
    SKILL,
    START_JOB,
    STORE,
    TABLE,
    USING,
    WILD,
    State,
    is_card,
)
from .picture import SKILL_NAMES, card_name, purse_name

QUESTIONS = {
    DRAFTING: "Which skill do you take?",
    PICKING: "What does the team deal with next?",
    NAMING: "What kind of thing has the combo made?",
    PLACING: "Is it sold or donated?",
    SELLING: "Who is paid for the sale?",
    RAISING: "Which skill rises?",
    PAYOUT: "Who is paid for the energy?",
}
USES = {
    END_ROUND: "Pay the rent, and end the round",
    START_JOB: "Reuse it",
    HELPED_JOB: "Reuse a card with Creative Community",
    PLAIN: "Finish: with the cards' own skills",
    BOOST: "Finish: with a boost from Creative Community",
    SELL: "Sell it",
    DONATE: "Donate it",
}


def question_of(state: State, rules: Rules) -> str:
    """Names the card or the job in hand."""
    if state.phase == USING:
        return f"What becomes of {card_name(rules, state.cards[state.picked])}?"
    if state.phase == BUILDING:
        cards = (card_name(rules, state.cards[it]) for it in members(state.job.cards))
        return f"The job is {' + '.join(cards)}. What now?"
    if state.phase == FETCHING:
        fate = {HELPED_JOB: "reused", BURN: "burned"}.get(state.purpose, "recycled")
        return f"Which card is {fate}?"
    return QUESTIONS[state.phase]


def label_of(state: State, rules: Rules, action: int) -> str:
    """A card goes by its face and where it lies."""
    if is_card(action):
        return _card(state, rules, action)
    if action in USES:
        return USES[action]
    if action == BURN:
        return "Burn it" if state.phase == USING else "Burn a stored card"
    if action >= SKILL:
        return SKILL_NAMES[action - SKILL]
    if action >= PAY:
        return purse_name(rules, action - PAY)
    if action >= WILD:
        return f"Finish: with Creative Community as {SKILL_NAMES[action - WILD]}"
    if action >= STORE:
        more = rise(state, rules, action - STORE)
        return f"Store it: with seat {action - STORE + 1}" + f" (rent +{more})" * bool(more > 0)
    return f"Recycle a card: {purse_name(rules, action - RECYCLE)} pays"


def _card(state: State, rules: Rules, place: int) -> str:
    card = state.cards[place]
    recycling = state.phase == FETCHING and state.purpose in (RECYCLE, RECYCLE + 1)
    words = card_name(rules, card) + f" (fee {fee_of(card)})" * bool(recycling)
    keeper = 1 if has(state.at[0], place) else 2
    where = "the table" if has(state.at[TABLE], place) else f"seat {keeper}'s storage"
    return f"{'Add from' if state.phase == BUILDING else 'From'} {where}: {words}"
