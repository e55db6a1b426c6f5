"""Every answer that a design needs, and the key that says when one can be reused."""

import json
from collections.abc import Iterator
from hashlib import sha256
from itertools import product

from ssr_panel.fieldwork.prompts import build_prompt
from ssr_panel.record.rows import Cell, Job
from ssr_panel.study.design import Design


def jobs_for(design: Design, model: int) -> Iterator[Job]:
    """Persona by persona: a run that stops early is balanced, and neighbours share a prefix."""
    chosen = design.models[model]
    # The tier changes what an answer costs, not what it says.
    settings = {key: value for key, value in chosen.settings.items() if "service_tier" not in key}
    asked_how = [chosen.name, settings, design.temperature, design.top_p, design.max_tokens]
    how = json.dumps(asked_how, sort_keys=True)
    lists = (design.sample.personas, design.items, design.stimuli)
    for persona, question, stimulus in product(*(range(len(each)) for each in lists)):
        who = design.sample.personas[persona]
        prompt = build_prompt(design, who, design.items[question], design.stimuli[stimulus])
        images = [image.digest for image in prompt.images]
        request = json.dumps([how, who.id, prompt.system, prompt.user_text, images])
        for sample in range(design.samples):
            key = sha256(f"{request}{sample}".encode()).hexdigest()[:32]
            yield Job(key, Cell(model, persona, question, stimulus, sample), prompt)


def all_jobs(design: Design) -> Iterator[Job]:
    for model in range(len(design.models)):
        yield from jobs_for(design, model)
