"""Numba's inference of types, changed in two ways.

A small number is read as a full one, so that a field's size never shows in a sum, a tuple or a
`return`. And a mistake does not end the inference, so that all can be reported at once.
"""

from typing import Any

from numba.core import errors, ir, typed_passes, typeinfer, types
from numba.core.compiler_machinery import register_pass
from numba.core.utils import OPERATORS_TO_BUILTINS

from ludometry.kernels.compiler.direct import operator_for
from ludometry.kernels.compiler.explain import explain
from ludometry.kernels.compiler.refusals import refused_as_typed
from ludometry.kernels.kit.checking import is_guarded
from ludometry.kernels.kit.mistakes import KernelError, SeveralKernelErrors

Failure = tuple[Exception, int]
"""An error and its line."""


class BrokenCallError(SeveralKernelErrors):
    """A called kernel has mistakes. With a guess at what it returns, its caller can be read on."""

    guess: Any = None


class Constraints(typeinfer.ConstraintNetwork):  # type: ignore[misc]
    """Goes on past errors of every kind."""

    def propagate(self, inferer: Any) -> list[Failure]:
        failures: list[Failure] = []
        for constraint in self.constraints:
            try:
                constraint(inferer)
            except Exception as error:
                failures.append((error, constraint.loc.line))
                if isinstance(error, BrokenCallError) and error.guess is not None:
                    inferer.add_type(constraint.target, error.guess, constraint.loc)
        return failures


class Inferer(typeinfer.TypeInferer):  # type: ignore[misc]
    """Collects its `failures`, and widens what is read."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.constraints, self.guarded = Constraints(), is_guarded(self.func_id.func)
        self.failures: list[Failure] = []
        self._calls: dict[Any, Any] = {}

    def constrain_statement(self, inst: Any) -> None:
        try:
            super().constrain_statement(inst)
        except errors.NumbaError as error:
            self.failures.append((error, inst.loc.line))

    def resolve_call(self, called: Any, args: Any, keywords: Any) -> Any:
        """Every call is met again each time that any type in the kernel has changed."""
        work = getattr(called, "typing_key", None)
        if work in OPERATORS_TO_BUILTINS and (found := operator_for(work, args)):
            return found[1]
        if (key := (called, *args, *keywords.items())) not in self._calls:
            self._calls[key] = super().resolve_call(called, args, keywords)
        return self._calls[key]

    def add_type(self, var: str, tp: Any, loc: Any, unless_locked: bool = False) -> None:
        if self.guarded and tp in (types.uint64, types.float32) and self._is_read(var):
            tp = types.int64 if tp == types.uint64 else types.float64
        super().add_type(var, _widened(tp), loc, unless_locked)

    def lock_type(self, var: str, tp: Any, loc: Any, **more: Any) -> None:
        super().lock_type(var, tp if var.startswith("arg.") else _widened(tp), loc, **more)

    def _is_read(self, name: str) -> bool:
        """Whether it comes from a field or an array, and not from the likes of `np.uint64(x)`."""
        made = self.func_ir._definitions[name][0]
        if not isinstance(made, ir.Expr):
            return False
        if made.op == "call":
            return not isinstance(self.typeof(made.func.name), types.NumberClass)
        return made.op in ("getattr", "getitem", "static_getitem", "pair_first")

    def typeof(self, name: str) -> Any:
        """A variable's type, or None if it is not known."""
        return self.typevars[name].type


@register_pass(mutates_CFG=True, analysis_only=False)
class Inference(typed_passes.NopythonTypeInference):  # type: ignore[misc]
    """Gives every variable a type, or raises every mistake that it met."""

    _name = "ludometry_inference"

    def run_pass(self, state: Any) -> bool:
        code, context = state.func_ir, state.typingctx
        inferer = Inferer(context, code, errors.WarningsFixer(errors.NumbaWarning))
        with context.callstack.register(state.targetctx.target, inferer, code.func_id, state.args):
            for place, (name, kind) in enumerate(zip(code.arg_names, state.args, strict=True)):
                inferer.seed_argument(name, place, kind)
            inferer.build_constraint()
            failures = inferer.failures + (inferer.propagate(raise_errors=False) or [])
            _raise_all(inferer, failures)
            state.typemap, state.return_type, state.calltypes = inferer.unify()
        return True


def _widened(kind: Any) -> Any:
    return types.int64 if type(kind) is types.Integer and kind.bitwidth < 64 else kind


def _raise_all(inferer: Inferer, failures: list[Failure]) -> None:
    found = [error for error, _ in failures if isinstance(error, KernelError)]
    own = [(error, line) for error, line in failures if not isinstance(error, KernelError)]
    if inferer.guarded:
        found += refused_as_typed(inferer.blocks, inferer.typeof)
        found += [explain(error, inferer.func_id.func, line) for error, line in own]
    if found:
        raise SeveralKernelErrors(found)
    if own:  # in our own code, for which the caller is to blame
        raise own[0][0]
