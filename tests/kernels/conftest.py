import numpy as np
import pytest

from ludometry.analysis.play.compiling import cache_folder
from ludometry.kernels.compiler import compile_entry
from ludometry.kernels.kit.rng import Rng, start


@pytest.fixture
def trials():
    """Calls `routine(rng, *args)` so many times on one stream, and gives what it returns."""

    def run(routine, count, *args, key=7, kind=np.int64):
        out = np.zeros(count, kind)

        def entry(key, out, args):
            rng = Rng()
            start(rng, key)
            for trial in range(len(out)):
                out[trial] = routine(rng, *args)

        compile_entry(entry, (key, out, args), cache_folder() / "code")(key, out, args)
        return out

    return run
