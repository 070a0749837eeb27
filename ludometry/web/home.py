"""Where the app keeps a game's versions, plays and reports, and how it notices a saved file."""

import csv
import io
import itertools
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.model.loading import built_in_ids, rules_file
from ludometry.analysis.tables.sheet import as_text

ORIGINAL = "Original"
_VERSIONS, _PLAYS, _REPORTS = _OURS = ("versions", "plays", "reports")
_WATCHED = (".py", ".toml", ".csv", ".tsv", ".xlsx", ".txt", ".json")
_DEEPEST = 3


@dataclass(frozen=True)
class Home:
    """A designer's own folder or, for a built-in game, one that is made when first needed."""

    source: str

    @property
    def folder(self) -> Path:
        """All that the app writes is in here."""
        return Path(f"my-{self.source}" if self.source in built_in_ids() else self.source)

    @property
    def reports(self) -> Path:
        """Where reports go."""
        return self.folder / _REPORTS

    def versions(self) -> list[str]:
        """The names of the original and of each saved version."""
        folders = sorted((self.folder / _VERSIONS).glob("[!.]*/"))
        return [ORIGINAL, *(it.name for it in folders if rules_file(it).is_file())]

    def source_of(self, version: str) -> str:
        """What `load` takes for a version."""
        return self.source if version == ORIGINAL else str(self.folder / _VERSIONS / version)

    def place_for(self, name: str) -> Path:
        """The folder for a new version."""
        if not re.fullmatch(r"[^\W_]([\w .,+=-]{0,58}\w)?", name):
            raise InputError("name it with up to 60 letters, digits, spaces and dashes.")
        if name.lower() in map(str.lower, self.versions()):
            raise InputError(f"there is already a version called {name}. Choose another name.")
        return Path(self.source_of(name))

    def log(self, rows: Sequence[Mapping[str, str]]) -> Path:
        """Add a play to the log, once. A log that the designer has reshaped is left as it is."""
        header, lines = _csv([list(rows[0])]), _csv([list(row.values()) for row in rows])
        names = (f"against-bots-{number}.csv" for number in itertools.count(2))
        for name in itertools.chain(["against-bots.csv"], names):
            path = self.folder / _PLAYS / name
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                before = path.read_bytes() if path.exists() else b""
                if rows[0]["play"].encode() in before:
                    break
                if not before or before.replace(b"\r", b"").startswith(header):
                    lead = b"\n" * (not before.endswith(b"\n")) if before else header
                    with path.open("ab") as file:
                        file.write(lead + lines)
                    break
            except OSError as error:
                raise InputError(f"cannot add this play to {path}: {error.strerror}.") from None
        return path


def _csv(rows: list[list[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(as_text, row) for row in rows)
    return text.getvalue().encode()


def stamp_of(source: str) -> int:
    """A number that changes when any of a game's files is saved."""
    found = []
    for folder, inner, names in () if source in built_in_ids() else os.walk(source):
        deep = len(Path(folder).relative_to(source).parts) >= _DEEPEST
        inner[:] = [it for it in inner if not (deep or it[0] in "._" or it in _OURS)]
        for name in names:
            if name.lower().endswith(_WATCHED) and name[0] not in ".~":
                with suppress(OSError):  # an editor is replacing it
                    facts = Path(folder, name).stat()
                    found.append((folder, name, facts.st_mtime_ns, facts.st_size))
    return hash(frozenset(found))
