"""All that a report is drawn from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ssr_panel.analysis.findings import Findings
from ssr_panel.analysis.insights import Insight
from ssr_panel.analysis.validation import Validation
from ssr_panel.models.pricing import total_cost
from ssr_panel.record.rows import Setup, Spending
from ssr_panel.study.outcomes import Cell
from ssr_panel.themes.results import Themes


@dataclass(frozen=True)
class ReportData:
    findings: Findings
    quotes: Mapping[Cell, str]
    setups: Sequence[Setup]
    spending: Sequence[Spending]
    example_prompt: tuple[str, str] | None
    started: str
    version: str
    validation: Validation | None
    themes: Sequence[Themes] | None
    """By stimulus."""
    insights: Sequence[Insight]
    """By question."""
    letters: bool
    """Whether to show significance letters."""

    @property
    def dollars(self) -> float | None:
        """What every reply in the record cost, or None if that is unknown for any."""
        return total_cost([each.dollars for each in self.spending if each.kind != "lost"])

    @property
    def known_dollars(self) -> float:
        return sum(each.known_dollars for each in self.spending)

    @property
    def lost_requests(self) -> int:
        return sum(each.requests for each in self.spending if each.kind == "lost")
