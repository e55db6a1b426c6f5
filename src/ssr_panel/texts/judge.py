"""Have a model judge each row of a table in words, and rate those words."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ssr_panel.errors import InputError, Message, Setting, SSRError
from ssr_panel.fieldwork.budget import Budget
from ssr_panel.fieldwork.tasks import Task
from ssr_panel.models.catalog import open_embedder, open_tuned
from ssr_panel.models.names import parse_name
from ssr_panel.models.protocols import Sampling
from ssr_panel.progress import watching
from ssr_panel.rating.foreign import LanguageGuard
from ssr_panel.rating.methods import Embedding
from ssr_panel.rating.non_answers import OpinionJudge
from ssr_panel.rating.similarity import mapping_named
from ssr_panel.record import database
from ssr_panel.record.answers import AnswerLog
from ssr_panel.record.ratings import RatingLog
from ssr_panel.record.store import Record
from ssr_panel.runs.blocking import block_on
from ssr_panel.runs.job import Job, Rating
from ssr_panel.runs.options import Options
from ssr_panel.runs.rating_desk import RatingDesk
from ssr_panel.runs.servers import require_same_servers
from ssr_panel.runs.sound_scale import require_sound_scale
from ssr_panel.study.defaults import DEFAULT_MODEL, EDITIONS
from ssr_panel.study.design import MOST_ANSWERS
from ssr_panel.study.scales import Scale, load_scale
from ssr_panel.study.schema import MappingName
from ssr_panel.tables.cells import tidy
from ssr_panel.tables.source import Source
from ssr_panel.texts.asking import Asker
from ssr_panel.texts.rater import default_mapping
from ssr_panel.texts.ratings import Ratings

# Braces around quotes, as in JSON, stay text.
_COLUMN = re.compile(r"\{([^{}\"]+)\}")
_SYSTEM = (
    "You are a careful judge. Answer the question in one or two plain sentences, in words and not "
    "with a number."
)
_SAMPLING = Sampling(temperature=0.0, top_p=0.9, max_tokens=200)
_NOT_ANSWERED = "not answered"
# A record of format 2 holds judged rows as a study with this title.
_TITLE_OF_JUDGED_ROWS = "Judged rows"


class _Judgement(NamedTuple):
    text: str = ""
    distribution: Sequence[float] | None = None
    flag: str | None = None


def columns_in(template: str) -> list[str]:
    if not (names := _COLUMN.findall(template)):
        raise InputError(
            Message(Setting("ask"), " names no column, so every row would get the same question."),
            'Write a column\'s name in braces, such as "Is this polite? {message}".',
        )
    return names


def judge(source: Source, template: str, scale: Scale, folder: Path, options: Options) -> Ratings:
    """The ratings' texts are the model's answers. Rows that ask the same share one answer."""
    columns = {name: source.index(name) for name in columns_in(template)}
    first_places: dict[str, str] = {}
    questions: list[str | None] = []
    for line, cells in source.rows():
        question = _fill(template, columns, cells)
        questions.append(question)
        if question:
            first_places.setdefault(question, f"{source.unit} {line}")
        if len(first_places) > MOST_ANSWERS:
            raise InputError(f"A run holds at most {MOST_ANSWERS:,} answers.", "Split the file.")
    if not first_places:
        raise InputError(f"Every row of {source.name} has a blank among {', '.join(columns)}.")

    asker = Asker.chosen_by(options, _default_model_of(folder))
    scale, usual_mapping = _as_rated_before(folder, scale, asker.embedder)
    mapping = mapping_named(options.mapping or usual_mapping)
    named = {place: question for question, place in first_places.items()}
    tasks = asker.tasks(named, system=_SYSTEM, sampling=_SAMPLING)
    judgements, cause = _ask_and_rate(asker, tasks, scale, mapping, folder, options)
    by_question = dict(zip(first_places, judgements, strict=True))
    rows = [by_question[it] if it else _Judgement(flag="blank") for it in questions]

    flags = [row.flag for row in rows]
    problem = None
    if missing := flags.count(_NOT_ANSWERED):
        problem = Message(cause, f"\nRun the same command again to get the missing {missing:,}.")
    if all(flags):
        if problem:
            raise SSRError(problem)
        raise SSRError(f"No reply could be rated ({flags[0]}).", "Try another model.")
    unrated = [np.nan] * scale.points
    distributions = np.array([row.distribution or unrated for row in rows])
    texts = [row.text for row in rows]
    return Ratings(texts, distributions, flags, scale, mapping, problem=problem)


def _ask_and_rate(
    asker: Asker,
    tasks: list[Task],
    scale: Scale,
    mapping: MappingName,
    folder: Path,
    options: Options,
) -> tuple[list[_Judgement], str]:
    """A judgement for each task, and why some are missing, if they are."""
    with watching(options.progress) as watcher:
        assignment = asker.assignment(tasks, watcher)
        name, language = asker.embedder, asker.language
        embedder = open_embedder(name, base_url=asker.base_url, watcher=watcher)
        guard = LanguageGuard(language, embedder, name)
        guard.check_anchors(scale.anchors)
        require_sound_scale(
            scale.anchors, scale.labels, embedder=name, language=language, watcher=watcher
        )
        with database.writing(folder) as connection:
            _refuse_a_study(connection, folder)
            require_same_servers(connection, [asker.model.name, name], options)
            answers, ratings = AnswerLog(connection), RatingLog(connection)
            budget = Budget(options.max_cost, answers.spent_against_cap())
            desk = RatingDesk(
                connection,
                budget,
                embedder,
                embedder_name=parse_name(name),
                max_tokens=_SAMPLING.max_tokens,
            )
            embedding = Embedding(desk.embedder, name, mapping, guard, open_tuned(name, watcher))
            scorer = desk.add_scorer(
                embedding.scorer(scale.anchors, scale.examples_in_order), embeds=True
            )

            def judgement(key: str) -> _Judgement:
                answer, rating = answers.answer(key), ratings.find(scorer, key)
                if answer and rating:
                    return _Judgement(answer.text, rating.distribution, rating.flag)
                if answer:
                    return _Judgement(answer.text, flag=answer.excluded or _NOT_ANSWERED)
                return _Judgement(flag=_NOT_ANSWERED)

            def unrated(_: int) -> list[tuple[str, str]]:
                found = ((task.key, judgement(task.key)) for task in tasks)
                return [(key, it.text) for key, it in found if it.text and it.flag == _NOT_ANSWERED]

            rating = Rating(desk, unrated)
            job = Job(
                [assignment],
                answers,
                budget,
                options=options,
                watcher=watcher,
                rating=rating,
                # A verdict on a row can be about anything, so only the plainest are excluded.
                open_judge=partial(OpinionJudge, None),
            )
            job.load()
            block_on(job.work())
            cause = job.problem_among(task.key for task in tasks)
            return [judgement(task.key) for task in tasks], cause or ""


def _default_model_of(folder: Path) -> str:
    """A folder that has answers from an earlier default goes on with it."""
    if not (folder / database.FILE_NAME).exists():
        return DEFAULT_MODEL
    with database.reading(folder) as connection:
        used = AnswerLog(connection).models()
    defaults = (edition.model for edition in EDITIONS.values())
    return next((model for model in defaults if model in used), DEFAULT_MODEL)


def _as_rated_before(folder: Path, scale: Scale, embedder: str) -> tuple[Scale, MappingName]:
    """The scale and the default mapping, with which a folder keeps its numbers."""
    usual = default_mapping(scale, embedder)
    if not isinstance(scale.examples, str) or not (folder / database.FILE_NAME).exists():
        return scale, usual
    with database.reading(folder) as connection:
        scorers = RatingLog(connection).descriptions()
    # The folder may be older than the scale's translation.
    for version in (scale, load_scale(scale.examples)):
        anchors = list(map(list, version.anchors))
        if earlier := [each for each in scorers if each.get("anchors") == anchors]:
            return version, "ordinal" if _began_by_anchors(earlier) else usual
    return scale, usual


def _began_by_anchors(scorers: list[dict[str, Any]]) -> bool:
    """Of these scorers, in the order of their first use. `paper` was never the default."""
    mappings = [each.get("mapping") for each in scorers if each.get("mapping") != "paper"]
    return mappings[:1] == ["ordinal"]


def _refuse_a_study(connection: database.Connection, folder: Path) -> None:
    study = Record.find(connection)
    if study and study.design.title != _TITLE_OF_JUDGED_ROWS and study.has_results():
        raise InputError(
            f"{folder} holds the study '{study.design.title}'.",
            Message("Give another ", Setting("run"), "."),
        )


def _fill(template: str, columns: Mapping[str, int], cells: Sequence[object]) -> str | None:
    """None if one of the columns is blank in this row."""
    # A lone surrogate, as in half an emoji, can't be sent.
    values = {
        name: tidy(cells[column]).encode(errors="replace").decode()
        for name, column in columns.items()
    }
    if not all(values.values()):
        return None
    # One pass, so that braces in a cell stay text.
    return _COLUMN.sub(lambda found: values[found[1]], template)
