"""Turning a user's file into text."""

import codecs
import logging
import re
import unicodedata
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from ssr_panel.errors import InputError, Message, Setting
from ssr_panel.files import read_bytes
from ssr_panel.tables.limits import LONGEST_ROW

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_WESTERN = "cp1252"
# Those that Excel saves CSV in. Where two read a file alike, the earlier names the reading.
_CODE_PAGES = (
    _WESTERN,
    "cp1250",  # Central European
    "cp1251",  # Cyrillic
    "cp1253",  # Greek
    "cp1254",  # Turkish
    "cp1255",  # Hebrew
    "cp1256",  # Arabic
    "cp1257",  # Baltic
    "cp874",  # Thai
    "mac-roman",
    "cp932",  # Japanese
    "gb18030",  # Simplified Chinese
    "cp949",  # Korean
    "big5hkscs",  # Traditional Chinese
)
_SAMPLE_BYTES = 1 << 20
_COMPARED_BYTES = 20_000
# chardet's confidence follows a text's length and language, so readings are compared by ratio.
_IN_THE_RUNNING = 0.4
_CLEAR_LEAD = 1.5
# Beyond ASCII, English has punctuation, signs, and the accents of a few borrowed words.
_ENGLISH_SIGNS = frozenset("\xa0‘’“”´–—…•·™®©°€£¥¢½¼¾²×±")  # noqa: RUF001
_MOST_ACCENTS = 0.1
# Frequent in English, and rare in the languages of the other code pages.
_ENGLISH_WORD = re.compile(
    r"\b(?:the|and|is|was|it|not|but|of|at|for|with|this|very|bit|would|you|they|like|good)\b"
)
_FEWEST_ENGLISH_WORDS = 0.05
_CONTRACTION = re.compile(r"[A-Za-z]’(?:s|t|d|m|ll|re|ve)\b")
_WORD_BREAK = re.compile(r'[ \t\n,;|"]+')


class _Reading(NamedTuple):
    """What a code page makes of the sample."""

    encoding: str
    text: str
    confidence: float
    languages: frozenset[str]


def read_text(path: Path, *, limit_mb: int) -> str:
    data = read_bytes(path, limit_mb=limit_mb)
    try:
        return data.decode(find_encoding(path, str(path), can_be_stated=False))
    except UnicodeDecodeError:
        raise InputError(f"{path} is not a text file.", "Save it as UTF-8 text.") from None


def find_encoding(
    path: Path,
    name: str,
    *,
    stated: str | None = None,
    language: str | None = None,
    can_be_stated: bool = True,
) -> str:
    """The encoding to read the file in. If the evidence leaves two, that is an error.

    Args:
        path: The file.
        name: The file, as messages call it.
        stated: The encoding that the user gave, if any.
        language: A code such as `pl`, which speaks for the code pages of that language.
        can_be_stated: Whether the user has a way to give the encoding, so messages may ask for it.
    """
    import chardet

    if stated:
        try:
            "a".encode(stated)
        except (LookupError, ValueError):
            raise InputError(f"unknown encoding '{stated}'.", "Use one such as cp1252.") from None
        return "utf-8-sig" if codecs.lookup(stated).name == "utf-8" else stated
    sample = _sample(path)
    found = chardet.detect(
        sample, max_bytes=len(sample) + 1, include_encodings=(*_UNICODE, *_CODE_PAGES)
    )
    encoding = found["encoding"] or "utf-8"
    if encoding.lower().startswith(("utf", "ascii")):
        return encoding
    remedy = Message("save it as UTF-8")
    if can_be_stated:
        remedy = Message(remedy, " or give ", Setting("encoding"))
    likely = _likely(_readings(sample), language)
    if len(likely) > 1:
        contrast = _first_difference(likely[0], likely[1])
        raise InputError(
            f"The encoding of {name} is in doubt: it could read {contrast}.",
            Message("To settle it, ", remedy, "."),
        )
    if likely:
        encoding = likely[0].encoding
    logging.getLogger("ssr_panel").warning(
        Message(
            f"Reading {name} as {_known_as(encoding)}. If letters come out wrong, ", remedy, "."
        )
    )
    return encoding


def _sample(path: Path) -> bytes:
    """The first block that isn't plain ASCII, which every encoding reads alike."""
    with path.open("rb") as file:
        first = block = file.read(_SAMPLE_BYTES)
        unbroken = 0
        while block and block.isascii():
            has_line_break = b"\n" in block or b"\r" in block
            unbroken = 0 if has_line_break else unbroken + len(block)
            # The reader will refuse this line, so what follows doesn't matter.
            if unbroken > 2 * LONGEST_ROW:
                return first
            block = file.read(_SAMPLE_BYTES)
        if not block:
            return first
        # Finish the line, so that no character is cut in two.
        return block + file.readline(_SAMPLE_BYTES)


