"""Many trials of one odds mechanic."""

from ludometry.kernels.engine import Kernel
from ludometry.kernels.language import Array, scratch
from ludometry.kernels.mistakes import KernelError
from ludometry.kernels.rng import Rng, U, derive, start

WIDEST_OUTCOME = 10_000
_OUTCOMES = 2 * WIDEST_OUTCOME + 1


def sampling_entry(mechanic: Kernel) -> Kernel:
    """Counts the outcomes of one block of trials. `counts[WIDEST_OUTCOME]` is the outcome 0."""

    def sampling(
        seed: int, block: int, trials: int, rule_sets: Array, arguments: Array, counts: Array
    ) -> None:
        dice = Rng()
        # Counted on the stack, where the compiler can see that no count overwrites a rule.
        found = scratch(_OUTCOMES)
        start(dice, derive(derive(2, seed), block))
        for _ in range(trials):
            dice.key += U(1)  # a mechanic may begin rounds, each trial its own
            dice.round = 0
            outcome = mechanic(rule_sets[0], arguments[0], dice) + 0
            if not -WIDEST_OUTCOME <= outcome <= WIDEST_OUTCOME:
                raise KernelError("an odds mechanic must give an outcome from -10000 to 10000")
            found[outcome + WIDEST_OUTCOME] += 1
        for place in range(_OUTCOMES):
            counts[place] += found[place]

    return sampling
