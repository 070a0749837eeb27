"""Numba's pipeline with our lowering and linking, and calls from one kernel to another."""

import inspect
from functools import cache
from typing import Any

from numba.core import cgutils, compiler, errors, typed_passes, types
from numba.core.compiler_machinery import register_pass
from numba.core.registry import cpu_target
from numba.core.typing.templates import signature

from ludometry.kernels import kit
from ludometry.kernels.compiler import intrinsics, vectors  # noqa: F401 (they register themselves)
from ludometry.kernels.compiler.checks import CheckedLower, PlainLower
from ludometry.kernels.compiler.explain import explain
from ludometry.kernels.compiler.lanes import KIND, form_for
from ludometry.kernels.compiler.linking import EntryLibrary, KernelLibrary
from ludometry.kernels.compiler.vetting import Vetting
from ludometry.kernels.engine.lanes import succeeds
from ludometry.kernels.kit.checking import is_checked
from ludometry.kernels.kit.language import UNREGISTERED
from ludometry.kernels.kit.mistakes import KernelError

_MISUSE = "counts and indexes within its array, and values that fit it"
_compiling: dict[Any, bool] = {}
"""The kernels being compiled, each called by the one before, and whether they are checked."""


@register_pass(mutates_CFG=True, analysis_only=False)
class Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    """Lowers a kernel into a library that waits, and an entry point into one that links."""

    _name = "ludometry_lowering"

    @property
    def lowering_class(self) -> Any:
        return CheckedLower if self._checked else PlainLower

    def run_pass(self, state: Any) -> Any:
        function = state.func_id.func
        self._checked = _compiling.get(function, is_checked(function))
        kind = KernelLibrary if state.flags.no_compile else EntryLibrary
        state.library = kind(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.tracing = getattr(function, "tracing", False)
        state.library.stop_if, state.library.needs = None, _MISUSE
        state.library.enable_object_caching()
        return super().run_pass(state)


class Pipeline(compiler.CompilerBase):  # type: ignore[misc]
    """The usual passes, with our vetting and lowering."""

    def define_pipelines(self) -> list[Any]:
        passes = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.passes = [
            (Lowering if step is typed_passes.NativeLowering else step, words)
            for step, words in passes.passes
        ]
        passes.add_pass_after(Vetting, typed_passes.NopythonTypeInference)
        passes.finalize()
        return [passes]


def register_new_kernels() -> None:
    """Let compiled code call the kernels and record classes declared since the last time."""
    while UNREGISTERED:
        declared = UNREGISTERED.pop()
        if isinstance(declared, type):
            intrinsics.register_record(declared)
        else:
            register_kernel(declared)


def register_kernel(function: Any) -> None:
    """Let compiled code call `function`."""
    parameters = inspect.signature(function)

    def typer(*args: Any, **keywords: Any) -> Any:
        try:
            given = parameters.bind(*args, **keywords).arguments
        except TypeError as error:
            message = f"kit: the call does not fit `{function.__name__}("
            raise errors.TypingError(f"{message}{', '.join(parameters.parameters)})`") from error
        typeof = cpu_target.typing_context.resolve_value_type
        widened = tuple(
            _widened(given[name] if name in given else typeof(parameter.default))
            for name, parameter in parameters.parameters.items()
        )
        returned = _compiled(function, widened, _held(function)).signature.return_type
        return signature(returned, *widened).replace(pysig=parameters)

    def lower(context: Any, builder: Any, called: Any, args: Any) -> Any:
        result = _compiled(function, called.args, _held(function))
        context.add_linking_libs([result.library])
        if _in_kit(_caller()) or not (_in_kit(function) and _compiling.get(_caller())):
            return context.call_internal(builder, result.fndesc, called, args)
        # A mistake that the kit meets is its caller's, whose line is the one to name.
        status, value = context.call_internal_no_propagate(builder, result.fndesc, called, args)
        cause = f"`{function.__name__}` needs {result.library.needs}"
        context.active_code_library.stop_if(status.is_error, cause)
        return value

    intrinsics.register(function, typer, lower)


def _caller() -> Any:
    return next(reversed(_compiling), None)


def _in_kit(function: Any) -> bool:
    return function in vars(kit).values()


def _held(function: Any) -> bool:
    """Whether a call is checked. The kit's routines are whenever their caller is."""
    return is_checked(function) or (_in_kit(function) and _compiling.get(_caller(), False))


def _widened(kind: Any) -> Any:
    """Every small integer is passed as int64, so that a kernel is compiled just once."""
    kind = types.unliteral(kind)
    return types.int64 if isinstance(kind, types.Integer) and kind != types.uint64 else kind


@cache
def _compiled(function: Any, args: tuple[Any, ...], checked: bool) -> Any:
    function = form_for(function, args)
    place = (function.__code__.co_filename, function.__code__.co_firstlineno)
    if function in _compiling:
        raise KernelError(f"`{function.__name__}` calls itself: use a loop instead", *place)
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt, flags.error_model = False, "numpy"
    contexts = (cpu_target.typing_context, cpu_target.target_context)
    _compiling[function] = checked
    try:
        result = compiler.compile_extra(
            *contexts, function, args, None, flags, {}, pipeline_class=Pipeline
        )
    except KernelError:
        raise
    except Exception as error:
        if function.__module__.startswith("ludometry.") and len(_compiling) > 1:
            # The caller passed the wrong thing, so its line is the one to name.
            why = explain(error, function)
            message = f"kit: `{function.__name__}` cannot take these values ({why})"
            raise errors.TypingError(message) from error
        raise explain(error, function) from error
    finally:
        del _compiling[function]
    returned = result.signature.return_type
    if isinstance(returned, types.Optional) or (returned == types.none and _answers(function)):
        raise KernelError(f"`{function.__name__}` must `return` a value on every path", *place)
    whole = isinstance(returned, types.Integer | types.Boolean) or returned == KIND
    if getattr(function, "is_mechanic", False) and not whole:
        raise KernelError(f"`{function.__name__}` must `return` a whole number", *place)
    if _holds_memory(returned) and intrinsics.makes_memory(result.library):
        raise KernelError(
            f"`{function.__name__}` returns a record or array, and those that it makes end with "
            "it. Pass one in to be filled",
            *place,
        )
    return result


def _answers(function: Any) -> bool:
    """Whether this is a hook that the engine expects a number from."""
    hooks = ("mover", "legal", "result", "standing", "choose", "kind_of")
    from_engine = _caller() is None or _caller().__module__.startswith("ludometry.kernels.")
    return from_engine and function.__name__ in hooks


def _holds_memory(kind: Any) -> bool:
    if isinstance(kind, types.BaseTuple):
        return any(map(_holds_memory, kind))
    return isinstance(kind, types.Record | types.Array)


@cache
def _attempted(function: Any, args: tuple[Any, ...]) -> Any:
    try:
        return _compiled(function, args, is_checked(function))
    except (KernelError, errors.NumbaError):
        return None


def _lower_succeeds(context: Any, builder: Any, called: Any, args: Any) -> Any:
    attempt, *kinds = called.args
    result = _attempted(attempt.typing_key, tuple(kinds))
    if result is None:
        return cgutils.false_bit
    context.add_linking_libs([result.library])
    status, _ = context.call_internal_no_propagate(
        builder, result.fndesc, result.signature, args[1:]
    )
    return status.is_ok


intrinsics.register(
    succeeds, lambda *args: signature(types.boolean, *map(_widened, args)), _lower_succeeds
)
