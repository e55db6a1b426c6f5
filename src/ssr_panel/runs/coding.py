"""Coding texts, for a study or a file: the frame is found or learned, and then applied."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from threading import Event

import numpy as np

from ssr_panel.errors import SSRError
from ssr_panel.fieldwork.budget import Budget
from ssr_panel.fieldwork.rounds import Assignment
from ssr_panel.fieldwork.tasks import Keys, Task
from ssr_panel.models.catalog import open_coding_embedder, open_respondent
from ssr_panel.models.pricing import Tariff
from ssr_panel.models.protocols import Prompt, Sampling
from ssr_panel.progress import Watcher
from ssr_panel.rating.screening import screen
from ssr_panel.record.answers import AnswerLog
from ssr_panel.record.rows import Labels
from ssr_panel.runs.blocking import block_on
from ssr_panel.runs.job import Job
from ssr_panel.runs.options import Options
from ssr_panel.study.code_frame import CodeFrame
from ssr_panel.study.methods import CODING_STEP
from ssr_panel.study.schema import Model
from ssr_panel.themes.coder import Coder
from ssr_panel.themes.finding import find_frame, most_to_find
from ssr_panel.themes.prompts import LanguageModel
from ssr_panel.themes.reading import Reader
from ssr_panel.themes.results import Mentions
from ssr_panel.themes.teaching import most_asked, most_sides_asked, taught, with_sides

_TEXTS_IN_THE_SAMPLE, _CHARACTERS_IN_THE_SAMPLE = 3_000, 400_000
# A hosted model is paid for the frame in each request. A local one reads it once, and loses count
# of several comments.
_COMMENTS_TO_A_HOSTED_REQUEST = 10
_NOTES = {
    "naming": "Coding: naming the topics.",
    "merging": "Coding: merging like topics.",
    "siding": "Coding: telling likes from objections where that is in doubt.",
    "defining": "Coding: defining the codes.",
    "coding": "Coding: the language model codes a sample, for a fast classifier to learn from.",
}


@dataclass(frozen=True)
class RecordedModel:
    """A language model whose replies are stored, and so never bought twice."""

    model: Model
    log: AnswerLog
    options: Options
    watcher: Watcher
    stopping: Event = field(default_factory=Event)
    notes: list[str] = field(default_factory=list)
    """What the results must say about its replies."""

    @property
    def comments_to_a_request(self) -> int:
        return _comments_to_a_request(self.model)

    def note(self, message: str) -> None:
        self.notes.append(message)

    def ask(self, step: str, prompts: Sequence[Prompt], sampling: Sampling) -> list[str]:
        keys = Keys(self.model.name, self.model.answer_settings)
        labels = Labels(question=step, method=CODING_STEP)
        tasks = []
        for prompt in prompts:
            (key,) = keys.of_samples(prompt, sampling, speaker=CODING_STEP, samples=1)
            tasks.append(Task(key, prompt, sampling, screen=screen, labels=labels))
        missing = [task for task in tasks if not self.log.answer(task.key)]
        if missing:
            self.watcher.note(_NOTES[step])
            self._get(missing)
        answers = [self.log.answer(task.key) for task in tasks]
        return [answer.text if answer and not answer.excluded else "" for answer in answers]

    def _get(self, tasks: list[Task]) -> None:
        options, watcher = self.options, self.watcher
        respondent = open_respondent(
            self.model, images=False, base_url=options.base_url, watcher=watcher
        )
        assignment = Assignment(respondent, Tariff.of(self.model), lambda: tasks)
        budget = Budget(options.max_cost, self.log.spent_against_cap())
        job = Job([assignment], self.log, budget, options=options, watcher=watcher)
        job.load()
        block_on(job.work(), self.stopping)
        if not all(self.log.answer(task.key) for task in tasks):
            raise SSRError(job.problem_among(task.key for task in tasks) or "It was interrupted.")


def _comments_to_a_request(model: Model) -> int:
    return 1 if model.name.startswith("local:") else _COMMENTS_TO_A_HOSTED_REQUEST


def most_requests(model: Model, texts: int, *, finds: bool) -> int:
    """For learning a frame from this many texts, after finding it if need be."""
    size = _comments_to_a_request(model)
    teaching = math.ceil(most_asked(texts) / size) + math.ceil(most_sides_asked(texts) / size)
    return teaching + most_to_find(texts) if finds else teaching


def open_reader(language: str, watcher: Watcher) -> Reader:
    return Reader(open_coding_embedder(language, watcher))


def learned_frame(
    texts: Sequence[str], frame: CodeFrame | None, reader: Reader, model: LanguageModel
) -> CodeFrame:
    """The given frame with its new codes learned from the texts, or else one found in them."""
    if frame and frame.is_learned:
        return frame
    sample = reader.read(_sample(texts))
    if frame is None:
        return find_frame(sample, reader, model)
    decided, _ = with_sides(taught(frame, sample, reader, model), sample, reader, model)
    return decided


def _sample(texts: Sequence[str]) -> list[str]:
    """In a random order, which doesn't depend on the order that they came in."""
    ordered = sorted(texts)
    rows = np.random.default_rng(0).permutation(len(ordered))[:_TEXTS_IN_THE_SAMPLE]
    characters = np.cumsum([len(ordered[row]) for row in rows])
    return [ordered[row] for row in rows[: 1 + characters.searchsorted(_CHARACTERS_IN_THE_SAMPLE)]]


def apply_frame(
    frame: CodeFrame,
    texts: Sequence[str],
    reader: Reader,
    given: Sequence[Collection[int] | None] | None = None,
) -> tuple[list[Mentions], Coder | None]:
    """Each text's codes, and the coder, unless the frame is empty."""
    if not frame.codes:
        return [()] * len(texts), None
    coder = Coder(frame, reader)
    return list(coder.code(texts, given)), coder
