"""Many trials of one odds mechanic."""

from ludometry.kernels.engine import Kernel
from ludometry.kernels.language import Array
from ludometry.kernels.mistakes import KernelError
from ludometry.kernels.rng import Rng, derive, start

WIDEST_OUTCOME = 10_000


def sampling_entry(mechanic: Kernel) -> Kernel:
    """Counts the outcomes of one block of trials. `counts[WIDEST_OUTCOME]` is the outcome 0."""

    def sampling(
        seed: int, block: int, trials: int, rule_sets: Array, arguments: Array, counts: Array
    ) -> None:
        dice = Rng()
        key = derive(derive(2, seed), block)
        start(dice, key)
        for trial in range(trials):
            dice.key = derive(key, trial)  # a mechanic may begin rounds
            outcome = mechanic(rule_sets[0], arguments[0], dice) + 0
            if abs(outcome) > WIDEST_OUTCOME:
                raise KernelError("an odds mechanic must give an outcome from -10000 to 10000")
            counts[outcome + WIDEST_OUTCOME] += 1

    return sampling
