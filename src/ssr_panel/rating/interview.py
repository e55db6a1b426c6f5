"""One persona, one concept and one question, for a method to make its tasks from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ssr_panel.fieldwork.tasks import BuildPrompt, Keys, Screen, Task
from ssr_panel.models.protocols import Prompt, Sampling
from ssr_panel.rating.screening import screen as screen_words
from ssr_panel.record.rows import Labels
from ssr_panel.study.concepts import Stimulus
from ssr_panel.study.design import Design, Item
from ssr_panel.study.methods import GUESS_STEP
from ssr_panel.study.panel import Persona


@dataclass(frozen=True)
class Interview:
    """A task belongs to a step. The step with a method's own name is the one that it rates."""

    design: Design
    keys: Keys
    persona: Persona
    item: Item
    stimulus: Stimulus

    def ask(
        self,
        step: str,
        prompt: Prompt | BuildPrompt,
        sampling: Sampling,
        screen: Screen = screen_words,
        *,
        after: Task | None = None,
        once: bool = False,
    ) -> list[Task]:
        """A task for each of the study's samples, or just one.

        With `after`, `prompt` is a function of that task's answer.
        """
        persona, stimulus = self.persona, self.stimulus
        keys = self.keys.of_samples(
            prompt if isinstance(prompt, Prompt) else prompt(""),
            sampling,
            speaker=after.key if after else persona.id,
            samples=1 if once else self.design.samples,
        )
        needs = (after.key,) if after else ()
        tasks, is_opinion = [], step != GUESS_STEP
        for sample, key in enumerate(keys, start=1):
            labels = Labels(
                concept=stimulus.concept,
                price=stimulus.price,
                question=self.item.name,
                sample=sample,
                persona_id=persona.id,
                persona=persona.attributes,
                method=step,
            )
            # With the same luck for each concept, less of the gap between two is chance.
            luck = f"{persona.id} {self.item.name} {sample}"
            tasks.append(Task(key, prompt, sampling, needs, screen, labels, luck, is_opinion))
        return tasks

    def ask_the_model(self, step: str, prompt: Prompt, sampling: Sampling) -> Task:
        """In no persona's voice, so all interviews that ask the same share one answer."""
        (key,) = self.keys.of_samples(prompt, sampling, speaker="", samples=1)
        stimulus = self.stimulus
        labels = Labels(
            concept=stimulus.concept,
            price=stimulus.price,
            question=self.item.name,
            sample=1,
            method=step,
        )
        return Task(key, prompt, sampling, labels=labels)

    def follow(
        self,
        step: str,
        earlier: Sequence[Task],
        build_prompt: Callable[[str], Prompt],
        sampling: Sampling,
        screen: Screen = screen_words,
    ) -> list[Task]:
        """A task for each earlier one, whose answer its prompt is built from."""
        outline = build_prompt("")
        tasks = []
        for task in earlier:
            key = self.keys.of_dependent([task.key], outline, sampling)
            labels = task.labels._replace(method=step)
            tasks.append(Task(key, build_prompt, sampling, (task.key,), screen, labels))
        return tasks
