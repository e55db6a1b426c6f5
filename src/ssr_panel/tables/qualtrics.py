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
    "startdate",
    "enddate",
    "status",
    "ipaddress",
    "progress",
    "duration(inseconds)",
    "finished",
    "recordeddate",
    "responseid",
    "recipientlastname",
    "recipientfirstname",
    "recipientemail",
    "externalreference",
    "locationlatitude",
    "locationlongitude",
    "distributionchannel",
    "userlanguage",
)
# Any table may have a start date or a status, but hardly these.
_TELLING_COLUMNS = {"duration(inseconds)", "recordeddate", "responseid", "userlanguage"}


def not_a_person(source: Source) -> Callable[[Sequence[object]], bool]:
    """A test of a row's cells, which is always false for a file that Qualtrics didn't write."""
    checks = _checks(source)

    def is_unreal(cells: Sequence[object]) -> bool:
        return any(tidy(cells[column]).casefold() in unreal for column, unreal in checks)

    return is_unreal


def is_export(source: Source) -> bool:
    """Whether it has a column in which Qualtrics marks such rows."""
    return bool(_checks(source))


def _checks(source: Source) -> list[tuple[int, set[str]]]:
    """The columns to look in, and the values to look for."""
    headings = [_heading_keys(source, column) for column in range(len(source.header))]
    names = [keys[0] for keys in headings]
    has_own_columns = any(_TELLING_COLUMNS.intersection(keys) for keys in headings)
    checks: list[tuple[int, set[str]]] = []
    for column, name in enumerate(names):
        is_worded = name == "status" and "responsetype" in headings[column]
        # The legacy format numbers its own columns, and names them in the second row.
        is_legacy = headings[column] == ["v7", "status"]
        if is_worded or is_legacy or (has_own_columns and _is_response_type(names, column)):
            checks.append((column, {*_UNREAL_TYPES, *_UNREAL_TYPES.values()}))
        elif name == "status":
            # This may be any table's column, so look only for labels that no other would have.
            checks.append(
                (column, {label for label in _UNREAL_TYPES.values() if "survey" in label})
            )
        elif has_own_columns and name == "distributionchannel":
            checks.append((column, _UNREAL_CHANNELS))
    return checks


def _heading_keys(source: Source, column: int) -> list[str]:
    return [column_key(heading).replace(" ", "") for heading in source.headings(column)]


def _is_response_type(names: Sequence[str], column: int) -> bool:
    """A survey may have its own `Status`, such as marital status, but not among these columns."""
    if names[column] not in ("status", "responsetype"):
        return False
    after_status = _OWN_COLUMNS[_OWN_COLUMNS.index("status") + 1 :]
    next_name = names[column + 1] if column + 1 < len(names) else ""
    own_columns = set(names).intersection(_OWN_COLUMNS)
    return next_name in after_status and len(own_columns) > 3
