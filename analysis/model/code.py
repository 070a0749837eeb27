"""A game's code: importing it, finding its hooks, and naming the line of a mistake in it."""

import hashlib
import importlib
import importlib.util
import inspect
import linecache
import os
import re
import sys
import threading
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from ludometry.analysis.base.errors import GameError, InputError
from ludometry.kernels.engine.play import Engine
from ludometry.kernels.kit.checking import checking_everything
from ludometry.kernels.kit.language import RulesError, is_kernel
from ludometry.kernels.kit.mistakes import KernelError
from ludometry.kernels.kit.records import Record

_HOOKS = {
    "reset": "state, rules, rng",
    "mover": "state",
    "legal": "state, rules, out",
    "step": "state, rules, action, rng",
    "result": "state, rules, seat",
    "redeal": "state, rules, seat, rng",
    "standing": "state, rules, seat",
    "measure": "state, rules, out",
    "choose": "state, rules, weights, actions, n, rng",
    "kind_of": "state, rules, action",
}
_REQUIRED = ("reset", "mover", "legal", "step", "result")
MOST_STATE_BYTES = 65_536
"""States live on a thread's stack, which is small on some systems."""
_NAMING = rb"""(from +\.?|import +|["'/])%b(\.\w|[/"']| +import|\s*$)"""
_importing = threading.Lock()


@dataclass(frozen=True, eq=False)
class Code:
    """An imported game. `folder` is the designer's, or None for a built-in game."""

    module: ModuleType
    folder: Path | None
    max_actions: int
    checked: bool

    def hook(self, name: str, default: Any = None) -> Any:
        """Something that the game defines, or `default`."""
        found = getattr(self.module, name, default)
        return default if name == "draw" and _draws_cards(found) else found

    @property
    def sources(self) -> dict[str, bytes]:
        """Its files by name, as they were when it was imported."""
        if self.folder is not None:
            return dict(self.module.__sources__)
        home = Path(self.module.__file__ or "").parent
        return {str(it.relative_to(home)): it.read_bytes() for it in home.rglob("*.py")}

    @cached_property
    def engine(self) -> Engine:
        """The game's hooks, checked for being there and taking the right arguments."""
        place = self.module.__file__
        state = self.hook("State")
        if not (isinstance(state, type) and issubclass(state, Record)):
            raise InputError(f"{place}: a game needs a `class State(Record)`.")
        if state.__dtype__.itemsize > MOST_STATE_BYTES:
            raise InputError(
                f"{place}: `State` may take {MOST_STATE_BYTES:,} bytes. Use small fields such as "
                'field("i1", 100), and keep what never changes in `Tables`.'
            )
        hooks = {name: self.hook(name) for name in _HOOKS if self.hook(name) or name in _REQUIRED}
        if faults := [it for name in hooks if (it := _hook_fault(name, hooks[name], place))]:
            raise _together(faults)
        tables = self.hook("Tables", Record)
        if not (isinstance(tables, type) and issubclass(tables, Record)):
            raise InputError(f"{place}: `Tables` is written `class Tables(Record)`.")
        return Engine(state, **hooks, max_actions=self.max_actions, checked=self.checked)

    @contextmanager
    def lending(self, *arrays: Any) -> Iterator[list[Any]]:
        """Rules and weights for kernels to read. All games share them, so none may write there."""
        if self.folder is None:
            yield list(arrays)
            return
        copies = [np.frombuffer(bytearray(it.view("u1")), it.dtype) for it in arrays]
        yield copies
        for array, lent in zip(arrays, copies, strict=True):
            if not np.array_equal(array.view("u1"), lent.view("u1")):
                names = [it for it in array.dtype.names if np.any(array[it] != lent[it])]
                raise GameError(
                    f"the game in {self.folder}: a kernel changes `{'`, `'.join(names)}`. Rules, "
                    "tables and weights are the same for all games: work on a copy in `State`."
                )

    def finite(self, metrics: Iterable[str], rows: Any) -> Any:
        """Rows of these metrics, unless a designer's `measure` has made one infinite."""
        if self.folder is not None and (infinite := np.isinf(rows)).any():
            name = list(metrics)[infinite.any(axis=0).argmax()]
            raise GameError(
                f"the game in {self.folder}: `measure` makes `{name}` infinite, which has no "
                "average. Leave it unset in a game where it has no value."
            )
        return rows

    @contextmanager
    def running(self) -> Iterator[None]:
        """Report a mistake in the game's code as bad input, with its file and line."""
        with _mistakes(self.folder, Path(self.module.__file__ or "").parent):
            yield


def _draws_cards(draw: Any) -> bool:
    """Whether a game's `draw` is a helper of its own, and not the hook that draws its picture."""
    if not inspect.isfunction(draw):
        return True
    parameters = inspect.signature(draw).parameters
    return "canvas" not in parameters and (is_kernel(draw) or len(parameters) != 3)


def _hook_fault(name: str, hook: Any, place: str | None) -> str | None:
    wanted = f"`def {name}({_HOOKS[name]})`"
    if not inspect.isfunction(hook):
        return f"{place}: a game needs a kernel {wanted}."
    line = f"{hook.__code__.co_filename}, line {hook.__code__.co_firstlineno}"
    if not is_kernel(hook):
        return f"{line}: `{name}` needs `@kernel` above it."
    if hook.__code__.co_argcount != len(_HOOKS[name].split()):
        return f"{line}: this hook is written {wanted}."
    return None


