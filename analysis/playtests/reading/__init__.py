"""Reading any number of logs, of any kind, as one list of plays."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from ludometry.analysis.base.errors import InputError, unknown
from ludometry.analysis.base.garbage import without_collection
from ludometry.analysis.playtests.reading import exports
from ludometry.analysis.playtests.reading.grid import Hints, Options
from ludometry.analysis.playtests.reading.headers import OPTIONS
from ludometry.analysis.playtests.reading.merging import once_each, unify_names
from ludometry.analysis.playtests.reading.plays import Reading
from ludometry.analysis.playtests.reading.spreadsheet import NOT_PLAYS, read_spreadsheet
from ludometry.analysis.tables import limits
from ludometry.analysis.tables.table import WORKBOOKS, quoted, read_sheets
from ludometry.analysis.tables.text import decode, read_bytes, without_fence

_CHOICES = {"cells": "score rank winner", "side": "first all", "rows": "1 2 3 4 5 6 7 8"}
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{\]])')
_XML = re.compile(r"\s*(This XML file does not appear[^<]*)?<(\?xml|!|plays\b|html|errors?\b|div)")
_COMMENTS = re.compile(r"\A\s*(//[^\n]*\s*)+(?=\{)")


def read_logs(
    paths: Sequence[Path], options: Options | None = None, hints: Hints | None = None
) -> Reading:
    """The plays in these files, each known by its content. `options` are those of `--column`."""
    options = options or {}
    for role, text in options.items():
        if role not in OPTIONS:
            raise unknown("role", role, OPTIONS, "--column")
        if role in _CHOICES and text not in _CHOICES[role].split():
            raise unknown(f"value of `{role}`", text, _CHOICES[role].split(), "--column")
    if not paths:
        raise InputError("no log to read. Give at least one file.")
    reading, used, pages = Reading(), set[str](), []
    digests: dict[bytes, Path] = {}
    with without_collection():
        for path in paths:
            content, name = read_bytes(path, limits.LOG_BYTES), str(path)
            if (digest := hashlib.sha256(content).digest()) in digests:
                reading.leave(name, f"the same file as {digests[digest]}")
                continue
            digests[digest] = path
            text = _export(content, name, reading)
            if _JSON.match(text):
                exports.read_bg_stats(text, name, reading)
            elif text:
                pages.append(exports.read_bgg(text, name, reading))
            else:
                sheets = read_sheets(content, name)
                reading.add(read_spreadsheet(sheets, options, hints or Hints(), used))
        once_each(reading)
        unify_names(reading.plays)
    for role in (role for role, text in options.items() if text and role not in used):
        headers = dict.fromkeys(name for one in reading.understood for name, _ in one.columns)
        fix = f"The columns are {quoted(headers)}." if headers else "An export has no columns."
        raise InputError(f"--column {role}={options[role]} fits no table in these logs. {fix}")
    if not reading.plays and all(one.why == NOT_PLAYS for one in reading.set_aside):
        raise InputError(f"{', '.join(map(str, paths))}: no plays are logged yet. Add some first.")
    held = len({where for _, plays in pages for where in plays})
    if (total := max((total for total, _ in pages), default=0)) > held:
        reading.notes.append(f"The pages hold {held:,} of {total:,.0f} logged plays.")
    return reading


def _export(content: bytes, name: str, reading: Reading) -> str:
    """The text of an app's export, or nothing if it is a table."""
    if content.startswith(WORKBOOKS):
        return ""
    if content.count(b"{") + content.count(b"<") - content.count(b"</") > limits.RECORDS:
        raise limits.too_large(name, f"{limits.RECORDS:,} records")
    text, notes = decode(content, name)
    text = _COMMENTS.sub("", without_fence(text))
    if len(text) < 1000 and re.match(r"\W*(401\W*)?unauthori[sz]ed", text, re.IGNORECASE):
        raise InputError(
            f"{name} holds a refusal, not plays: BoardGameGeek's API wants the token of a "
            "registered application. Register one there and send its token with the request."
        )
    if not (_JSON.match(text) or _XML.match(text)):
        return ""
    reading.notes += notes
    return text
