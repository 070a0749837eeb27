"""One hook at a time, for replays, tests and the conformance suite."""

from ludometry.kernels.engine.play import Engine, Kernel, start_streams
from ludometry.kernels.kit.language import Array
from ludometry.kernels.kit.rng import Rng, derive, start

RESET, MOVER, LEGAL, STEP, PICK, REDEAL, RESULT, STANDING, RECORD, KIND = range(10)


def stepping_entry(engine: Engine) -> Kernel:
    """Calls the hook that `call` names on a snapshot: a state with its streams, actions and row."""
    reset, legal, step, redeal = engine.reset, engine.legal, engine.step, engine.redeal
    turn, pick, result, rate = engine.turn, engine.pick, engine.result, engine.rate
    record, kind_of, options = engine.record, engine.kind_of, engine.options

    def stepping(call: int, a: int, b: int, snapshots: Array, rule_sets: Array) -> int:
        snapshot, rules = snapshots[0], rule_sets[0]
        state, setting = snapshot.state, snapshot.setting
        if call == RESET:
            start_streams(setting.seed, a, setting.seats, snapshot.dice, snapshot.streams)
            reset(state, rules, snapshot.dice)
        elif call == LEGAL:
            return legal(state, rules, snapshot.actions)
        elif call == STEP:
            step(state, rules, a, snapshot.dice)
        elif call == PICK:
            n = options(state, rules, snapshot.player, snapshot.actions)
            return pick(
                state, rules, snapshot.player, snapshot.actions, n, snapshot.streams.minds[a]
            )
        elif call == REDEAL:
            guess = Rng()
            start(guess, derive(1, b))
            redeal(state, rules, a, guess)
        elif call == RESULT:
            snapshot.answer = result(state, rules, a)
        elif call == STANDING:
            snapshot.answer = rate(state, rules, a)
        elif call == RECORD:
            record(state, rules, setting, a, snapshot.row)
        elif call == KIND:
            return kind_of(state, rules, a)
        return turn(state, setting)

    vars(stepping)["tracing"] = True
    return stepping
