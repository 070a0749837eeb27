"""What can go wrong in a game's own code."""


class KernelError(Exception):
    """A mistake in a kernel: what it is and, where known, the file and line."""

    def __init__(self, cause: str, file: str = "", line: int = 0) -> None:
        super().__init__(cause, file, line)
        self.cause, self.file, self.line = cause, file, line

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.cause}" if self.file else self.cause
