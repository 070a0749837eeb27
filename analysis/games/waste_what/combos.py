"""How much of the answer on combos rests on letting a combo hold a single category."""

from ludometry.analysis.questions.statistics import Statistic, metric, rate
from ludometry.analysis.questions.views import Say, View


def single_categories(accepted: Statistic) -> list[View]:
    """Such combos' share, and the figures on combos with and without them."""
    single = rate("combos of one category", "single_category_combos", "combos_tried")
    wins, tried = metric("win"), metric("combos_tried")
    worth = (wins - wins.under(combos="never")).called("what combos add to the games won")
    free, mixed = {"combo_mix": "any"}, {"combo_mix": "two-categories"}
    return [
        Say(
            "if any cards may be combined, {} of the combos tried hold a single category, which "
            "the rulebook neither shows nor forbids",
            single.under(free),
        ),
        Say(
            "for our baseline script, that is {}", single.under(free).by("baseline").smaller(1 / 4)
        ),
        Say(
            "if a combo must mix categories, a game has {} tries in place of {}, and {} pass in "
            "place of {}",
            *(it.under(reading) for it in (tried, accepted) for reading in (mixed, free)),
        ),
        Say(
            "allowing combos then changes the games won by {}, in place of {}",
            worth.under(mixed),
            worth.under(free),
        ),
    ]
