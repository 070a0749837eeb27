"""Reading any number of logs, of any kind, as one list of plays."""

import gc
import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ludometry.analysis.base.errors import InputError, unknown
from ludometry.analysis.playtests.exports import read_bg_stats, read_bgg
from ludometry.analysis.playtests.plays import Play, Reading
from ludometry.analysis.playtests.roles import OPTIONS, Hints
from ludometry.analysis.playtests.spreadsheet import NOT_PLAYS, read_spreadsheet
from ludometry.analysis.tables import limits
from ludometry.analysis.tables.table import quoted, read_sheets
from ludometry.analysis.tables.text import XLS_START, XLSX_START, decode, read_bytes, without_fence

_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{\]])')
_XML = re.compile(r"\s*(This XML file does not appear[^<]*)?<(\?xml|!|plays\b|html|errors?\b|div)")
_COMMENTS = re.compile(r"\A\s*(//[^\n]*\s*)+(?=\{)")


def read_logs(
    paths: Sequence[Path], overrides: Mapping[str, str] | None = None, hints: Hints | None = None
) -> Reading:
    """The plays in these files. `overrides` is `--column role=header`."""
    hints = replace(hints or Hints(), overrides=overrides or {}, used=set())
    _check_overrides(hints.overrides)
    if not paths:
        raise InputError("no log to read. Give at least one file.")
    reading = Reading()
    digests: dict[bytes, Path] = {}
    with without_collection():
        for path in paths:
            content = read_bytes(path, limits.LOG_BYTES)
            digest = hashlib.sha256(content).digest()
            if digest in digests:
                reading.leave(str(path), f"the same file as {digests[digest]}")
            else:
                digests[digest] = path
                _read_file(content, str(path), hints, reading)
        _check_used(hints, reading)
        reading.plays = list(_once_each(reading))
        _unify_spellings(reading.plays)
    if not reading.plays and all(one.why == NOT_PLAYS for one in reading.set_aside):
        raise InputError(f"{', '.join(map(str, paths))}: no plays are logged yet. Add some first.")
    _note_lone_players(reading)
    return reading


def _read_file(content: bytes, name: str, hints: Hints, reading: Reading) -> None:
    """A file is known by its content, whatever it is called."""
    if not content.startswith((XLSX_START, XLS_START)):
        declared = re.match(rb"<\?xml[^<>]*encoding=[\"']([\w-]+)", content[:200])
        text, notes = decode(content, name, declared[1].decode() if declared else "")
        text = _COMMENTS.sub("", without_fence(text))
        for start, reader in ((_JSON, read_bg_stats), (_XML, read_bgg)):
            if start.match(text):
                reading.notes += notes
                return reader(text, name, reading)
    return read_spreadsheet(read_sheets(content, name), hints, reading)


def _check_overrides(overrides: Mapping[str, str]) -> None:
    for role in overrides:
        if role not in OPTIONS:
            raise unknown("role", role, OPTIONS, "--column")
    if overrides.get("cells", "score") not in ("score", "rank", "winner"):
        raise unknown("kind of cell", overrides["cells"], ("score", "rank", "winner"), "--column")


def _check_used(hints: Hints, reading: Reading) -> None:
    """An override may suit only some of the files, but it must suit one."""
    for role, header in hints.overrides.items():
        if header and role not in hints.used:
            headers = dict.fromkeys(name for one in reading.understood for name, _ in one.columns)
            fix = f"The columns are {quoted(headers)}." if headers else "An export has no columns."
            raise InputError(f"--column {role}={header} fits no table in these logs. {fix}")


def _once_each(reading: Reading) -> Iterator[Play]:
    first: dict[str, Play] = {}
    for play in reading.plays:
        if play.identity and first.setdefault(play.identity, play) is not play:
            reading.leave(play.where, f"already read as {first[play.identity].where}")
        else:
            yield play


def _note_lone_players(reading: Reading) -> None:
    """A slip in one row's id, date or title cuts that row off from its play."""
    lone = [play for play in reading.plays if len(play.entries) == 1 and play.columns]
    if 0 < len(lone) < len(reading.plays) / 2:
        reading.notes.append(
            f"{lone[0].where} is a play with one player ({len(lone):,} in all). "
            "If it belongs to another, check its id, date and title."
        )


def _unify_spellings(plays: list[Play]) -> None:
    """`ann` and `Ann` are one player, under the spelling used most. So with titles and the rest."""
    entries = [entry for play in plays for entry in play.entries]
    for owners, field in (
        (entries, "name"),
        (entries, "faction"),
        (plays, "game"),
        (plays, "version"),
    ):
        usual = _usual(getattr(owner, field) or "" for owner in owners)
        for owner in owners if usual else ():
            if (text := getattr(owner, field)) in usual:
                setattr(owner, field, usual[text])


def _usual(texts: Iterable[str]) -> dict[str, str]:
    first: dict[str, str] = {}
    spellings = [text for text, _ in Counter(texts).most_common()]
    usual = {text: first.setdefault(text.casefold(), text) for text in spellings}
    return {text: other for text, other in usual.items() if text != other}


@contextmanager
def without_collection() -> Iterator[None]:
    """Reading makes millions of objects and no cycles, so looking for cycles only slows it."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.freeze()  # and thaw: the new objects count as old, and are not searched at once
            gc.unfreeze()
            gc.enable()
