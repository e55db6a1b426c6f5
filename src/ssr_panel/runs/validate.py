"""Compare a run with a human survey, and learn a correction from one."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any, Unpack

from rich.console import Group

from ssr_panel.analysis import validation
from ssr_panel.analysis.calibration import cross_validate, fit
from ssr_panel.analysis.findings import Findings, find
from ssr_panel.errors import InputError, Message, Speller, SSRError, in_python, sentences
from ssr_panel.files import check_output, expand_home
from ssr_panel.progress import Watcher, watching
from ssr_panel.record import database
from ssr_panel.record.notes import Notes
from ssr_panel.record.store import Record
from ssr_panel.report import console, trust
from ssr_panel.runs.calibration_prefix import check_prefixes, prefixes_of_ratings
from ssr_panel.runs.concept_texts import ConceptTexts, with_text_terms
from ssr_panel.runs.data_frames import Columns, Tabular
from ssr_panel.runs.result import REPORT, Result, folder_of, gather, store_analysis, write_files
from ssr_panel.study.calibrated import calibrated, setup_of
from ssr_panel.study.calibration import FEWEST_CONCEPTS, Correction, write_calibration
from ssr_panel.surveys.hints import Hints, SurveyOptions
from ssr_panel.surveys.read import HumanSurvey, read_survey

RunSource = Result | str | os.PathLike[str]


@dataclass(frozen=True, repr=False)
class ValidationResult(Tabular):
    """As a data frame, it has a row for each question, model and method."""

    _validation: validation.Validation
    report: Path

    @property
    def results(self) -> tuple[validation.Agreement, ...]:
        return self._validation.results

    @property
    def notes(self) -> tuple[str, ...]:
        return self._validation.notes

    def to_dict(self) -> dict[str, Any]:
        return asdict(self._validation)

    def _columns(self) -> Columns:
        nested = ("intervals", "effects", "concepts")
        names = [field.name for field in fields(self.results[0]) if field.name not in nested]
        return {name: [getattr(each, name) for each in self.results] for name in names}

    def render(self, spell: Speller) -> Group:
        return Group(*trust.render_validation(self._validation, spell=spell))

    def __rich__(self) -> Group:
        return self.render(in_python)

    def __repr__(self) -> str:
        return console.as_text(self.__rich__())


@dataclass(frozen=True, repr=False)
class Calibration:
    corrections: tuple[Correction, ...]
    notes: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        results = [_summary_of(each) for each in self.corrections]
        return {"results": results, "notes": self.notes}

    def render(self, spell: Speller) -> Group:
        return Group(*trust.render_calibration(self.corrections, self.notes, spell=spell))

    def __rich__(self) -> Group:
        return self.render(in_python)

    def __repr__(self) -> str:
        return console.as_text(self.__rich__())


def _summary_of(correction: Correction) -> dict[str, Any]:
    summary = asdict(correction)
    del summary["text_terms"]
    if correction.texts:
        del summary["texts"]["weights"]
    return summary | {"no_gain_over": correction.beaten_by}


def validate(
    run: RunSource,
    human_file: str | os.PathLike[str],
    *,
    calibration: str | os.PathLike[str] | None = None,
    **hints: Unpack[SurveyOptions],
) -> ValidationResult:
    """Score a run against people's ratings of the same concepts, and add that to its report.

    Args:
        run: A result, or a run folder.
        human_file: The survey. The plainest has the columns `concept` and `rating`.
        calibration: A file from `calibrate`, to score calibrated results too.
        **hints: question, column, weight, labels, missing, reverse and encoding.
    """
    folder = folder_of(run)
    findings, survey = _compared(folder, human_file, Hints(**hints), calibration, any_scale=True)
    found = validation.validate(findings, survey)
    with database.writing(folder) as connection:
        record = Record.current(connection)
        store_analysis(record, findings, "validation", found)
        write_files(record, gather(record, folder))
    return ValidationResult(found, folder / REPORT)


def calibrate(
    run: RunSource,
    human_file: str | os.PathLike[str],
    out: str | os.PathLike[str],
    **hints: Unpack[SurveyOptions],
) -> Calibration:
    """Fit a correction for each question, model and method, and write them to `out`.

    With 30 or more rated concepts it learns from their texts too, if that helps. They are embedded
    on this machine, and the file doesn't hold them.
    """
    folder, target = folder_of(run), expand_home(out)
    check_output(target, inputs=(expand_home(human_file), *folder.glob("run.sqlite*")))
    if target.suffix.lower() not in (".json", ".yaml", ".yml", "") or (
        target.exists() and b"ssr_calibration_format" not in target.read_bytes()[:200]
    ):
        raise InputError(f"{target} is another kind of file.", "Name a new one, ending in .json.")
    findings, survey = _compared(folder, human_file, Hints(**hints))
    notes = list(survey.notes)
    with database.reading(folder) as connection:
        prefixes = prefixes_of_ratings(Record.current(connection))
    with watching(True) as watcher:
        corrections = tuple(_corrections(findings, survey, prefixes, notes, watcher))
    if not corrections:
        raise InputError(sentences(["Nothing could be calibrated.", *notes]))
    write_calibration(target, corrections)
    # So that no export replaces the survey. A folder that can't be written to still calibrates.
    with suppress(SSRError), database.writing(folder) as connection:
        Notes(connection).add_survey_used(Path(human_file).name)
    return Calibration(corrections, tuple(notes))


def _compared(
    folder: Path,
    human_file: str | os.PathLike[str],
    hints: Hints,
    calibration: str | os.PathLike[str] | None = None,
    *,
    any_scale: bool = False,
) -> tuple[Findings, HumanSurvey]:
    with database.reading(folder) as connection:
        record = Record.current(connection)
        design = (
            calibrated(record.design, expand_home(calibration)) if calibration else record.design
        )
        check_prefixes(design, prefixes_of_ratings(record))
        if calibration:
            with watching(True) as watcher:
                design = with_text_terms(design, watcher)
        findings = find(design, record.outcomes())
    survey = read_survey(expand_home(human_file), design, hints)
    if not any_scale:
        validation.refuse_other_scale(findings, survey)
    if hints.reverse is None:
        validation.refuse_reversed(findings, survey, length_confirmed=bool(hints.labels))
    if findings.tally.missing:
        survey = replace(survey, notes=(*survey.notes, "The run is incomplete."))
    return findings, survey


def _corrections(
    findings: Findings, survey: HumanSurvey, prefixes: list[str], notes: list[str], watcher: Watcher
) -> Iterator[Correction]:
    design = findings.design
    models = {model.name: model for model in design.models}
    texts: ConceptTexts | None = ConceptTexts(design, watcher)
    for question, results in survey.questions.items():
        for ranking in findings.rankings[question]:
            name = f"{ranking.item.name}, {ranking.model}, {ranking.method.upper()}"
            synthetic, human = validation.paired(ranking, results)
            if len(synthetic) < FEWEST_CONCEPTS:
                notes.append(
                    f"{name}: a calibration needs {FEWEST_CONCEPTS} concepts that both the panel "
                    f"and people rated, and there are {len(synthetic)}."
                )
                continue
            stimuli = [design.stimuli[at] for at in human.stimuli]
            correction = Correction(
                name,
                fit(synthetic, human),
                human.measure,
                *cross_validate(synthetic, human),
                fitted_on={each.label: each.digest for each in stimuli},
                setup=setup_of(design, ranking.item, models[ranking.model], ranking.traits),
                prefix=prefixes[question] if ranking.traits.uses_embedder else None,
            )
            if texts:
                try:
                    correction = texts.tried_on(correction, synthetic, human)
                except SSRError as error:
                    notes.append(Message("The concepts' texts were not tried. ", error.message))
                    texts = None
            yield correction
