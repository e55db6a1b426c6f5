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
    """Refuse a file that `fenced` has put out of reach."""
    fence = _FENCE.get()
    if fence is None:
        return
    # No file's name has a null character, and the system can't look one up.
    if "\0" not in str(path):
        # Links are followed, so that one can't lead out.
        real = Path(os.path.realpath(path))
        if real.is_relative_to(fence) or real.is_relative_to(_OWN_DATA):
            return
    raise InputError(f"'{path.name}' is outside the folder {fence.name}.", "Copy it into there.")


def read_bytes(path: Path, *, limit_mb: int, first: int = -1) -> bytes:
    """The whole file, or only its `first` bytes. The limit is on the whole either way."""
    check_inside(path)
    try:
        if path.is_file():
            if path.stat().st_size > limit_mb * 1_000_000:
                raise InputError(
                    f"{path} is over the limit of {limit_mb:,} MB.", "Use a smaller file."
                )
            with path.open("rb") as file:
                return file.read(first)
        if path.exists():
            raise InputError(f"{path} is not a file.", "Give the path of a file.")
        neighbours = [neighbour.name for neighbour in path.parent.glob("*")]
    except OSError as error:
        raise InputError(f"{path} can't be read: {error.strerror}.") from None
    hint = suggest(path.name, neighbours, otherwise="Check the name and the folder.")
    raise InputError(f"{path} does not exist.", hint)


def check_output(path: Path, *, inputs: Iterable[Path | None] = ()) -> None:
    """Find out before the work, not after it, that its result has nowhere to go.

    `-` is standard output as `path`, and standard input among `inputs`.
    """
    is_printed = path == _STANDARD_STREAM
    if not is_printed:
        _check_writable(path)
    if not _is_among(path, inputs):
        return
    if is_printed:
        raise InputError("Standard output goes to an input.", "Redirect it to another file.")
    raise InputError(f"{path} is an input, and would be replaced.", "Name another file to write.")


def _check_writable(path: Path) -> None:
    folder = path.parent
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder.", "Name a file to write.")
        if not folder.is_dir():
            raise InputError(f"The folder {folder} does not exist.", "Make it, or name another.")
    except OSError as error:
        raise InputError(f"{path} can't be written: {error.strerror}.", "Name another.") from None
    if not os.access(folder, os.W_OK):
        raise InputError(f"The folder {folder} is read-only.", "Name a file in another.")


def _is_among(output: Path, inputs: Iterable[Path | None]) -> bool:
    """Whether it is the same file as an input, even under another name."""
    written = _status(output, sys.stdout)
    if written is None:
        return False
    for path in filter(None, inputs):
        read = _status(path, sys.stdin)
        if read and os.path.samestat(written, read):
            return True
    return False


def _status(path: Path, stream: TextIO | None) -> os.stat_result | None:
    """Of the file at `path`, or for `-`, of the file that `stream` is redirected to."""
    try:
        if path != _STANDARD_STREAM:
            return path.stat()
        if stream is None:
            return None
        status = os.fstat(stream.fileno())
    except (OSError, ValueError):
        return None
    return status if stat.S_ISREG(status.st_mode) else None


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
            f"{path} could not be written: {error.strerror or error}.",
            "Close any program that has it open, check that the disk has room and can be written "
            "to, and try again.",
        ) from None
    finally:
        # On a read-only disk, even removing a file that isn't there fails.
        with suppress(OSError):
            draft.unlink()


def _copy_access(older: os.stat_result, draft: Path) -> None:
    """Give the draft the older file's group, owner and mode.

    Each may fail: this user may lack the right, and a memory stick has no owners or modes.
    """
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(draft, uid=-1, gid=older.st_gid)
        with suppress(OSError):
            os.chown(draft, uid=older.st_uid, gid=-1)
        with suppress(OSError):
            draft.chmod(stat.S_IMODE(older.st_mode))


@contextmanager
def replacing(path: Path, *, encoding: str = "utf-8") -> Iterator[TextIO]:
    """As `drafting`, with the draft open for text."""
    with (
        drafting(path) as draft,
        draft.open("w", encoding=encoding, errors="replace", newline="") as file,
    ):
        yield file
