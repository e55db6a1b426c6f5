"""Reading and replacing whole files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO
from uuid import uuid4

from ssr_panel.errors import InputError, SSRError, suggest

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def at_home(path: str | os.PathLike[str]) -> Path:
    """Expand `~`. Unlike pathlib, this leaves a file such as `~$notes.xlsx` alone."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def read_bytes(path: Path, *, limit_mb: int) -> bytes:
    try:
        if path.is_file():
            if path.stat().st_size > limit_mb * 1_000_000:
                raise InputError(f"{path} is over the limit of {limit_mb} MB. Use a smaller file.")
            return path.read_bytes()
        if path.exists():
            raise InputError(f"{path} is not a file. Give the path of a file.")
        beside = [each.name for each in path.parent.glob("*")]
    except OSError as error:
        raise InputError(f"{path} can't be read: {error.strerror}.") from None
    hint = suggest(path.name, beside, otherwise="Check the name and the folder.")
    raise InputError(f"{path} does not exist. {hint}")


def read_text(path: Path, *, limit_mb: int) -> str:
    import chardet

    data = read_bytes(path, limit_mb=limit_mb)
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    try:
        return data.decode(found["encoding"] or "utf-8")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not a text file. Save it as UTF-8 text.") from None


@contextmanager
def replacing(path: Path, *, encoding: str = "utf-8") -> Iterator[TextIO]:
    """Write a file that takes the place of `path` only once it is whole."""
    draft = path.with_name(f".{path.name}.{uuid4().hex}")
    try:
        with draft.open("w", encoding=encoding, newline="") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise SSRError(
            f"{path} could not be written: {error.strerror}. Close any program that has it open, "
            "check that the disk has room, and try again."
        ) from None
    finally:
        draft.unlink(missing_ok=True)
