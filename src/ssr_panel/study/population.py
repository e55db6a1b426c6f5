"""A population to draw personas from: independent tables of attributes and their shares."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ssr_panel.errors import InputError, suggest
from ssr_panel.study.attributes import age_range, matches, plain

US_ADULTS = Path(__file__).parent / "data" / "us_adults.csv"
AGE_BAND = "age band"
"""Ages are held as single years, so that any filter takes a band pro rata. This is their band."""

_RAKING_ROUNDS = 100


@dataclass(frozen=True)
class Joint:
    """Attributes that vary together."""

    columns: Mapping[str, NDArray[np.str_]]
    shares: NDArray[np.float64]

    @classmethod
    def of(cls, columns: Mapping[str, Sequence[str]], counts: Sequence[float]) -> Self:
        if not sum(counts):
            raise InputError("every share is 0. Give at least one group a share.")
        joint = cls({name: np.array(cells) for name, cells in columns.items()}, np.array(counts))
        if "age" in columns:
            bands = [age_range(band) for band in columns["age"]]
            widths = np.array([len(band) for band in bands])
            spread = {name: cells.repeat(widths) for name, cells in joint.columns.items()}
            years = np.array([str(age) for band in bands for age in band])
            joint = cls(
                {**spread, "age": years, AGE_BAND: spread["age"]},
                (joint.shares / widths).repeat(widths),
            )
        return joint.keeping(joint.shares > 0)

    def keeping(self, rows: NDArray[np.bool_]) -> Self:
        columns = {name: cells[rows] for name, cells in self.columns.items()}
        return replace(self, columns=columns, shares=self.shares[rows] / self.shares[rows].sum())

    def rows_with(self, attribute: str, wanted: Sequence[str]) -> NDArray[np.bool_]:
        values, value_of_row = np.unique(self.columns[attribute], return_inverse=True)
        return np.array([matches(attribute, value, wanted) for value in values])[value_of_row]

    def filtered(self, attribute: str, wanted: Sequence[str]) -> Self:
        for value in wanted:
            if not self.rows_with(attribute, [value]).any():
                known = dict.fromkeys(self.columns[AGE_BAND if attribute == "age" else attribute])
                raise nobody_matches(attribute, value, list(known))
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
        """Reweight to the given margins, keeping how the attributes go together."""
        columns, shares = dict(self.columns), self.shares.copy()
        margins = []
        for attribute, groups in targets.items():
            members = np.array([self.rows_with(attribute, [group]) for group in groups])
            if attribute == "age":
                columns[AGE_BAND] = np.array(list(groups))[members.argmax(axis=0)]
            wanted = np.array(list(groups.values()))
            margins.append((members, wanted / wanted.sum()))
        for members, wanted in margins * _RAKING_ROUNDS:
            now = members @ shares
            shares *= np.divide(wanted, now, out=np.zeros_like(now), where=now > 0) @ members
        if any(np.abs(members @ shares - wanted).max() > 0.005 for members, wanted in margins):
            raise InputError(
                f"this population can't have these shares of {' and '.join(targets)}: it lacks a "
                "combination that they need. Change the shares or the filter."
            )
        return replace(self, columns=columns, shares=shares).keeping(shares > 0)


def nobody_matches(attribute: str, value: str, known: Sequence[str]) -> InputError:
    hint = f"The values here are: {', '.join(known[:30])}."
    if not known:
        hint = "A value must match a whole cell."
    elif attribute != "age":
        hint = suggest(value, known, otherwise=hint)
    return InputError(f"the filter matches nobody with the {attribute} '{value}'. {hint}")


def _check_groups(base: Joint, attribute: str, groups: Mapping[str, float]) -> None:
    total = sum(groups.values())
    if not (0.98 <= total <= 1.02 or 98 <= total <= 102):
        raise InputError(
            f"the shares of '{attribute}' add up to {total:g}. Make them add up to 100 or 1."
        )
    values = (
        [str(age) for band in groups for age in age_range(band)] if attribute == "age" else groups
    )
    if any(sum(matches(attribute, value, [group]) for group in groups) > 1 for value in values):
        raise InputError(f"the groups of '{attribute}' overlap. Make them distinct.")
    if attribute in base.columns and attribute != "age":
        # One wrong letter would otherwise make a group of its own, and enter the prompts.
        unclaimed = set(base.columns[attribute][~base.rows_with(attribute, list(groups))].tolist())
        known = {
            plain(attribute, value): value for value in unclaimed if not re.search(r"\d", value)
        }
        for group in groups:
            near = get_close_matches(plain(attribute, group), known, n=1, cutoff=0.85)
            if near and not base.covers(attribute, [group]):
                raise InputError(f"no {attribute} is '{group}'. Did you mean '{known[near[0]]}'?")


def shape_population(
    base: Joint, shares: Mapping[str, Mapping[str, float]], filters: Mapping[str, Sequence[str]]
) -> list[Joint]:
    """Apply the user's shares and filter. Groups that `base` lacks get a table of their own."""
    own, margins = [], {}
    for attribute, groups in shares.items():
        _check_groups(base, attribute, groups)
        if base.covers(attribute, list(groups)):
            margins[attribute] = groups
        else:
            base = base.without(attribute)
            own.append(Joint.of({attribute: list(groups)}, list(groups.values())))

    tables = [base.raked(margins), *own]
    for attribute, wanted in filters.items():
        at = next((at for at, table in enumerate(tables) if attribute in table.columns), None)
        if at is None:
            known = [name for table in tables for name in table.columns if name != AGE_BAND]
            raise InputError(
                f"the filter names '{attribute}', which the population doesn't have. "
                f"{suggest(attribute, known)} To assume a trait, use `audience` or `shares`."
            )
        tables[at] = tables[at].filtered(attribute, wanted)
    # A filter shifts the other attributes, whose shares describe the panel itself.
    tables[0] = tables[0].raked({name: margins[name] for name in margins if name not in filters})
    return [table for table in tables if table.columns]
