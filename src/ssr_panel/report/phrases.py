"""Numbers and lists in words."""

from collections.abc import Mapping, Sequence

_MOST_NAMES = 3


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def some_of(names: Sequence[str], *, most: int = _MOST_NAMES) -> str:
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} others"]
    return listing(names)


def reasons(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{why} ({number:,})" for why, number in counts.items())


def money(dollars: float | None) -> str:
    if dollars is None:
        return "unknown"
    if 0 < dollars < 0.0001:
        return "under $0.0001"
    return f"${dollars:,.2f}" if dollars >= 1 or not dollars else f"${dollars:.4f}"


def heading(name: str) -> str:
    return name[0].upper() + name[1:].replace("_", " ")


def span(ends: tuple[float, float] | None, form: str) -> str:
    return " to ".join(format(each, form) for each in ends or ())
