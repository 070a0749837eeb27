"""The pieces of Numba that we override or reach into, none of which it promises to keep.

An override of a method that has gone would never be called, and a check would be lost unseen.
"""

import numba
from numba.core import (
    codegen,
    compiler,
    compiler_machinery,
    lowering,
    typed_passes,
    typeinfer,
    untyped_passes,
)
from numba.core.serialize import NumbaPickler

PIECES = {
    lowering.Lower: (
        "pre_lower pre_block lower_inst lower_assign lower_expr lower_call lower_getitem "
        "lower_setitem lower_static_raise lower_block lower_binop alloca getvar loadvar storevar "
        "_cast_var"
    ),
    typeinfer.TypeInferer: "add_type lock_type constrain_statement resolve_call",
    typeinfer.ConstraintNetwork: "propagate",
    compiler_machinery.PassManager: "_runPass",
    typed_passes.PreLowerStripPhis: "run_pass _strip_phi_nodes",
    untyped_passes.GenericRewrites: "run_pass",
    untyped_passes.ReconstructSSA: "run_pass",
    typed_passes.NativeLowering: "lowering_class run_pass",
    typed_passes.NopythonTypeInference: "run_pass",
    codegen.JITCodeLibrary: (
        "finalize _optimize_functions _get_module_for_linking _finalize_final_module _finalized"
    ),
    compiler.CompilerBase: "define_pipelines",
    compiler.CompileResult: "_reduce _rebuild _find_referenced_environments",
    NumbaPickler: "reducer_override",
}


def assert_all_there() -> None:
    """Refuse to run on a Numba that lacks any of the pieces."""
    missing = [
        f"{owner.__name__}.{name}"
        for owner, names in PIECES.items()
        for name in names.split()
        if not hasattr(owner, name)
    ]
    if missing:
        raise ImportError(
            f"ludometry cannot compile with Numba {numba.__version__}, which lacks "
            f"{', '.join(missing)}. Install ludometry again, to get the Numba that it names."
        )
