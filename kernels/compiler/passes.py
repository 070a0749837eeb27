"""Numba's passes over a kernel, less the work that only serves to free memory or to report.

Left alone, Numba works out where each variable dies ten times for each function. A kernel owns no
memory, so that is never needed.
"""

from types import CodeType
from typing import Any

from numba.core import ir_utils, rewrites, ssa, transforms, typed_passes, untyped_passes
from numba.core.compiler_machinery import FunctionPass, PassManager, register_pass

from ludometry.kernels.compiler.inference import Inference
from ludometry.kernels.compiler.unset import TrackingUnset
from ludometry.kernels.compiler.vetting import Vetting


class Passes(PassManager):  # type: ignore[misc]
    """Runs each pass without first spelling out the types of the kernel's arguments."""

    def _runPass(self, index: int, step: Any, state: Any) -> None:
        step.analysis = self._analysis
        step.run_pass(state)


@register_pass(mutates_CFG=True, analysis_only=False)
class Rewriting(untyped_passes.GenericRewrites):  # type: ignore[misc]
    """Finds the constants in indexes, powers, `print` and `raise`."""

    _name = "ludometry_rewriting"

    def run_pass(self, state: Any) -> bool:
        code = state.func_ir
        for kind in rewrites.rewrite_registry.rewrites["before-inference"]:
            rewrite = kind(state)
            for label in code.blocks:
                while rewrite.match(code, code.blocks[label], None, None):
                    code.blocks[label] = rewrite.apply()
        code.blocks = transforms.canonicalize_cfg(code.blocks)
        return True


@register_pass(mutates_CFG=False, analysis_only=False)
class Versioning(untyped_passes.ReconstructSSA):  # type: ignore[misc]
    """Gives each assignment a variable of its own, so that each may have its own type."""

    _name = "ludometry_versioning"

    def run_pass(self, state: Any) -> bool:
        code = ssa.reconstruct_ssa(state.func_ir)
        code._definitions = ir_utils.build_definitions(code.blocks)
        return True


@register_pass(mutates_CFG=False, analysis_only=False)
class Merging(typed_passes.PreLowerStripPhis):  # type: ignore[misc]
    """Where paths meet, has each assign to the variable that goes on."""

    _name = "ludometry_merging"

    def run_pass(self, state: Any) -> bool:
        code = self._strip_phi_nodes(state.func_ir)
        code._definitions = ir_utils.build_definitions(code.blocks)
        return True


def passes_for(function: Any, lowering: type[FunctionPass]) -> Passes:
    """All that takes `function` from bytecode to LLVM code."""
    code = function.__code__
    nests = any(isinstance(it, CodeType) for it in code.co_consts) or "reduce" in code.co_names
    inner = [untyped_passes.InlineClosureLikes, untyped_passes.MakeFunctionToJitFunction]
    passes = Passes("nopython")
    for step in (
        untyped_passes.TranslateByteCode,
        untyped_passes.FixupArgs,
        *(inner if nests else ()),
        untyped_passes.RewriteSemanticConstants,
        untyped_passes.DeadBranchPrune,
        Rewriting,
        untyped_passes.RewriteDynamicRaises,
        untyped_passes.DeadBranchPrune,
        untyped_passes.LiteralUnroll,
        TrackingUnset,
        Versioning,
        untyped_passes.DeadBranchPrune,
        untyped_passes.LiteralPropagationSubPipelinePass,
        Inference,
        Vetting,
        Merging,
        typed_passes.InlineOverloads,
        typed_passes.NoPythonSupportedFeatureValidation,
        lowering,
        typed_passes.NoPythonBackend,
    ):
        passes.add_pass(step, step.name())
    passes.finalize()
    return passes
