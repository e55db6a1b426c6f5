"""Turning a user's file into text."""

import codecs
import logging
import re
import unicodedata
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from ssr_panel.errors import InputError
from ssr_panel.files import read_bytes
from ssr_panel.tables.formats import LONGEST_ROW

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_WESTERN = "cp1252"
# Those that Excel saves CSV in. Where two read a file alike, the earlier names the reading.
_CODE_PAGES = (
    *(_WESTERN, "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("mac-roman", "cp932", "gb18030", "cp949", "big5hkscs"),
)
_SAMPLE_BYTES = 1 << 20
_COMPARED_BYTES = 20_000
# chardet's confidence follows a text's length and language, so readings are compared by ratio.
_IN_THE_RUNNING = 0.4
_CLEAR_LEAD = 1.5


class _Reading(NamedTuple):
    encoding: str
    text: str
    confidence: float
    languages: frozenset[str]


def read_text(path: Path, *, limit_mb: int) -> str:
    data = read_bytes(path, limit_mb=limit_mb)
    try:
        return data.decode(find_encoding(path, str(path), can_be_stated=False))
    except UnicodeDecodeError:
        raise InputError(f"{path} is not a text file. Save it as UTF-8 text.") from None


def find_encoding(
    path: Path,
    name: str,
    *,
    stated: str | None = None,
    language: str | None = None,
    can_be_stated: bool = True,
) -> str:
    """`language` is a code such as `pl`. It settles a doubt, or raises one."""
    import chardet

    if stated:
        try:
            "a".encode(stated)
        except (LookupError, ValueError):
            raise InputError(f"unknown encoding '{stated}'. Use one such as cp1252.") from None
        return "utf-8-sig" if codecs.lookup(stated).name == "utf-8" else stated
    sample = _sample(path)
    found = chardet.detect(
        sample, max_bytes=len(sample) + 1, include_encodings=(*_UNICODE, *_CODE_PAGES)
    )
    encoding = found["encoding"] or "utf-8"
    if encoding.lower().startswith(("utf", "ascii")):
        return encoding
    fix = "save it as UTF-8 or give --encoding" if can_be_stated else "save it as UTF-8"
    likely = _likely(_readings(sample), language)
    if len(likely) > 1:
        raise InputError(
            f"The encoding of {name} is in doubt: it could read {_contrast(*likely[:2])}. "
            f"To settle it, {fix}."
        )
    encoding = likely[0].encoding if likely else encoding
    message = "Reading %s as %s. If letters come out wrong, %s."
    logging.getLogger("ssr_panel").warning(message, name, _known_as(encoding), fix)
    return encoding


def _sample(path: Path) -> bytes:
    """Plain ASCII says nothing, so this is the first block that has more."""
    with path.open("rb") as file:
        first = block = file.read(_SAMPLE_BYTES)
        unbroken = 0
        while block and block.isascii():
            unbroken = 0 if b"\n" in block or b"\r" in block else unbroken + len(block)
            # The reader will refuse this line, so what follows doesn't matter.
            if unbroken > 2 * LONGEST_ROW:
                return first
            block = file.read(_SAMPLE_BYTES)
        return block + file.readline(_SAMPLE_BYTES) if block else first


def _readings(sample: bytes) -> list[_Reading]:
    """The different texts that the code pages make of the sample's telling lines, best first."""
    import chardet
    from chardet.registry import REGISTRY

    telling = bytearray()
    for line in dict.fromkeys(sample.splitlines()):
        if not line.isascii() and len(telling) < _COMPARED_BYTES:
            telling += line + b"\n"
    ranked = chardet.detect_all(
        telling, ignore_threshold=True, include_encodings=_CODE_PAGES, compat_names=False
    )
    confidences = {each["encoding"]: each["confidence"] for each in ranked}
    alike: dict[str, list[str]] = {}
    for encoding in _CODE_PAGES:
        with suppress(UnicodeDecodeError):
            sample.decode(encoding)
            alike.setdefault(telling.decode(encoding), []).append(encoding)
    readings = [
        _Reading(
            encodings[0],
            text,
            max(confidences.get(each, 0) for each in encodings),
            frozenset(language for each in encodings for language in REGISTRY[each].languages),
        )
        for text, encodings in alike.items()
    ]
    return sorted(readings, key=lambda each: each.confidence, reverse=True)


def _likely(readings: list[_Reading], language: str | None) -> list[_Reading]:
    """One reading, or those that the evidence can't tell apart."""
    if not readings:
        return []
    # chardet scores pairs of letters, so in an English text it hardly sees a few broken words.
    faults = {each: _misplaced_characters(each.text) for each in readings}
    close = [it for it in readings if it.confidence >= readings[0].confidence * _IN_THE_RUNNING]
    fewest = min(faults[each] for each in close)
    close = [each for each in close if faults[each] == fewest]
    # English has no letters of its own, so it says nothing of the names in an English text.
    fitting = [each for each in readings if language != "en" and language in each.languages]
    if fitting and not set(fitting) & set(close) and faults[fitting[0]] <= fewest:
        return [close[0], fitting[0]]
    best, *rivals = [each for each in close if each in fitting] or close
    # Most files are Windows-1252, so it needs no lead.
    if best.encoding == _WESTERN:
        return [best]
    return [best, *(each for each in rivals if each.confidence * _CLEAR_LEAD > best.confidence)]


def _misplaced_characters(text: str) -> int:
    """How many stand as in 'ItÕs', 'by³a' or 'Ł4.50', which is how a wrong code page shows."""
    count = 0
    # East Asian scripts, which come later in Unicode, put no spaces around their words.
    for found in re.finditer(r"(?<=(.))([\x80-\u2e7f])(?=(.))", f" {text}", re.S):
        before, character, after = found.groups()
        kind = unicodedata.category(character)
        is_inner_capital = character.isupper() and before.islower()
        is_symbol = kind in ("Sc", "Sm", "So", "No", "Po") and character not in "…¿¡•"
        is_symbol_in_word = is_symbol and after.isalpha()
        is_letter_on_number = character.isalpha() and after.isdigit() and not before.isalpha()
        if is_inner_capital or is_symbol_in_word or is_letter_on_number:
            count += 1
    return count


def _contrast(first: _Reading, second: _Reading) -> str:
    """The first word that they read differently."""
    words = (re.split(r"[ \t\n,;|\"]+", each.text) for each in (first, second))
    one, other = next(pair for pair in zip_longest(*words, fillvalue="") if pair[0] != pair[1])
    return f"'{one[:40]}' in {first.encoding} or '{other[:40]}' in {second.encoding}"


def _known_as(encoding: str) -> str:
    return encoding.replace("cp125", "Windows-125")
