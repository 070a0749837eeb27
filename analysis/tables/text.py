"""From a file's bytes to text, whatever saved it."""

import re
import unicodedata
from pathlib import Path

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.tables import limits

_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "koi8-r"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1255", "cp1256", "cp874", "mac-roman"),
    *("cp932", "gb18030", "cp949", "big5hkscs"),
)
"""Those that spreadsheets and editors save. The fewer there are, the better the guess."""
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\u200e\u200f\ufeff\ufffe\uffff\ud800-\udfff]"
)


def read_text(path: Path) -> str:
    """A text file in any ordinary encoding, with `\\n` for its line ends."""
    return decode(read_bytes(path, limits.RULES_BYTES), str(path))[0]


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's content, unless it is over `limit` bytes."""
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Give the name of a file.")
        if path.stat().st_size <= limit:
            with path.open("rb") as file:
                if len(content := file.read(limit + 1)) <= limit:  # a pipe states no size
                    return content
    except FileNotFoundError:
        raise InputError(f"cannot find {path}. Check its name and folder.") from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}.") from None
    raise limits.too_large(str(path), f"{limit // limits.MEGABYTE} MB")


def decode(content: bytes, name: str) -> tuple[str, list[str]]:
    """The text, and a note if its encoding is a guess."""
    import chardet

    found = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)
    if not (encoding := found["encoding"]):
        raise InputError(
            f"{name} is not a text file. Save a table as CSV or .xlsx, and the rest as UTF-8 text."
        )
    text = re.sub(r"\r(?:\r?\n)?", "\n", content.decode(encoding, "replace").replace("\ufeff", ""))
    note = f"{name} was read as {encoding}. If names look wrong, save it as UTF-8."
    return text, [] if encoding.lower().startswith(("ascii", "utf")) else [note]


def tidy(text: str) -> str:
    """A cell or a name as it looks on screen: trimmed, on one line, with nothing invisible."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def without_fence(text: str) -> str:
    """Blank the fence lines around text that was copied from Markdown."""
    if not text[:200].lstrip().startswith("```"):
        return text
    return re.sub(r"(?m)^[ \t]*```\w*[ \t]*$", "", text)
