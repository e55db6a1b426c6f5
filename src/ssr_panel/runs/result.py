"""A run's results, and rebuilding them from its record."""

import json
import os
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from rich.console import Group

from ssr_panel.analysis.findings import Findings, Tally, find
from ssr_panel.analysis.insights import insights
from ssr_panel.analysis.validation import Validation
from ssr_panel.errors import Message, Resume
from ssr_panel.files import expand_home, replacing
from ssr_panel.record import database
from ssr_panel.record.store import Record
from ssr_panel.report import console, data, page, phrases, terminal
from ssr_panel.report.headline import headline
from ssr_panel.report.report_data import ReportData
from ssr_panel.runs.data_frames import Columns, Tabular, share_columns
from ssr_panel.runs.themes import code_findings
from ssr_panel.study.language import NOT_ENGLISH
from ssr_panel.tables.write import write_table
from ssr_panel.themes.results import Themes

REPORT, SUMMARY, ANSWERS = "report.html", "summary.json", "answers.csv"
_ANALYSES: dict[str, TypeAdapter[Any]] = {
    "validation": TypeAdapter(Validation),
    "themes": TypeAdapter(tuple[Themes, ...]),
    "coder": TypeAdapter(int),
}


@dataclass(frozen=True, repr=False)
class Result(Tabular):
    """What a run found. As a data frame, it has a row for each concept, question and model."""

    folder: Path
    _report_data: ReportData
    _stopped_by: str | None = None

    @property
    def results(self) -> list[data.Row]:
        return data.result_rows(self._report_data)

    @property
    def headline(self) -> str:
        """The answer, in a few sentences."""
        return " ".join(headline(self._report_data))

    @property
    def answers(self) -> Tally:
        return self._report_data.findings.tally

    @property
    def cost(self) -> float | None:
        """Dollars, over everything in the record. None if unknown."""
        return self._report_data.dollars

    @property
    def report(self) -> Path:
        return self.folder / REPORT

    @property
    def problem(self) -> str | None:
        """Why the run stopped short, with the fix. None if it is complete."""
        tally, errors = self.answers, self._report_data.findings.errors
        if not tally.missing:
            if tally.rated:
                return None
            if NOT_ENGLISH in self._report_data.findings.exclusions:
                return "The replies are not in English. Set the study's `language`."
            return "No reply was an opinion. Try another model."
        cause = self._stopped_by or next(iter(errors), "The run was interrupted.")
        step = "rate the last" if tally.unrated == tally.missing else "get the missing"
        missing = phrases.count(tally.missing, "answer")
        return Message(cause, "\n", Resume(), f" to {step} {missing}.")

    def to_dict(self) -> dict[str, Any]:
        """The content of `summary.json`."""
        return dict(json.loads(json.dumps(data.summary(self._report_data))))

    def _columns(self) -> Columns:
        rows = self.results
        names = (
            "concept",
            "price",
            "question",
            "model",
            "method",
            "n",
            "mean",
            "top2",
            "calibrated",
            "wording",
        )
        plain = {name: [getattr(row, name) for row in rows] for name in names}
        return plain | share_columns("p", [row.distribution for row in rows])

    def __rich__(self) -> Group:
        return Group(*terminal.render(self._report_data))

    def __repr__(self) -> str:
        return console.as_text(self.__rich__())

    def _repr_html_(self) -> str:
        return page.render_tables(self._report_data)


def folder_of(run: Result | str | os.PathLike[str]) -> Path:
    folder = run.folder if isinstance(run, Result) else expand_home(run)
    return folder.parent if folder.name == database.FILE_NAME else folder


def store_analysis(record: Record, findings: Findings, kind: str, analysis: object) -> None:
    """The report shows an analysis for as long as the results are those that it was made from."""
    record.notes.add(kind, _digest(findings), _ANALYSES[kind].dump_json(analysis).decode())


def stored_analysis(record: Record, findings: Findings, kind: str) -> Any:
    stored = record.notes.latest(kind, _digest(findings))
    return _ANALYSES[kind].validate_json(stored) if stored else None


def _digest(findings: Findings) -> str:
    scored = [
        (
            ranking.item.name,
            ranking.name,
            [score.stimulus.label for score in ranking.scores],
            ranking.means.round(9).tolist(),
        )
        for rankings in findings.rankings
        for ranking in rankings
    ]
    return sha256(json.dumps(scored).encode()).hexdigest()


def rebuild(run: str | os.PathLike[str], *, letters: bool = False) -> Result:
    """Write a run's report, summary and answers again from its record, with no key or network."""
    folder = folder_of(run)
    with database.reading(folder) as connection:
        record = Record.current(connection)
        result = gather(record, folder, letters=letters)
        write_files(record, result)
    return result


def gather(
    record: Record,
    folder: Path,
    stopped_by: str | None = None,
    *,
    findings: Findings | None = None,
    letters: bool = False,
) -> Result:
    findings = findings or find(record.design, record.outcomes())
    quoted = [
        cell
        for rankings in findings.rankings
        for ranking in rankings
        for score in ranking.scores
        for cell in score.quotes.values()
    ]
    quotes = {cell: next(record.outcomes(only=cell)).text or "" for cell in quoted}
    started, version = record.started()
    codes, mentions = None, {}
    if coder := stored_analysis(record, findings, "coder"):
        mentions = record.codes.mentions(coder)
        codes = code_findings(record, findings, record.codes.coding(coder), mentions)
    report_data = ReportData(
        findings=findings,
        quotes=quotes,
        setups=record.setups(),
        spending=record.answers.spending(),
        example_prompt=record.example_prompt(),
        started=started,
        version=version,
        validation=stored_analysis(record, findings, "validation"),
        themes=codes.themes if codes else stored_analysis(record, findings, "themes"),
        codes=codes,
        mentions=mentions,
        insights=insights(findings),
        letters=letters,
    )
    return Result(folder, report_data, stopped_by)


def write_files(record: Record, result: Result) -> None:
    folder, report_data = result.folder, result._report_data
    with replacing(folder / REPORT) as file:
        file.write(page.render_page(report_data, record.outcomes()))
    with replacing(folder / SUMMARY) as file:
        json.dump(data.summary(report_data), file, indent=2, ensure_ascii=False)
    rows = data.answer_rows(record.design, record.outcomes(), report_data.mentions)
    write_table(folder / ANSWERS, next(rows), rows)
