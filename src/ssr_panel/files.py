"""Reading and replacing whole files."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import TextIO
from uuid import uuid4

from platformdirs import user_cache_path

from ssr_panel.errors import InputError, SSRError, suggest

_STANDARD_STREAM = Path("-")
_FENCE: ContextVar[Path | None] = ContextVar("fence", default=None)
_OWN_DATA = Path(__file__).resolve().parent / "study" / "data"


def expand_home(path: str | os.PathLike[str]) -> Path:
    """Expand `~`. Unlike pathlib, this leaves a file such as `~$notes.xlsx` alone."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def cache_folder() -> Path:
    moved = os.environ.get("SSR_CACHE_DIR")
    return expand_home(moved) if moved else user_cache_path("ssr-panel")


@contextmanager
def fenced(folder: Path) -> Iterator[None]:
    """Within this, only the files in `folder` and the package's own data can be read."""
    outer = _FENCE.set(folder.resolve())
    try:
        yield
    finally:
        _FENCE.reset(outer)


def check_inside(path: Path) -> None:
    if fence := _FENCE.get():
        # Links are followed, so that one can't lead out.
        real = Path(os.path.realpath(str(path).replace("\0", "")))
        if "\0" in str(path) or not any(map(real.is_relative_to, (fence, _OWN_DATA))):
            raise InputError(
                f"'{path.name}' is outside the folder {fence.name}. Copy it into there."
            )


def read_bytes(path: Path, *, limit_mb: int, first: int = -1) -> bytes:
    check_inside(path)
    try:
        if path.is_file():
            if path.stat().st_size > limit_mb * 1_000_000:
                raise InputError(
                    f"{path} is over the limit of {limit_mb:,} MB. Use a smaller file."
                )
            with path.open("rb") as file:
                return file.read(first)
        if path.exists():
            raise InputError(f"{path} is not a file. Give the path of a file.")
        beside = [each.name for each in path.parent.glob("*")]
    except OSError as error:
        raise InputError(f"{path} can't be read: {error.strerror}.") from None
    hint = suggest(path.name, beside, otherwise="Check the name and the folder.")
    raise InputError(f"{path} does not exist. {hint}")


def check_output(path: Path, *, inputs: Iterable[Path | None] = ()) -> None:
    """Find out before the work, not after it, that its result has nowhere to go.

    `-` is standard output as `path`, and standard input among `inputs`.
    """
    is_printed = path == _STANDARD_STREAM
    if not is_printed:
        _check_place(path)
    if not (written := _status(path, sys.stdout)):
        return
    read = (_status(each, sys.stdin) for each in inputs if each)
    if any(os.path.samestat(written, each) for each in read if each):
        if is_printed:
            raise InputError("Standard output goes to an input. Redirect it to another file.")
        raise InputError(f"{path} is an input, and would be replaced. Name another file to write.")


def _check_place(path: Path) -> None:
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file to write.")
        if not path.parent.is_dir():
            raise InputError(f"The folder {path.parent} does not exist. Make it, or name another.")
    except OSError as error:
        raise InputError(f"{path} can't be written: {error.strerror}. Name another.") from None
    if not os.access(path.parent, os.W_OK):
        raise InputError(f"The folder {path.parent} is read-only. Name a file in another.")


def _status(path: Path, stream: TextIO | None) -> os.stat_result | None:
    """Of the file at `path`, or for `-`, of the file that `stream` is redirected to."""
    try:
        if path != _STANDARD_STREAM:
            return path.stat()
        status = os.fstat(stream.fileno()) if stream else None
    except (OSError, ValueError):
        return None
    return status if status and stat.S_ISREG(status.st_mode) else None


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Where to write a file that takes the place of `path` only once it is whole."""
    draft = path.with_name(f".{uuid4().hex}.draft")
    try:
        older = path.stat() if path.is_file() else None
        # What replaces a private file is private from its first byte.
        draft.touch(0o600 if older else 0o666)
        yield draft
        with draft.open("ab") as file:
            os.fsync(file.fileno())
        if older:
            _copy_access(older, draft)
        draft.replace(path)
    except OSError as error:
        raise SSRError(
            f"{path} could not be written: {error.strerror or error}. Close any program that has "
            "it open, check that the disk has room and can be written to, and try again."
        ) from None
    finally:
        # On a read-only disk, even removing a file that isn't there fails.
        with suppress(OSError):
            draft.unlink()


def _copy_access(older: os.stat_result, draft: Path) -> None:
    """As far as this user may, and the disk can: a memory stick has no owners or modes."""
    if sys.platform != "win32":
        for owner, group in ((-1, older.st_gid), (older.st_uid, -1)):
            with suppress(OSError):
                os.chown(draft, owner, group)
        with suppress(OSError):
            draft.chmod(stat.S_IMODE(older.st_mode))


@contextmanager
def replacing(path: Path, *, encoding: str = "utf-8") -> Iterator[TextIO]:
    with (
        drafting(path) as draft,
        draft.open("w", encoding=encoding, errors="replace", newline="") as file,
    ):
        yield file
