"""All that a report is drawn from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ssr_panel.analysis.codes import CodeFindings
from ssr_panel.analysis.findings import Findings, Ranking
from ssr_panel.analysis.insights import Insight
from ssr_panel.analysis.stability import Stability
from ssr_panel.analysis.validation import Validation
from ssr_panel.record.rows import Setup, Spending
from ssr_panel.study.outcomes import Cell
from ssr_panel.themes.results import Mentions, Themes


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
    codes: CodeFindings | None
    """None for a run that was not coded with a frame."""
    mentions: Mapping[Cell, Mentions]
    insights: Sequence[Insight]
    """By question."""
    letters: bool
    """Whether to show significance letters."""

    def stability_of(self, ranking: Ranking) -> Mapping[str, Stability]:
        """By concept. Only a question's first ranking is tested against its variants."""
        return next((insight.stability for insight in self.insights if insight.lead is ranking), {})

    @property
    def unpriced_models(self) -> list[str]:
        """Those with a reply whose cost is unknown."""
        return [spent.model for spent in self._replies if spent.dollars is None]

    @property
    def dollars(self) -> float | None:
        """What every reply in the record cost, or None if that is unknown for any."""
        if self.unpriced_models:
            return None
        return sum((spent.dollars or 0.0 for spent in self._replies), 0.0)

    @property
    def known_dollars(self) -> float:
        return sum(spent.known_dollars for spent in self.spending)

    @property
    def lost_requests(self) -> int:
        return sum(spent.requests for spent in self.spending if spent.kind == "lost")

    @property
    def _replies(self) -> list[Spending]:
        return [spent for spent in self.spending if spent.kind != "lost"]
