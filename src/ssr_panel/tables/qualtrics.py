"""The rows of a Qualtrics export that no respondent gave: previews, tests and spam."""

from collections.abc import Callable, Sequence

from ssr_panel.tables.cells import column_key, tidy
from ssr_panel.tables.source import Source

# An export has each response's type as its code or as its label.
_UNREAL_TYPES = {
    "1": "survey preview",
    "2": "survey test",
    "8": "spam",
    "9": "survey preview spam",
    "12": "imported spam",
    "17": "offline survey preview",
    "40": "ex spam",
}
_UNREAL_CHANNELS = {"preview", "test"}
# The columns that Qualtrics puts first, in its order.
_OWN_COLUMNS = (
    *("startdate", "enddate", "status", "ipaddress", "progress", "duration(inseconds)"),
    *("finished", "recordeddate", "responseid", "recipientlastname", "recipientfirstname"),
    *("recipientemail", "externalreference", "locationlatitude", "locationlongitude"),
    *("distributionchannel", "userlanguage"),
)
# Any table may have a start date or a status, but hardly these.
_TELLING_COLUMNS = {"duration(inseconds)", "recordeddate", "responseid", "userlanguage"}


def not_a_person(source: Source) -> Callable[[Sequence[object]], bool]:
    """A test of a row's cells, which is always false for a file that Qualtrics didn't write."""
    checks = _checks(source)

    def is_unreal(cells: Sequence[object]) -> bool:
        return any(tidy(cells[at]).casefold() in unreal for at, unreal in checks)

    return is_unreal


def is_export(source: Source) -> bool:
    """Whether it has a column in which Qualtrics marks such rows."""
    return bool(_checks(source))


def _checks(source: Source) -> list[tuple[int, set[str]]]:
    """The columns to look in, and the values to look for."""
    headings = [list(map(_key, source.headings(at))) for at in range(len(source.header))]
    names = [each[0] for each in headings]
    has_own_columns = any(_TELLING_COLUMNS.intersection(each) for each in headings)
    checks: list[tuple[int, set[str]]] = []
    for at, name in enumerate(names):
        is_worded = name == "status" and "responsetype" in headings[at]
        # The legacy format numbers its own columns, and names them in the second row.
        is_legacy = headings[at] == ["v7", "status"]
        if is_worded or is_legacy or (has_own_columns and _is_response_type(names, at)):
            checks.append((at, {*_UNREAL_TYPES, *_UNREAL_TYPES.values()}))
        elif name == "status":
            # Trimmed of its other columns, an export still shows in labels that only it has.
            checks.append((at, {it for it in _UNREAL_TYPES.values() if "survey" in it}))
        elif has_own_columns and name == "distributionchannel":
            checks.append((at, _UNREAL_CHANNELS))
    return checks


def _key(heading: str) -> str:
    return column_key(heading).replace(" ", "")


def _is_response_type(names: Sequence[str], at: int) -> bool:
    """A survey may have its own `Status`, such as marital status, but not among these columns."""
    if names[at] not in ("status", "responsetype"):
        return False
    place = _OWN_COLUMNS.index("status")
    next_name = names[at + 1] if at + 1 < len(names) else ""
    return next_name in _OWN_COLUMNS[place + 1 :] and len({*names} & {*_OWN_COLUMNS}) > 3
