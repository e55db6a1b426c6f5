"""A population to draw personas from: independent tables of attributes and their shares."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ssr_panel.errors import InputError, suggest
from ssr_panel.study.attributes import age_range, comparable, matches, nobody_matches

US_ADULTS = Path(__file__).parent / "data" / "us_adults.csv"
AGE_BAND = "age band"
"""The column of each age's band. Ages are held as single years, so a filter can split a band."""

_RAKING_ROUNDS = 100
_MOST_MISS_OF_A_SHARE = 0.005
_LIKE_A_TYPO = 0.85


@dataclass(frozen=True)
class Joint:
    """Attributes that vary together: a row for each combination, and its share of the people."""

    columns: Mapping[str, NDArray[np.str_]]
    shares: NDArray[np.float64]

    @classmethod
    def of(cls, columns: Mapping[str, Sequence[str]], counts: Sequence[float]) -> Self:
        if not sum(counts):
            raise InputError("every share is 0.", "Give at least one group a share.")
        joint = cls({name: np.array(cells) for name, cells in columns.items()}, np.array(counts))
        if "age" in columns:
            joint = joint._in_single_years([age_range(band) for band in columns["age"]])
        return joint.keeping(joint.shares > 0)

    def _in_single_years(self, ages_of_row: Sequence[range]) -> Self:
        """A row for each year of each band, with an even part of the band's share."""
        widths = np.array([len(ages) for ages in ages_of_row])
        columns = {name: cells.repeat(widths) for name, cells in self.columns.items()}
        columns[AGE_BAND] = columns["age"]
        columns["age"] = np.array([str(age) for ages in ages_of_row for age in ages])
        return replace(self, columns=columns, shares=(self.shares / widths).repeat(widths))

    def keeping(self, rows: NDArray[np.bool_]) -> Self:
        columns = {name: cells[rows] for name, cells in self.columns.items()}
        return replace(self, columns=columns, shares=self.shares[rows] / self.shares[rows].sum())

    def rows_with(self, attribute: str, wanted: Sequence[str]) -> NDArray[np.bool_]:
        values, value_of_row = np.unique(self.columns[attribute], return_inverse=True)
        return np.array([matches(attribute, value, wanted) for value in values])[value_of_row]

    def filtered(self, attribute: str, wanted: Sequence[str]) -> Self:
        for value in wanted:
            if not self.rows_with(attribute, [value]).any():
                cells = self.columns[AGE_BAND if attribute == "age" else attribute]
                raise nobody_matches(attribute, value, list(dict.fromkeys(cells)))
        return self.keeping(self.rows_with(attribute, wanted))

    def covers(self, attribute: str, groups: Sequence[str]) -> bool:
        """Whether the table has all of these groups, so that it can be reweighted to them."""
        if attribute not in self.columns:
            return False
        if attribute == "age":
            ages = set(map(int, self.columns["age"]))
            return all(ages.issuperset(age_range(band)) for band in groups)
        return all(self.rows_with(attribute, [group]).any() for group in groups)

    def without(self, attribute: str) -> Self:
        gone = (attribute, AGE_BAND) if attribute == "age" else (attribute,)
        kept = {name: cells for name, cells in self.columns.items() if name not in gone}
        return replace(self, columns=kept)

    def raked(self, targets: Mapping[str, Mapping[str, float]]) -> Self:
        """Reweight to the given shares of each attribute, keeping how they go together.

        This is iterative proportional fitting: each attribute in turn scales its groups to their
        targets.
        """
        columns = dict(self.columns)
        margins = []
        for attribute, groups in targets.items():
            # With the shape (groups, rows).
            members = np.array([self.rows_with(attribute, [group]) for group in groups])
            if attribute == "age":
                columns[AGE_BAND] = np.array(list(groups))[members.argmax(axis=0)]
            wanted = np.array(list(groups.values()))
            margins.append((members, wanted / wanted.sum()))

        shares = self.shares.copy()
        for _ in range(_RAKING_ROUNDS):
            for members, wanted in margins:
                current = members @ shares
                factors = np.divide(wanted, current, out=np.zeros_like(current), where=current > 0)
                shares *= factors @ members

        for members, wanted in margins:
            if np.abs(members @ shares - wanted).max() > _MOST_MISS_OF_A_SHARE:
                raise InputError(
                    f"this population can't have these shares of {' and '.join(targets)}: it lacks "
                    "a combination that they need.",
                    "Change the shares or the filter.",
                )
        return replace(self, columns=columns, shares=shares).keeping(shares > 0)


def shape_population(
    base: Joint, shares: Mapping[str, Mapping[str, float]], filters: Mapping[str, Sequence[str]]
) -> list[Joint]:
    """Apply the user's shares and filter. Groups that `base` lacks get a table of their own."""
    independent = []
    margins = {}
    for attribute, groups in shares.items():
        _check_total(attribute, groups.values())
        _refuse_overlap(attribute, list(groups))
        _refuse_typos(base, attribute, list(groups))
        if base.covers(attribute, list(groups)):
            margins[attribute] = groups
        else:
            base = base.without(attribute)
            independent.append(Joint.of({attribute: list(groups)}, list(groups.values())))

    tables = [base.raked(margins), *independent]
    for attribute, wanted in filters.items():
        index = _table_with(attribute, tables)
        tables[index] = tables[index].filtered(attribute, wanted)
    # A filter shifts the other attributes. Their shares describe the panel, so restore them.
    unfiltered = {name: groups for name, groups in margins.items() if name not in filters}
    tables[0] = tables[0].raked(unfiltered)
    return [table for table in tables if table.columns]


def _table_with(attribute: str, tables: Sequence[Joint]) -> int:
    for index, table in enumerate(tables):
        if attribute in table.columns:
            return index
    known = [name for table in tables for name in table.columns if name != AGE_BAND]
    raise InputError(
        f"the filter names '{attribute}', which the population doesn't have.",
        f"{suggest(attribute, known)} To assume a trait, use `audience` or `shares`.",
    )


def _check_total(attribute: str, shares: Collection[float]) -> None:
    total = sum(shares)
    are_fractions = 0.98 <= total <= 1.02
    are_percentages = 98 <= total <= 102
    if not (are_fractions or are_percentages):
        raise InputError(
            f"the shares of '{attribute}' add up to {total:g}.", "Make them add up to 100 or 1."
        )


def _refuse_overlap(attribute: str, groups: Sequence[str]) -> None:
    values = groups
    if attribute == "age":
        values = [str(age) for band in groups for age in age_range(band)]
    for value in values:
        its_groups = [group for group in groups if matches(attribute, value, [group])]
        if len(its_groups) > 1:
            raise InputError(f"the groups of '{attribute}' overlap.", "Make them distinct.")


def _refuse_typos(base: Joint, attribute: str, groups: Sequence[str]) -> None:
    """One wrong letter would otherwise make a group of its own, and enter the prompts."""
    if attribute == "age" or attribute not in base.columns:
        return
    in_no_group = set(base.columns[attribute][~base.rows_with(attribute, groups)].tolist())
    # Values with digits, such as bands of income, look alike without being typos of each other.
    spellings = {
        comparable(attribute, value): value for value in in_no_group if not re.search(r"\d", value)
    }
    for group in groups:
        near = get_close_matches(comparable(attribute, group), spellings, n=1, cutoff=_LIKE_A_TYPO)
        if near and not base.covers(attribute, [group]):
            meant = spellings[near[0]]
            raise InputError(f"no {attribute} is '{group}'.", f"Did you mean '{meant}'?")
