"""From a file's bytes to text, whatever saved it."""

import codecs
import re
import unicodedata
from pathlib import Path

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.tables import limits

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_PAGES = (
    *("cp1251", "cp1253", "cp1255", "cp1256", "cp874"),
    *("cp932", "gb18030", "cp949", "big5hkscs", "mac-roman", "cp850"),
)
_SIGNS_OF_PROSE = set("‘’“”„«»–—…•·€£°×÷±½¼¾§©®™¡¿µ\xa0")
XLSX_START, XLS_START = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_BINARY_STARTS = (XLSX_START, XLS_START, b"%PDF", b"\x89PNG", b"\xff\xd8", b"\x1f\x8b")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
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


def decode(content: bytes, name: str, declared: str = "") -> tuple[str, list[str]]:
    """The text, and a note if its encoding had to be guessed."""
    if content.startswith(_BINARY_STARTS):
        raise _not_text(name)
    notes = []
    encoding = _unicode_encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8" or content.startswith(codecs.BOM_UTF8):
            raise InputError(
                f"{name} is damaged: byte {error.start} is not {encoding.upper()} like the rest. "
                "Save it again as UTF-8."
            ) from None
        encoding = declared if _attempt(content, declared) else _code_page(content)
        text = content.decode(encoding, errors="replace")
        if encoding != declared:
            notes.append(
                f"{name} is not UTF-8, so it was read as {encoding}. "
                "If names look wrong, save it as UTF-8."
            )
    start = text[:4096]
    if len(_CONTROL.findall(start)) > len(start) / 50 or start.count("\0") > len(start) / 4:
        raise _not_text(name)
    text = text.replace("\ufeff", "").replace("\r\r\n", "\n").replace("\r\n", "\n")
    return text.replace("\r", "\n").removesuffix("\x1a"), notes


def tidy(text: str) -> str:
    """A cell or a name as it looks on screen: trimmed, on one line, with nothing invisible."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def without_fence(text: str) -> str:
    """Blank the fence lines around text that was copied from Markdown."""
    if not text[:200].lstrip().startswith("```"):
        return text
    return re.sub(r"(?m)^[ \t]*```\w*[ \t]*$", "", text)


def _unicode_encoding(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    start = content[:4096]
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 8 and min(even, odd) < max(even, odd) / 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _code_page(content: bytes) -> str:
    """The likeliest older encoding.

    A few accented names are too little for a statistical detector, which reads Muñoz as Muńoz.
    So the two Latin pages of Windows are believed whenever they give well-formed words.
    """
    found = re.findall(rb"[A-Za-z\x80-\xff\\\[\]^_`{}~@]+", content)
    words = list(dict.fromkeys(word for word in found if not word.isascii()))[:2000]
    sample = b" ".join(words)
    for page in ("cp1252", "cp1250"):
        if _is_latin(_attempt(sample, page)):
            return page
    import chardet

    pages = [page for page in _OTHER_PAGES if _attempt(sample, page)]
    guess = chardet.detect(sample, include_encodings=[*pages, "cp1252"])["encoding"]
    return codecs.lookup(guess).name if guess and _attempt(sample, guess) else "cp1252"


def _is_latin(sample: str) -> bool:
    accented = [sign for sign in sample if not sign.isascii() and sign not in _SIGNS_OF_PROSE]
    plain = sum(sign.isascii() and sign.isalpha() for sign in sample)
    misplaced = re.search(r"£[a-z]|[a-z][¿¡©®±¼½¾§][a-z]|[a-z][À-ÞŠŒŽŸ]|[^\0-\x7f]{4}", sample)
    letters = all(sign.isalpha() and sign not in "ƒˆªº" for sign in accented)
    return bool(sample) and letters and not misplaced and len(accented) <= plain + 1


def _attempt(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except (ValueError, LookupError):
        return ""


def _not_text(name: str) -> InputError:
    return InputError(
        f"{name} is not a text file. Save a table as CSV or .xlsx, and anything else as plain text."
    )
