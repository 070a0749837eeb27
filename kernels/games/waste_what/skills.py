"""What the ready skills can cover."""

from ludometry.kernels.kit import Rules, bit, count_bits, has, kernel, members

from .cards import CATEGORIES, MOST_COMPLEX
from .state import BOOST, COMMUNITY, PLAIN, WILD, State


@kernel
def power(state: State, skill: int) -> int:
    """The skill's level while it is ready, and 0 if it is used or out of the game."""
    level = state.level[skill]
    return level if has(state.ready, skill) else 0


@kernel
def boost(state: State, rules: Rules) -> int:
    """The levels that Creative Community can add to other skills."""
    community = power(state, COMMUNITY)
    return min(community, 1) if rules.community_boost.plus_one else community


@kernel
def wild(state: State, rules: Rules) -> int:
    """The level at which Creative Community can stand in for another skill, or 0."""
    community = power(state, COMMUNITY)
    return community if community >= rules.wild_level else 0


@kernel
def up_to(state: State, category: int, complexity: int) -> int:
    """This round's cards of a category and of at most that complexity."""
    return state.of_category[category] & state.within[min(max(complexity, 0), MOST_COMPLEX)]


@kernel
def easy_cards(state: State) -> int:
    """The cards that their own skill could reuse now, unaided."""
    cards = 0
    for category in range(CATEGORIES):
        cards |= state.of_category[category] & state.within[power(state, category)]
    return cards


@kernel
def keepers(state: State) -> int:
    """The cards that their own skill could reuse unaided, once it is ready."""
    cards = 0
    for category in range(CATEGORIES):
        cards |= state.of_category[category] & state.within[state.level[category]]
    return cards


@kernel
def coverable_alone(state: State, rules: Rules) -> int:
    """The cards that could be a job by themselves."""
    cards, extra, stand_in = 0, boost(state, rules), wild(state, rules)
    for category in range(CATEGORIES):
        boosted = state.level[category] + extra
        cards |= up_to(state, category, max(boosted if has(state.ready, category) else 0, stand_in))
    return cards


@kernel
def joint_power(state: State, categories: int) -> int:
    """The levels of these categories' ready skills, added up."""
    total = 0
    for category in members(categories):
        total += power(state, category)
    return total


@kernel
def most_covered(state: State, rules: Rules, categories: int, levels: int) -> int:
    """The most complexity that a job of these categories, with this joint power, could have."""
    lacking = categories & ~state.ready
    if not state.job.helped:
        return levels if lacking == 0 else 0
    most = levels + boost(state, rules) if lacking == 0 else 0
    if wild(state, rules) and count_bits(lacking) <= 1:
        for replaced in members(lacking or categories):
            most = max(most, levels - power(state, replaced) + wild(state, rules))
    return most


@kernel
def coverable_with_job(state: State, rules: Rules) -> int:
    """The cards that would leave the job coverable if they joined it."""
    job, cards = state.job, 0
    levels = joint_power(state, job.categories)
    for category in range(CATEGORIES):
        level = power(state, category)
        added = 0 if has(job.categories, category) else level
        most = most_covered(state, rules, job.categories | bit(category), levels + added)
        cards |= up_to(state, category, most - job.complexity)
    return cards


@kernel
def ways_to_cover(state: State, rules: Rules) -> int:
    """The set of actions that could finish the job."""
    job = state.job
    short, lacking = (
        job.complexity - joint_power(state, job.categories),
        job.categories & ~state.ready,
    )
    ways = bit(PLAIN) if (lacking == 0) & (short <= 0) else 0
    if not job.helped:
        return ways
    ways |= bit(BOOST) if (lacking == 0) & (boost(state, rules) >= max(short, 1)) else 0
    if wild(state, rules):
        for replaced in members(job.categories):
            enough = wild(state, rules) >= short + power(state, replaced)
            ways |= bit(WILD + replaced) if enough and lacking & ~bit(replaced) == 0 else 0
    return ways
