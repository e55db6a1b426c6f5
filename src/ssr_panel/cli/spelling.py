"""How the command line says a setting. No other package knows a flag's spelling."""

from ssr_panel.errors import Setting, Term, in_python

# A flag that is repeated for each value is named for one.
_FLAGS = {"labels": "label"}


def as_flag(term: Term) -> str:
    if not isinstance(term, Setting):
        return in_python(term)
    flag = _FLAGS.get(term.name, term.name).replace("_", "-")
    if term.value is False:
        return f"--no-{flag}"
    return f"--{flag} {term.value}" if isinstance(term.value, str) else f"--{flag}"
