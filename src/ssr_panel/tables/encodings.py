"""Turning a user's file into text."""

import codecs
import logging
from pathlib import Path

from ssr_panel.errors import InputError
from ssr_panel.tables.files import read_bytes

# With other Latin encodings allowed, chardet misreads short Windows-1252 files.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1251", "cp932", "gb18030", "cp949"),
)
_SAMPLE_BYTES = 1 << 20


def read_text(path: Path, *, limit_mb: int) -> str:
    data = read_bytes(path, limit_mb=limit_mb)
    try:
        return data.decode(find_encoding(path, str(path)))
    except UnicodeDecodeError:
        raise InputError(f"{path} is not a text file. Save it as UTF-8 text.") from None


def find_encoding(path: Path, name: str, *, stated: str | None = None) -> str:
    import chardet

    if stated:
        try:
            "a".encode(stated)
        except (LookupError, ValueError):
            raise InputError(f"unknown encoding '{stated}'. Use one such as cp1252.") from None
        return "utf-8-sig" if codecs.lookup(stated).name == "utf-8" else stated
    with path.open("rb") as file:
        # Plain ASCII says nothing, so the sample is the first block that has more.
        sample = block = file.read(_SAMPLE_BYTES)
        while block and block.isascii():
            block = file.read(_SAMPLE_BYTES)
        sample = block + file.readline(_SAMPLE_BYTES) if block else sample
    found = chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=_ENCODINGS)
    encoding = found["encoding"] or "utf-8"
    if not encoding.lower().startswith(("utf", "ascii")):
        message = (
            "Reading %s as %s. If letters come out wrong, save it as UTF-8 or give --encoding."
        )
        logging.getLogger("ssr_panel").warning(message, name, encoding)
    return encoding
