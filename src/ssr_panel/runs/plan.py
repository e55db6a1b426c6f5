"""Every answer that a design needs, and the key that says when one can be reused."""

import json
from collections.abc import Iterator
from hashlib import sha256
from itertools import product

from ssr_panel.models.protocols import Sampling
from ssr_panel.rating.prompts import build_prompt, follow_up_prompt
from ssr_panel.record.rows import Job
from ssr_panel.study.design import Design
from ssr_panel.study.outcomes import Cell

# The paper's.
_FOLLOW_UP_TEMPERATURE = 0.3
_TOKENS_FOR_A_NUMBER = 24


def jobs_for(design: Design, model: int) -> Iterator[Job]:
    """Persona by persona: a run that stops early is balanced, and neighbours share a prefix.

    A follow-up's prompt lacks the answer that it rates, until that answer is in.
    """
    chosen = design.models[model]
    settings = chosen.answer_settings
    samplings = {
        "ssr": Sampling(design.temperature, design.top_p, design.max_tokens),
        "dlr": Sampling(design.temperature, design.top_p, _TOKENS_FOR_A_NUMBER),
        "flr": Sampling(_FOLLOW_UP_TEMPERATURE, design.top_p, _TOKENS_FOR_A_NUMBER),
    }
    how = {
        method: json.dumps([chosen.name, settings, *vars(sampling).values()], sort_keys=True)
        for method, sampling in samplings.items()
    }
    names = [method.name for method in design.methods]
    # A follow-up rates the same answer in words as SSR does.
    asked = dict.fromkeys("ssr" if method == "flr" else method for method in names)
    follow_ups = [follow_up_prompt(item, "") for item in design.items]
    lists = (design.panel.personas, design.items, design.stimuli)
    for persona, question, stimulus in product(*(range(len(each)) for each in lists)):
        who, item = design.panel.personas[persona], design.items[question]
        for method in asked:
            prompt = build_prompt(design, who, item, design.stimuli[stimulus], method == "dlr")
            images = [image.digest for image in prompt.images]
            request = json.dumps([how[method], who.id, prompt.system, prompt.user_text, images])
            for sample in range(design.samples):
                cell = Cell(model, persona, question, stimulus, sample, method)
                yield Job(key := _key(request, sample), cell, prompt, samplings[method])
                if method == "ssr" and "flr" in names:
                    later = follow_ups[question]
                    own = _key(key, how["flr"], later.system, later.user_text)
                    yield Job(own, cell._replace(method="flr"), later, samplings["flr"], key)


def _key(*parts: object) -> str:
    return sha256("".join(map(str, parts)).encode()).hexdigest()[:32]


def all_jobs(design: Design) -> Iterator[Job]:
    for model in range(len(design.models)):
        yield from jobs_for(design, model)
