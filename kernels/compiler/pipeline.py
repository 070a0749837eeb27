"""Numba's pipeline with our lowering and linking, and calls from one kernel to another."""

import inspect
from collections.abc import Iterator
from functools import cache
from typing import Any

from numba.core import cgutils, compiler, errors, typed_passes, types
from numba.core.compiler_machinery import register_pass
from numba.core.registry import cpu_target
from numba.core.typing.templates import signature

from ludometry.kernels import kit
from ludometry.kernels.compiler import intrinsics, vectors  # noqa: F401 (they register themselves)
from ludometry.kernels.compiler.direct import call_kernel
from ludometry.kernels.compiler.explain import explain
from ludometry.kernels.compiler.inference import BrokenCallError
from ludometry.kernels.compiler.lanes import KIND, form_for
from ludometry.kernels.compiler.linking import EntryLibrary, KernelLibrary
from ludometry.kernels.compiler.naming import Naming, holds_memory
from ludometry.kernels.compiler.passes import passes_for
from ludometry.kernels.compiler.refusals import refused_as_written
from ludometry.kernels.compiler.sums import Summing
from ludometry.kernels.compiler.watchdog import Watching
from ludometry.kernels.engine.lanes import succeeds
from ludometry.kernels.kit.checking import is_checked, is_guarded
from ludometry.kernels.kit.language import UNREGISTERED
from ludometry.kernels.kit.mistakes import KernelError, SeveralKernelErrors

_PROMISES = {int: types.int64, float: types.float64, bool: types.boolean}
_compiling: dict[Any, bool] = {}
"""The kernels being compiled, each called by the one before, and whether they are checked."""


class Lower(Watching, Summing, Naming):
    """Numba's lowering, with all our changes."""


@register_pass(mutates_CFG=True, analysis_only=False)
class Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    """Lowers a kernel into a library that waits, and an entry point into one that links."""

    _name = "ludometry_lowering"

    @property
    def lowering_class(self) -> Any:
        return Lower

    def run_pass(self, state: Any) -> Any:
        function = state.func_id.func
        kind = KernelLibrary if state.flags.no_compile else EntryLibrary
        state.library = kind(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.tracing = getattr(function, "tracing", False)
        state.library.inlined = getattr(function, "inlined", False)
        state.library.checked = _compiling.get(function, is_checked(function))
        state.library.guarded = is_guarded(function)
        state.library.enable_object_caching()
        return super().run_pass(state)


class Pipeline(compiler.CompilerBase):  # type: ignore[misc]
    """Our passes, in place of the usual ones."""

    def define_pipelines(self) -> list[Any]:
        return [passes_for(self.state.func_id.func, Lowering)]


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
        status, value = call_kernel(context, builder, result.fndesc, args)
        stopped = cgutils.is_not_null(builder, status)
        if _in_kit(_caller()) or not (_in_kit(function) and _compiling.get(_caller())):
            with builder.if_then(stopped, likely=False):
                builder.ret(status)
        else:  # a mistake that the kit meets is its caller's, whose line is the one to name
            cause = f"`{function.__name__}` needs {result.library.needs}"
            context.active_code_library.stop_if(stopped, cause)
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


def _compiled(function: Any, args: tuple[Any, ...], checked: bool) -> Any:
    function = form_for(function, args)
    if function in _compiling:
        raise _mistake(function, "calls itself: use a loop instead")
    result = _compiled_once(function, args, checked)
    if isinstance(result, KernelError):
        broken = BrokenCallError([result])
        promised = _PROMISES.get(function.__annotations__.get("return"))
        broken.guess = promised or (None if _caller() and is_guarded(_caller()) else types.int64)
        raise broken
    return result


@cache
def _compiled_once(function: Any, args: tuple[Any, ...], checked: bool) -> Any:
    """The compiled kernel, or else its mistakes."""
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.nrt, flags.error_model = False, "numpy"
    contexts = (cpu_target.typing_context, cpu_target.target_context)
    found = list(refused_as_written(function)) if is_guarded(function) else []
    _compiling[function] = checked
    try:
        result = compiler.compile_extra(
            *contexts, function, args, None, flags, {}, pipeline_class=Pipeline
        )
    except KernelError as error:
        return SeveralKernelErrors([*found, error])
    except Exception as error:
        if function.__module__.startswith("ludometry.") and len(_compiling) > 1:
            # The caller passed the wrong thing, so its line is the one to name.
            why = explain(error, function)
            message = f"kit: `{function.__name__}` cannot take these values ({why})"
            raise errors.TypingError(message) from error
        return SeveralKernelErrors(found or [explain(error, function)])
    finally:
        del _compiling[function]
    found += [_mistake(function, fault) for fault in _faults(function, result)]
    return SeveralKernelErrors(found) if found else result


def _faults(function: Any, result: Any) -> Iterator[str]:
    """What is wrong with a kernel as a whole."""
    returned, library = result.signature.return_type, result.library
    if isinstance(returned, types.Optional) or (returned == types.none and _answers(function)):
        yield "must `return` a value on every path"
    whole = isinstance(returned, types.Integer | types.Boolean) or returned == KIND
    if getattr(function, "is_mechanic", False) and not whole:
        yield "must `return` a whole number"
    if holds_memory(returned) and library.makes_memory:
        yield (
            "returns a record or array, and those that it makes end with it. Pass one in to be "
            "filled"
        )
    if library.guarded and library.stack_bytes > intrinsics.MOST_STACK_BYTES:
        yield (
            f"makes {library.stack_bytes:,} bytes of records and `scratch`, with the kernels that "
            f"it calls, and the most is {intrinsics.MOST_STACK_BYTES:,}. Use small fields, such "
            'as field("i1", 100)'
        )


def _mistake(function: Any, fault: str) -> KernelError:
    code = function.__code__
    return KernelError(f"`{function.__name__}` {fault}", code.co_filename, code.co_firstlineno)


def _answers(function: Any) -> bool:
    """Whether this is a hook that the engine expects a number from."""
    hooks = ("mover", "legal", "result", "standing", "choose", "kind_of")
    from_engine = _caller() is None or _caller().__module__.startswith("ludometry.kernels.")
    return from_engine and function.__name__ in hooks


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
    return cgutils.is_null(builder, call_kernel(context, builder, result.fndesc, args[1:])[0])


intrinsics.register(
    succeeds, lambda *args: signature(types.boolean, *map(_widened, args)), _lower_succeeds
)
