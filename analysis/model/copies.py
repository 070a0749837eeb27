"""Where the declarations are that a copy of a built-in game's code was written for."""

from importlib.resources import files
from pathlib import Path

from ludometry.analysis.base.errors import InputError

COPY_OF = "copy_of"
"""The key by which a copy names its game. The first release's copies say `game`."""
ORIGINAL = "original"
"""A copy's folder for the game's rules.toml and tables, as they were when it was made."""
_FIRST_RELEASE = Path(str(files("ludometry.data"))) / "first_release"


def declarations_for_copy(folder: Path, key: str, game_id: str) -> Path:
    """The folder with them. It is never the installed game's, which changes with each release."""
    first = _FIRST_RELEASE / game_id.replace("-", "_")
    home = first if key != COPY_OF and first.is_dir() else folder / ORIGINAL
    if not (home / "rules.toml").is_file():
        raise InputError(
            f"{home / 'rules.toml'} is missing. It declares what the code in {folder} reads. Put "
            f"it back, or take it from a new copy: ludometry new DIR --from {game_id} --code"
        )
    return home


def original_files(folder: Path) -> dict[str, bytes]:
    """A copy's declarations, by their names within it."""
    paths = sorted(path for path in folder.glob(f"{ORIGINAL}/*") if path.is_file())
    return {f"{ORIGINAL}/{path.name}": path.read_bytes() for path in paths}
