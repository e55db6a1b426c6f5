"""Numbers and lists in words."""

from collections.abc import Mapping, Sequence

_MOST_NAMES = 3


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(words: Sequence[str]) -> str:
    """As in "a, b and c"."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} and {words[-1]}"


def some_of(names: Sequence[str], *, most: int = _MOST_NAMES) -> str:
    """A listing of at most `most` parts, as in "a, b and 4 others"."""
    if len(names) <= most:
        return listing(names)
    named = names[: most - 1]
    return listing([*named, f"{len(names) - len(named)} others"])


def reasons(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{why} ({number:,})" for why, number in counts.items())


def money(dollars: float | None) -> str:
    if dollars is None:
        return "unknown"
    if 0 < dollars < 0.0001:
        return "under $0.0001"
    if 0 < dollars < 1:
        return f"${dollars:.4f}"
    return f"${dollars:,.2f}"


def heading(name: str) -> str:
    """A name such as `purchase_intent`, as words with a capital."""
    return name[0].upper() + name[1:].replace("_", " ")


def span(ends: tuple[float, float] | None, form: str) -> str:
    """Empty if there are no ends."""
    return " to ".join(format(end, form) for end in ends or ())


def describe_coding(model: str | None) -> str:
    """`model` is the language model that the frame was learned with, if it was learned here."""
    teacher = f"a sample that {model} coded" if model else "the coded texts that the frame holds"
    return (
        f"A classifier learned the codes from {teacher}, and gave each text its codes. It makes "
        "mistakes, so read a code’s comments before you quote its share."
    )
