"""What every part of our lowering shares: the kernel's mode, and stopping with a line."""

from pathlib import Path
from typing import Any

from numba.core import lowering, types

from ludometry.kernels.kit.mistakes import KernelError


class Stopping(lowering.Lower):  # type: ignore[misc]
    """A `guarded` kernel stops where Python would go on and give another answer.

    A `checked` one also stops where Python would stop, and at a number too large to hold.
    """

    def pre_lower(self) -> None:
        super().pre_lower()
        self.checked, self.guarded = self.library.checked, self.library.guarded
        self.library.stop_if, self.library.symbol = self.stop_if, self.function.name

    def lower_static_raise(self, inst: Any) -> None:
        if self.checked or self.guarded:
            self.stop(" ".join(map(str, inst.exc_args or ())) or "this check failed")
        else:
            super().lower_static_raise(inst)

    def kind_of(self, name: str) -> Any:
        """A variable's type. One that may be None is stopped by Numba when it is."""
        kind = types.unliteral(self.typeof(name))
        return kind.type if isinstance(kind, types.Optional) else kind

    def stop_if(self, condition: Any, cause: str, line: int = 0) -> None:
        """Stop the run if `condition` holds there."""
        with self.builder.if_then(condition, likely=False):
            self.stop(cause, line)

    def stop(self, cause: str, line: int = 0) -> None:
        """Stop the run, naming the line being lowered unless another is given."""
        place = (Path(self.loc.filename).name, line or self.loc.line)
        self.call_conv.return_user_exc(self.builder, KernelError, (cause, *place))
