"""Put plain prompts to one model, through the same fieldwork and record as a study."""

from collections.abc import Mapping
from dataclasses import dataclass

from ssr_panel.errors import InputError, Message, Setting
from ssr_panel.fieldwork.rounds import Assignment
from ssr_panel.fieldwork.tasks import Keys, Task
from ssr_panel.models.catalog import open_respondent
from ssr_panel.models.names import parse_name
from ssr_panel.models.pricing import Tariff
from ssr_panel.models.protocols import Prompt, Sampling
from ssr_panel.progress import Watcher
from ssr_panel.rating.prompts import reply_in
from ssr_panel.rating.screening import screen
from ssr_panel.record.rows import Labels
from ssr_panel.runs.options import Options
from ssr_panel.study.defaults import DEFAULT_MODEL
from ssr_panel.study.design import default_embedder
from ssr_panel.study.language import ENGLISH, language_code
from ssr_panel.study.schema import Model

# Part of each key, so it can't change: the id of a persona with no attributes.
_NOBODY = "44136fa355-1"


@dataclass(frozen=True)
class Asker:
    """The model, embedder and language that the caller chose, or their defaults."""

    model: Model
    embedder: str
    language: str
    base_url: str | None

    @classmethod
    def chosen_by(cls, options: Options, default_model: str = DEFAULT_MODEL) -> "Asker":
        name, *others = options.model_names or [default_model]
        if others:
            raise InputError("This takes one model.", Message("Give ", Setting("model"), " once."))
        model, language = Model(name=name), language_code(options.language or ENGLISH)
        embedder = options.embedder or default_embedder([model], language)
        parse_name(model.name)
        parse_name(embedder)
        options.check_address(model.name, embedder)
        return cls(model, embedder, language, options.base_url)

    def tasks(
        self, questions: Mapping[str, str], *, system: str, sampling: Sampling, samples: int = 1
    ) -> list[Task]:
        """For each question in turn, its samples. A question's name labels its answers."""
        keys, tasks = Keys(self.model.name, {}), []
        for name, question in questions.items():
            prompt = Prompt.of(system, question + reply_in(self.language))
            repeats = keys.of_samples(prompt, sampling, speaker=_NOBODY, samples=samples)
            for sample, key in enumerate(repeats, start=1):
                labels = Labels(concept=name, sample=sample)
                tasks.append(
                    Task(key, prompt, sampling, screen=screen, labels=labels, is_opinion=True)
                )
        return tasks

    def assignment(self, tasks: list[Task], watcher: Watcher) -> Assignment:
        """Raises InputError if the model can't be used, or a prompt doesn't fit it."""
        respondent = open_respondent(
            self.model, images=False, base_url=self.base_url, watcher=watcher
        )
        for task in tasks:
            try:
                respondent.check(task.outline)
            except InputError as error:
                raise error.within(f"The prompt for '{task.labels.concept}'") from None
        tariff = Tariff.of(self.model)
        if tariff.caveat:
            watcher.note(tariff.caveat)
        return Assignment(respondent, tariff, lambda: tasks)
