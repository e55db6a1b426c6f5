"""Reading and replacing whole files."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import TextIO
from uuid import uuid4

from platformdirs import user_cache_path

from ssr_panel.errors import InputError, SSRError, suggest

_FENCE: ContextVar[Path | None] = ContextVar("fence", default=None)
_OWN_DATA = Path(__file__).resolve().parents[1] / "study" / "data"


def at_home(path: str | os.PathLike[str]) -> Path:
    """Expand `~`. Unlike pathlib, this leaves a file such as `~$notes.xlsx` alone."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def cache_folder() -> Path:
    moved = os.environ.get("SSR_CACHE_DIR")
    return at_home(moved) if moved else user_cache_path("ssr-panel")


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
    """Find out before the work, not after it, that its result has nowhere to go."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file to write.")
    if not path.parent.is_dir():
        raise InputError(f"The folder {path.parent} does not exist. Make it, or name another.")
    if path.exists() and any(each and each.exists() and path.samefile(each) for each in inputs):
        raise InputError(f"{path} is an input, and would be replaced. Name another file to write.")


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Where to write a file that takes the place of `path` only once it is whole."""
    draft = path.with_name(f".{uuid4().hex}.draft")
    try:
        yield draft
        with draft.open("ab") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise SSRError(
            f"{path} could not be written: {error.strerror or error}. Close any program that has "
            "it open, check that the disk has room, and try again."
        ) from None
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing(path: Path, *, encoding: str = "utf-8") -> Iterator[TextIO]:
    with (
        drafting(path) as draft,
        draft.open("w", encoding=encoding, errors="replace", newline="") as file,
    ):
        yield file