def _readings(sample: bytes) -> list[_Reading]:
    """The different texts that the code pages make of the lines beyond ASCII, best first."""
    import chardet
    from chardet.registry import REGISTRY

    telling = bytearray()
    for line in dict.fromkeys(sample.splitlines()):
        if not line.isascii() and len(telling) < _COMPARED_BYTES:
            telling += line + b"\n"
    ranked = chardet.detect_all(
        telling, ignore_threshold=True, include_encodings=_CODE_PAGES, compat_names=False
    )
    confidences = {guess["encoding"]: guess["confidence"] for guess in ranked}
    encodings_by_text: dict[str, list[str]] = {}
    for encoding in _CODE_PAGES:
        with suppress(UnicodeDecodeError):
            # A code page that can't decode the whole sample is ruled out.
            sample.decode(encoding)
            encodings_by_text.setdefault(telling.decode(encoding), []).append(encoding)
    readings = []
    for text, encodings in encodings_by_text.items():
        confidence = max(confidences.get(encoding, 0) for encoding in encodings)
        languages: set[str] = set()
        for encoding in encodings:
            languages.update(REGISTRY[encoding].languages)
        readings.append(_Reading(encodings[0], text, confidence, frozenset(languages)))
    return sorted(readings, key=lambda reading: reading.confidence, reverse=True)


def _likely(readings: list[_Reading], language: str | None) -> list[_Reading]:
    """One reading, or those that the evidence can't tell apart."""
    if not readings:
        return []
    faults = {reading: _faults(reading.text) for reading in readings}
    least_confidence = readings[0].confidence * _IN_THE_RUNNING
    contenders = [reading for reading in readings if reading.confidence >= least_confidence]
    fewest_faults = min(faults[reading] for reading in contenders)
    contenders = [reading for reading in contenders if faults[reading] == fewest_faults]

    # chardet scores pairs of letters, so its ranking of a few signs in an English text is chance.
    western = next((reading for reading in readings if reading.encoding == _WESTERN), None)
    if western and faults[western] <= fewest_faults and _is_english(western.text):
        contenders = [western]

    # English has no letters of its own, so it says nothing of the names in an English text.
    if language != "en":
        in_language = [reading for reading in readings if language in reading.languages]
        agreed = [reading for reading in contenders if reading in in_language]
        if agreed:
            contenders = agreed
        elif in_language and faults[in_language[0]] <= fewest_faults:
            # The letters speak for one reading, and the language for another.
            return [contenders[0], in_language[0]]

    best, *rivals = contenders
    # Most files are Windows-1252, so it needs no lead.
    if best.encoding == _WESTERN:
        return [best]
    close_rivals = [rival for rival in rivals if rival.confidence * _CLEAR_LEAD > best.confidence]
    return [best, *close_rivals]


def _is_english(text: str) -> bool:
    """Whether it has English words, and few letters beyond ASCII."""
    accents = sum(not each.isascii() and each not in _ENGLISH_SIGNS for each in text)
    english_words = len(_ENGLISH_WORD.findall(text.lower()))
    has_english_words = english_words >= _FEWEST_ENGLISH_WORDS * len(text.split())
    return has_english_words and accents <= _MOST_ACCENTS * len(text)


def _faults(text: str) -> int:
    """What speaks against a reading, less what speaks for it, as "don’t" does against "donít"."""
    return _misplaced_characters(text) - len(_CONTRACTION.findall(text))


def _misplaced_characters(text: str) -> int:
    """How many stand as in 'ItÕs', 'by³a' or 'Ł4.50', which is how a wrong code page shows."""
    count = 0
    # East Asian scripts, which come later in Unicode, put no spaces around their words.
    for found in re.finditer(r"(?<=(.))([\x80-\u2e7f])(?=(.))", f" {text}", re.S):
        before, character, after = found.groups()
        kind = unicodedata.category(character)
        is_inner_capital = character.isupper() and before.islower()
        is_symbol = kind in ("Sc", "Sm", "So", "No", "Po") and character not in "…¿¡•™®°"
        is_symbol_in_word = is_symbol and after.isalpha() and not before.isdigit()
        is_letter_on_number = character.isalpha() and after.isdigit() and not before.isalpha()
        if is_inner_capital or is_symbol_in_word or is_letter_on_number:
            count += 1
    return count


def _first_difference(first: _Reading, second: _Reading) -> str:
    """The first word that they read differently, in words for a message."""
    pairs = zip_longest(_WORD_BREAK.split(first.text), _WORD_BREAK.split(second.text), fillvalue="")
    one, other = next((one, other) for one, other in pairs if one != other)
    return f"'{one[:40]}' in {first.encoding} or '{other[:40]}' in {second.encoding}"


def _known_as(encoding: str) -> str:
    return encoding.replace("cp125", "Windows-125")
