"""How the command line says a setting. No other package knows a flag's spelling."""

from collections.abc import Iterator
from contextlib import contextmanager

from ssr_panel.errors import Setting, Term, in_python, worded

_FLAGS = {
    # A flag that is repeated for each value is named for one.
    "labels": "label",
    # What Python has in an attribute, the command line prints.
    "results": "json",
}


def as_flag(term: Term) -> str:
    if not isinstance(term, Setting):
        return in_python(term)
    flag = _FLAGS.get(term.name, term.name).replace("_", "-")
    if term.value is False:
        return f"--no-{flag}"
    return f"--{flag} {term.value}" if isinstance(term.value, str) else f"--{flag}"


def with_flags(value: object) -> object:
    """A value that is to be printed as JSON, with flags in every message that it holds."""
    if isinstance(value, dict):
        return {key: with_flags(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [with_flags(item) for item in value]
    return worded(value, as_flag) if isinstance(value, str) else value


@contextmanager
def flags_in_notes() -> Iterator[None]:
    """Decorates a command, so that what the library says and writes names flags."""
    from ssr_panel.progress import notes_worded_by

    with notes_worded_by(as_flag):
        yield
