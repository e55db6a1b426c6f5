"""Every task that a design needs, and where each one's answer belongs."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from ssr_panel.fieldwork.tasks import Keys, Task
from ssr_panel.rating.interview import Interview
from ssr_panel.rating.methods import Method
from ssr_panel.record.store import PlanRow
from ssr_panel.study.design import Design
from ssr_panel.study.outcomes import Cell

ScorerIds = Mapping[tuple[str, str], int]
"""The record's id of a scorer, by the names of its question and method."""


class Plan:
    """It goes persona by persona, so a run cut short is balanced, and prompts share prefixes."""

    def __init__(self, design: Design, methods: Sequence[Method]) -> None:
        self.design, self.methods = design, methods

    def tasks(self, model: int) -> Iterator[Task]:
        for _, interview in self._interviews(model):
            yield from self._tasks_of(interview)

    def tasks_of_first_persona(self, model: int) -> Iterator[tuple[Interview, Task]]:
        for (persona, _, _), interview in self._interviews(model):
            if persona > 0:
                return
            for task in self._tasks_of(interview):
                yield interview, task

    def rows(self, scorers: ScorerIds) -> Iterator[PlanRow]:
        for model in range(len(self.design.models)):
            for place, interview in self._interviews(model):
                waits_for: dict[str, list[str]] = {}
                for task in self._tasks_of(interview):
                    needs = waits_for[task.key] = list(task.needs)
                    for needed in task.needs:
                        needs += waits_for[needed]
                    labels = task.labels
                    cell = Cell(model, *place, labels.sample - 1, labels.method)
                    scorer = scorers.get((labels.question, labels.method))
                    yield PlanRow(cell, task.key, scorer, needs)

    def _interviews(self, model: int) -> Iterator[tuple[tuple[int, int, int], Interview]]:
        """Each with the places of its persona, question and stimulus in the design."""
        design = self.design
        keys = Keys(design.models[model].name, design.models[model].answer_settings)
        lists = design.panel.personas, design.items, design.stimuli
        for persona, question, stimulus in product(*(range(len(each)) for each in lists)):
            interview = Interview(
                design,
                keys,
                design.panel.personas[persona],
                design.items[question],
                design.stimuli[stimulus],
            )
            yield (persona, question, stimulus), interview

    def _tasks_of(self, interview: Interview) -> Iterator[Task]:
        seen = set()
        for method in self.methods:
            for task in method.plan(interview):
                step = task.labels.method, task.labels.sample
                if step not in seen:
                    seen.add(step)
                    yield task
