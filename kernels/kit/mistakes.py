"""What can go wrong in a game's own code."""


class KernelError(Exception):
    """A mistake in a kernel: what it is and, where known, the file and line."""

    def __init__(self, cause: str, file: str = "", line: int = 0) -> None:
        super().__init__(cause, file, line)
        self.cause, self.file, self.line = cause, file, line

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.cause}" if self.file else self.cause

    @property
    def each(self) -> list["KernelError"]:
        """The mistakes that this error reports."""
        return [self]


class SeveralKernelErrors(KernelError):
    """All the mistakes that one compilation found: the first on each line, in order."""

    def __init__(self, found: list[KernelError]) -> None:
        lines: dict[tuple[str, int], KernelError] = {}
        for mistake in (it for error in found for it in error.each):
            lines.setdefault((mistake.file, mistake.line), mistake)
        self._each = [lines[place] for place in sorted(lines)]
        super().__init__(*self._each[0].args)
        self.args = (self._each,)

    def __str__(self) -> str:
        return "\n".join(map(str, self._each))

    @property
    def each(self) -> list[KernelError]:
        """The mistakes that this error reports."""
        return self._each
