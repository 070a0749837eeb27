"""Many trials of one odds mechanic."""

from ludometry.kernels.engine.lanes import LANES, DiceAbreast, count_lanes, succeeds
from ludometry.kernels.engine.play import Kernel
from ludometry.kernels.kit.language import Arguments, Array, Rules, kernel, scratch
from ludometry.kernels.kit.mistakes import KernelError
from ludometry.kernels.kit.moves import fill
from ludometry.kernels.kit.pulse import heed
from ludometry.kernels.kit.rng import Rng, U, derive, start

WIDEST_OUTCOME = 10_000
_OUTCOMES = 2 * WIDEST_OUTCOME + 1


def sampling_entry(mechanic: Kernel, backed: bool = True) -> Kernel:
    """Counts the outcomes of one block of trials, and says how many of them ran abreast.

    `counts[WIDEST_OUTCOME]` is the outcome 0. Only a mechanic that is `backed` by an exact answer
    or a test, which would show a fault, is tried abreast.
    """
    vars(mechanic)["is_mechanic"] = True
    # After each look for a Ctrl-C the rules are read anew, which is most of a short trial's time.
    between_looks = 1 if vars(mechanic)["checked"] else 1024

    @kernel
    def abreast(key: int, trials: int, rules: Rules, given: Arguments, found: Array) -> None:
        dice = DiceAbreast()
        start(dice.stream, key)
        for _ in range(trials // LANES):
            count_lanes(mechanic(rules, given, dice) + WIDEST_OUTCOME, found)

    def sampling(
        seed: int, block: int, trials: int, rule_sets: Array, arguments: Array, counts: Array
    ) -> int:
        # Counted on the stack, where the compiler can see that no count overwrites a rule.
        found, dice, key = scratch(_OUTCOMES), Rng(), derive(derive(2, seed), block)
        done = trials - trials % LANES
        if not (
            backed and succeeds(abreast, derive(key, 0), done, rule_sets[0], arguments[0], counts)
        ):
            fill(counts, 0)
            done = 0
        start(dice, key)
        for first in range(done, trials, between_looks):
            heed()
            for _ in range(min(between_looks, trials - first)):
                dice.key += U(1)  # a mechanic may begin rounds, each trial its own
                dice.round = 0
                outcome = mechanic(rule_sets[0], arguments[0], dice)
                if not -WIDEST_OUTCOME <= outcome <= WIDEST_OUTCOME:
                    raise KernelError("an odds mechanic must give an outcome from -10000 to 10000")
                found[outcome + WIDEST_OUTCOME] += 1
        for place in range(_OUTCOMES):
            counts[place] += found[place]
        return done

    return sampling