def code_path(folder: Path) -> Path | None:
    """The file that a designer's code starts from, if the folder has any."""
    paths = [path for path in (folder / "game.py", folder / "game/__init__.py") if path.is_file()]
    if len(paths) > 1:
        raise InputError(f"{folder} has both game.py and game/. Keep one of them.")
    return paths[0] if paths else None


def code_files(folder: Path) -> dict[str, bytes]:
    """What a copy of a designer's code needs: its Python, and the files and folders that it names.

    A folder is named by an import or within a string. A file's name may be worked out, as in
    `f"map{n}.json"`: then every file with that ending counts.
    """
    paths = {path for path in (*folder.glob("*"), *folder.glob("game/**/*")) if path.is_file()}
    source = b"".join(path.read_bytes() for path in sorted(paths) if path.suffix == ".py")
    endings = set(re.findall(rb"""\}[\w-]*(\.\w+)["']""", source))
    needed = {it for it in paths if it.name.encode() in source or it.suffix.encode() in endings}
    for inner in folder.iterdir():
        named = _NAMING % re.escape(os.fsencode(inner.name))
        if inner.is_dir() and _is_own(inner) and re.search(named, source, re.MULTILINE):
            needed |= {it for it in inner.rglob("*") if it.is_file() and it.suffix != ".pyc"}
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in sorted(needed | {it for it in paths if it.suffix == ".py"})
        if path != folder / "rules.toml"
    }


def _is_own(inner: Path) -> bool:
    """Whether a folder can be a part of the code, and is not a tool's, or another game."""
    apart = any((inner / name).exists() for name in ("pyvenv.cfg", "rules.toml"))
    return not (apart or inner.name.startswith((".", "__")) or inner.name == "game")


@cache
def built_in_code(game_id: str, max_actions: int) -> Code:
    """A built-in game's kernels."""
    module = importlib.import_module(f"ludometry.kernels.games.{game_id.replace('-', '_')}")
    return Code(module, None, max_actions, checking_everything())


def designers_code(path: Path, max_actions: int, checked: bool) -> Code:
    """A designer's code as it now stands on disk: after an edit it is imported afresh."""
    folder = path.parent.parent if path.name == "__init__.py" else path.parent
    sources = repr((folder, files := code_files(folder)))
    key = hashlib.sha256(f"{sources}{max_actions}{checked}".encode()).hexdigest()[:16]
    with _importing:
        code = _imported(path, folder, f"designers_game_{key}", max_actions, checked)
    vars(code.module)["__sources__"] = files
    return code


@cache
def _imported(path: Path, folder: Path, name: str, max_actions: int, checked: bool) -> Code:
    # As a package, so that `from . import x` finds the files beside it.
    spec = importlib.util.spec_from_file_location(
        name, path, submodule_search_locations=[str(path.parent)]
    )
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    # Python's bytecode cache misses a second edit of the same size within a second.
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    importlib.invalidate_caches()
    try:
        with _mistakes(folder, path.parent), _beside(folder, name), redirect_stdout(sys.stderr):
            spec.loader.exec_module(module)
    finally:
        sys.dont_write_bytecode = before
    for part in [each for key, each in sys.modules.items() if key.startswith(name)]:
        for value in vars(part).values():
            if is_kernel(value) and value.__module__.startswith(name):
                value.checked = checked
    return Code(module, folder, max_actions, checked)


@contextmanager
def _beside(folder: Path, package: str) -> Iterator[None]:
    """Let `import helpers` find a file in the folder, and keep it apart from other games' files."""
    before = set(sys.modules)
    sys.path.append(str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        for name in set(sys.modules) - before:
            file = getattr(sys.modules[name], "__file__", None)
            if file and Path(file) == folder / f"{name}.py":
                sys.modules[f"{package}:{name}"] = sys.modules.pop(name)


@contextmanager
def _mistakes(folder: Path | None, home: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except RulesError as error:
        raise InputError(f"these rules cannot be played: {error}") from None
    except KernelError as error:
        raise _together([_placed(it, folder, home) for it in error.each]) from error
    except SyntaxError as error:
        raise _at(Path(error.filename or home), error.lineno or 1, error.msg) from None
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [each for each in frames if folder and Path(each.filename).is_relative_to(folder)]
        own = [each for each in own if "site-packages" not in each.filename]
        if folder and not own and isinstance(error, IndexError | ValueError | ArithmeticError):
            # Numba's own checks, as of a tuple's index, name no line.
            raise GameError(f"the game in {folder}: {error}.") from error
        if not own:
            raise
        cause = f"{type(error).__name__}: {error}"
        raise _at(Path(own[-1].filename), own[-1].lineno or 1, cause) from error


def _placed(mistake: KernelError, folder: Path | None, home: Path) -> GameError:
    named = Path(mistake.file)
    file = named if named.is_absolute() else next(home.rglob(named.name or "?"), None)
    if file is None or not file.is_relative_to(home):
        return GameError(f"the game in {folder or home}: {mistake.cause}.")
    return _at(file, mistake.line, mistake.cause)


def _together(mistakes: Sequence[object]) -> GameError:
    count = [f"the game's code has {len(mistakes)} mistakes."] if len(mistakes) > 1 else []
    return GameError("\n".join([*count, *map(str, mistakes)]))


def _at(file: Path, line: int, cause: str) -> GameError:
    linecache.checkcache(str(file))
    source = linecache.getline(str(file), line).strip()
    return GameError(f"{file}, line {line}: {cause.rstrip('.')}.\n    {source}".rstrip())
