"""Have a model draft a scale's anchors and examples."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Unpack

from ssr_panel.errors import InputError, Message, Setting, SSRError
from ssr_panel.fieldwork.budget import Budget
from ssr_panel.fieldwork.metered import MeteredEmbedder
from ssr_panel.models.catalog import open_embedder
from ssr_panel.models.names import parse_name
from ssr_panel.models.pricing import Tariff
from ssr_panel.models.protocols import Sampling
from ssr_panel.progress import Watcher, watching
from ssr_panel.rating.anchored import AnchoredScale
from ssr_panel.rating.check import disorder
from ssr_panel.rating.foreign import LanguageGuard
from ssr_panel.record import database
from ssr_panel.record.answers import AnswerLog
from ssr_panel.runs.blocking import block_on
from ssr_panel.runs.job import Job
from ssr_panel.runs.options import Options, RunOptions
from ssr_panel.study.scales import FEWEST_EXAMPLES, FEWEST_POINTS, MOST_POINTS, Scale
from ssr_panel.study.schema import repeated
from ssr_panel.texts.asking import Asker
from ssr_panel.texts.rater import Rater
from ssr_panel.texts.scale_tools import ScaleCheck, checked_by

_USUAL_POINTS = 5
_TOKENS_TO_A_POINT = 45
_SETS = 6
_TRIES_OF_A_STYLE = 3
# A small model writes five good answers unless it has seen what a ladder looks like.
_EXAMPLES = (
    "I thought it was extremely uncomfortable. | I thought it was rather uncomfortable. | I "
    "thought it was so-so. | I thought it was comfortable. | I thought it was very comfortable.",
    "Awful, my back was killing me. | Not great, it was a bit hard. | Eh, it was okay. | Pretty "
    "comfy. | Amazing, like sitting on a cloud!",
    "I felt miserable in it. | I felt uneasy in it. | I felt fine in it. | I felt relaxed in it. | "
    "I felt blissful in it.",
    "I would never sit there again. | I would rather not sit there. | I might sit there again. | I "
    "would gladly sit there. | I could sit there all day.",
    "The worst seat I've ever had. | Less comfortable than most. | About average. | More "
    "comfortable than most. | The best seat I've ever had.",
    "I found no comfort at all. | I found little comfort. | I found some comfort. | I found a lot "
    "of comfort. | I found perfect comfort.",
)
_SYSTEM = "You write example answers for a survey, as a numbered list and nothing else."
_PROMPT = """For "How comfortable was the seat?", these answers climb from lowest to highest:
{example}

Write {points} short answers in the same style for "{question}" They climb in even steps from the \
very lowest (1) to the very highest ({points}).{labels}"""
_PROMPT_FOR_EXAMPLES = """A survey asks: "{question}"

Write 8 different replies from people whose verdict is "{label}". Each is about another kind of \
thing, in everyday words, and doesn't repeat the verdict's words. They are {style}."""
_STYLES_OF_EXAMPLES = (
    "terse and casual, of 2 to 8 words",
    "one sentence that gives a reason",
    "one indirect sentence, such as an idiom or a comparison",
)
_TOKENS_TO_A_LIST = 400
_Statements = tuple[str, ...]
_NUMBERED = re.compile(r"^[\s*]*\d+[.):][\s*]*(.+?)[\s*]*$", re.M)


def draft_scale(
    question: str,
    *,
    points: int | None = None,
    labels: list[str] | None = None,
    **options: Unpack[RunOptions],
) -> ScaleCheck:
    """Have a model write anchor sets for a question, of which six are kept, and then examples.

    Args:
        question: As it is put to respondents.
        points: How many the scale has. By default, as many as `labels`, or 5.
        labels: What each point means, from low to high. They help the model.
        **options: As for `run`.
    """
    chosen = Options(**options)
    if points is None:
        points = len(labels) if labels else _USUAL_POINTS
    if not FEWEST_POINTS <= points <= MOST_POINTS:
        raise InputError(f"A scale has {FEWEST_POINTS} to {MOST_POINTS} points, not {points}.")
    # This checks the question and the labels before anything is asked.
    blank = Scale(question=question, labels=labels, anchors=[list(map(str, range(points)))])
    asker, budget = Asker.chosen_by(chosen), Budget(chosen.max_cost)
    with watching(chosen.progress) as watcher:
        _try_embedder(asker, budget, watcher)
        writer = _Writer(asker, budget, chosen, watcher)
        anchors = _best_sets(blank, _written_sets(blank, writer), writer.rater(blank))
        scale = Scale(question=question, labels=labels, anchors=anchors)
        scale = scale.model_copy(update={"examples": _written_examples(scale, writer)})
    return checked_by(scale, writer.rater(blank))


def _best_sets(blank: Scale, sets: list[_Statements], rater: Rater) -> list[_Statements]:
    def check(anchors: list[_Statements]) -> ScaleCheck:
        return checked_by(Scale(labels=blank.labels, anchors=anchors), rater)

    # Models often count down from the best answer, whatever they are told.
    backward = {fault.set - 1 for fault in check(sets).faults if fault.kind == "reversed"}
    sets = [
        statements[::-1] if at in backward else statements for at, statements in enumerate(sets)
    ]
    faulty = {fault.set - 1 for fault in check(sets).faults}
    misfits = disorder(AnchoredScale(sets, rater.embedder).vectors)
    best_first = sorted(range(len(sets)), key=lambda at: (at in faulty, misfits[at]))
    return [sets[at] for at in best_first[:_SETS]]


@dataclass(frozen=True)
class _Writer:
    """Has the model write numbered lists, under one cap on cost."""

    asker: Asker
    budget: Budget
    options: Options
    watcher: Watcher

    def lists(
        self, questions: dict[str, str], *, max_tokens: int, samples: int
    ) -> tuple[list[tuple[str, _Statements]], str | None]:
        """Each whole list with its question's name, and why some are missing, if they are."""
        sampling = Sampling(temperature=0.8, top_p=0.9, max_tokens=max_tokens)
        tasks = self.asker.tasks(questions, system=_SYSTEM, sampling=sampling, samples=samples)
        with TemporaryDirectory() as folder, database.writing(Path(folder)) as connection:
            log, assignment = AnswerLog(connection), self.asker.assignment(tasks, self.watcher)
            job = Job([assignment], log, self.budget, options=self.options, watcher=self.watcher)
            job.load()
            block_on(job.work())
            written = []
            for task in tasks:
                answer = log.answer(task.key)
                if answer and not answer.cut_off:
                    written.append((task.labels.concept, _statements(answer.text)))
            return written, job.problem_among(task.key for task in tasks)

    def rater(self, scale: Scale) -> Rater:
        """With what is left under the cap."""
        embedder = self.asker.embedder
        return Rater(
            scale,
            embedder=embedder,
            language=self.asker.language,
            base_url=self.asker.base_url if embedder.startswith("server:") else None,
            max_cost=self.budget.left,
        )


