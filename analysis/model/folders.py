"""Writing a designer's folder without harm to their own work."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.files import check_writable, whole_file

Ours = Callable[[Path], bool]


def write_folder(
    folder: Path, files: Mapping[str, str | bytes], force: bool, ours: Ours | None = None
) -> None:
    """Write the files, unless one would replace, or be overruled by, the designer's own work."""
    check_folder_files(folder, files, force, ours)
    for name, contents in files.items():
        with whole_file(folder / name) as scratch:
            scratch.write_bytes(_encoded(contents))


def check_folder_files(
    folder: Path, files: Mapping[str, str | bytes], force: bool, ours: Ours | None = None
) -> None:
    """Refuse what `write_folder` would. `ours` knows the files that may be replaced."""
    for name in ("game.py", "game/__init__.py"):
        if name not in files and (folder / name).exists():
            raise InputError(f"{folder} already holds the code of a game. Choose another folder.")
    for name, contents in files.items():
        check_writable(folder / name, force, partial(_replaceable, _encoded(contents), ours))


def _replaceable(contents: bytes, ours: Ours | None, path: Path) -> bool:
    return path.read_bytes() == contents or (ours is not None and ours(path))


def _encoded(contents: str | bytes) -> bytes:
    return contents.encode() if isinstance(contents, str) else contents