def _written_sets(blank: Scale, writer: _Writer) -> list[_Statements]:
    written, problem = writer.lists(
        _questions(blank), max_tokens=_TOKENS_TO_A_POINT * blank.points, samples=_TRIES_OF_A_STYLE
    )
    sets = [found for _, found in written if len(found) == blank.points and not repeated(found)]
    if not sets and problem:
        raise SSRError(problem)
    if not sets:
        raise SSRError(
            f"The model wrote no list of {blank.points} answers.",
            Message("Try a larger ", Setting("model"), "."),
        )
    return list(dict.fromkeys(sets))


def _written_examples(scale: Scale, writer: _Writer) -> dict[int, _Statements] | None:
    """None if some point gets too few. The anchors are then still worth having."""
    questions, point_of = {}, {}
    for point, label in enumerate(scale.point_labels, start=scale.start):
        for style in _STYLES_OF_EXAMPLES:
            name = f"{style} at {point}"
            point_of[name] = point
            questions[name] = _PROMPT_FOR_EXAMPLES.format(
                question=scale.question, label=label, style=style
            )
    written, problem = writer.lists(questions, max_tokens=_TOKENS_TO_A_LIST, samples=1)
    points_of_text: dict[str, set[int]] = defaultdict(set)
    for name, texts in written:
        for text in texts:
            points_of_text[text].add(point_of[name])
    # A text that was written for two points is an example of neither.
    examples = {
        point: tuple(text for text, points in points_of_text.items() if points == {point})
        for point in sorted(set(point_of.values()))
    }
    if min(map(len, examples.values())) < FEWEST_EXAMPLES:
        writer.watcher.note(problem or "The model wrote too few examples, so the scale has none.")
        return None
    return examples


def _try_embedder(asker: Asker, budget: Budget, watcher: Watcher) -> None:
    """A draft's answers are not kept, so an embedder's fault must show before any is bought."""
    embedder = open_embedder(asker.embedder, base_url=asker.base_url, watcher=watcher)
    # A guard refuses an embedder that can't read the language.
    LanguageGuard(asker.language, embedder, asker.embedder)
    tariff = Tariff.of_embedder(parse_name(asker.embedder))
    MeteredEmbedder(embedder, tariff, budget).embed(["Does this work?"])


def _questions(blank: Scale) -> dict[str, str]:
    """One for each style of example."""
    meanings = "".join(
        f"\nAnswer {number} means: {label}" for number, label in enumerate(blank.labels or (), 1)
    )
    return {
        f"style {number}": _PROMPT.format(
            question=blank.question,
            points=blank.points,
            example=_numbered(example),
            labels=meanings,
        )
        for number, example in enumerate(_EXAMPLES, start=1)
    }


def _statements(reply: str) -> tuple[str, ...]:
    unquoted = (statement.strip('"“”„ ') for statement in _NUMBERED.findall(reply))
    return tuple(filter(None, unquoted))


def _numbered(example: str) -> str:
    statements = enumerate(example.split(" | "), start=1)
    return "\n".join(f"{number}. {statement}" for number, statement in statements)
