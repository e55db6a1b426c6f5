"""What a run would send and cost. Nothing is sent, downloaded or written, and no key is needed."""

import os
from dataclasses import asdict, dataclass
from typing import Any, Unpack

import numpy as np

from ssr_panel.analysis.segments import make_up
from ssr_panel.errors import Message, Setting, Speller, in_python, worded
from ssr_panel.models.hosted.settings import describe_unread, native_settings
from ssr_panel.models.names import parse_name
from ssr_panel.models.pricing import Tariff, total_cost
from ssr_panel.progress import duration
from ssr_panel.rating.methods import TOKENS_FOR_A_NUMBER
from ssr_panel.record import database
from ssr_panel.record.answers import AnswerLog
from ssr_panel.report import phrases, wording
from ssr_panel.runs.options import Options, RunOptions, StudySource, run_folder
from ssr_panel.runs.plan import Plan
from ssr_panel.study.design import Design
from ssr_panel.study.examples import listed
from ssr_panel.study.methods import GUESS_STEP
from ssr_panel.study.schema import Model

# By whether the model is local. That range was seen on two cores, and the hosted one is a guess.
_SECONDS_FOR_AN_ANSWER = {True: (0.7, 3.5), False: (0.02, 0.3)}
_SECONDS_TO_CODE = {True: 0.7, False: 0.3}
_CHARACTERS_TO_A_TOKEN = 4
_SECONDS_TO_START = (5, 20)
# In and out, for one request.
_LIKELY_CODING_TOKENS = (600, 25)
_LIKELY_ANSWER_TOKENS, _LIKELY_NUMBER_TOKENS = 70, 3


@dataclass(frozen=True)
class Workload:
    model: str
    requests: int
    input_tokens: int
    output_tokens: int
    dollars: float | None
    against_cap: float
    caveat: str | None = None


@dataclass(frozen=True)
class Estimate:
    panel: str
    make_up: dict[str, dict[str, float]]
    """The weighted share of each segment of each attribute."""
    requests: int
    reused: int
    """Answers that the run folder already has."""
    models: tuple[Workload, ...]
    embedding: Workload
    dollars: float | None
    """None if any price is unknown."""
    max_cost: float
    system_prompt: str
    user_prompt: str
    reference_price: str | None = None
    """What that step adds to the prompt, if it is used."""
    coding: Workload | None = None
    """About the most that coding the answers could add. It is not in `requests` or `dollars`."""

    @property
    def seconds(self) -> tuple[float, float]:
        """A rough range, without downloads."""
        paces = [_SECONDS_FOR_AN_ANSWER[it.model.startswith("local:")] for it in self.models]
        low, high = np.dot([each.requests for each in self.models], paces) + _SECONDS_TO_START
        if self.coding:
            high += self.coding.requests * _SECONDS_TO_CODE[self.coding.model.startswith("local:")]
        return float(low), float(high)

    @property
    def is_paid(self) -> bool:
        return any(Tariff(parse_name(it.model)).is_paid for it in (*self.models, self.embedding))

    @property
    def caveats(self) -> list[str]:
        caveats = [workload.caveat for workload in self.models if workload.caveat]
        if sum(each.against_cap for each in (*self.models, self.embedding)) > self.max_cost:
            stop = f"The run would stop at ${self.max_cost:g}. Raise "
            caveats.append(Message(stop, Setting("max_cost"), " to finish it."))
        return caveats

    def to_dict(self) -> dict[str, Any]:
        nothing_asked = dict.fromkeys(("asked", "rated", "excluded", "failed"), 0)
        return {"results": [], "answers": nothing_asked, "estimate": asdict(self)}

    def __str__(self) -> str:
        return self.describe(in_python)

    def describe(self, spell: Speller) -> str:
        lines = [f"Panel: {self.panel}", ""]
        lines += [
            f"{each.model}: {phrases.count(each.requests, 'request')}, about "
            f"{each.input_tokens:,} tokens in and {each.output_tokens:,} out, "
            f"cost {phrases.money(each.dollars)}"
            for each in self.models
        ]
        rating = self.embedding
        lines.append(
            f"{rating.model}: about {rating.input_tokens:,} tokens to embed, "
            f"cost {phrases.money(rating.dollars)}"
        )
        if self.reused:
            lines.append(f"Already in the run folder: {phrases.count(self.reused, 'answer')}.")
        lines.append(
            f"Estimated cost: {phrases.money(self.dollars)}, for answers of about "
            f"{_LIKELY_ANSWER_TOKENS} tokens and no reasoning."
        )
        if coding := self.coding:
            lines.append(
                f"Coding the answers adds at most about {coding.requests:,} short requests, "
                f"cost {phrases.money(coding.dollars)}."
            )
        lines.append(f"Time: roughly {' to '.join(map(duration, self.seconds))}.")
        lines += [worded(caveat, spell) for caveat in self.caveats]
        prompt = ["", "[system]", self.system_prompt, "", "[user]", self.user_prompt, ""]
        if self.reference_price:
            prompt += [self.reference_price, ""]
        return "\n".join([*lines, *prompt, "Nothing was sent."])


def estimate(
    study: StudySource, out: str | os.PathLike[str] | None = None, **options: Unpack[RunOptions]
) -> Estimate:
    """The requests, tokens and cost that `run` would need, given the same arguments."""
    chosen, folder = Options(**options), run_folder(study, out)
    design = chosen.design(study, folder)
    answered: set[str] = set()
    if (folder / database.FILE_NAME).exists():
        with database.reading(folder) as connection:
            answered = AnswerLog(connection).answered_keys()

    plan = Plan(design, chosen.methods_of(design))
    counts = [_count(plan, model, answered) for model in range(len(design.models))]
    models = tuple(map(_workload, design.models, counts))
    to_embed = sum(count.tokens_to_embed for count in counts)
    if to_embed:
        to_embed += _tokens_of_examples(design)
    tariff = Tariff.of_embedder(parse_name(design.embedder))
    embedding = Workload(
        design.embedder,
        requests=0,
        input_tokens=to_embed,
        output_tokens=0,
        dollars=tariff.estimate(to_embed, 0),
        against_cap=tariff.ceiling(to_embed, 0),
    )
    example = next(task for task in plan.tasks(0) if task.labels.method != GUESS_STEP).outline
    return Estimate(
        panel=wording.describe_panel(design.panel),
        make_up=make_up(design.panel),
        requests=sum(count.requests for count in counts),
        reused=sum(count.reused for count in counts),
        models=models,
        embedding=embedding,
        dollars=total_cost([workload.dollars for workload in (*models, embedding)]),
        max_cost=chosen.max_cost,
        system_prompt=example.system,
        user_prompt=example.user_text,
        reference_price=wording.describe_reference_price(design),
        coding=_coding(design, sum(count.requests for count in counts)),
    )


def _coding(design: Design, answers: int) -> Workload | None:
    from ssr_panel.runs.coding import most_requests

    if not (answers and design.methods[0].in_words) or (design.frame and design.frame.is_learned):
        return None
    model = design.models[0]
    _, personas, _, stimuli, samples = design.shape
    requests = most_requests(model, personas * stimuli * samples, finds=design.frame is None)
    tokens_in, tokens_out = (requests * tokens for tokens in _LIKELY_CODING_TOKENS)
    return _workload(model, _Count(requests, input_tokens=tokens_in, output_tokens=tokens_out))


def _tokens_of_examples(design: Design) -> int:
    """Roughly. A local embedder reads them free."""
    if design.embedder.startswith("local:") or not design.uses_embedder:
        return 0
    in_use = {item.examples for item in design.items if item.examples}
    examples = [each for of_scale in in_use for each in listed(of_scale, english_only=False)]
    return sum(len(each.text) for each in examples) // _CHARACTERS_TO_A_TOKEN


@dataclass
class _Count:
    """What one model would be asked."""

    requests: int = 0
    reused: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    tokens_to_embed: int = 0


def _count(plan: Plan, model: int, answered: set[str]) -> _Count:
    design = plan.design
    tariff = Tariff.of(design.models[model])
    embedded_steps = {method.name for method in design.methods if method.uses_embedder}
    answer_tokens = min(_LIKELY_ANSWER_TOKENS, design.max_tokens)
    count, seen = _Count(), set()
    for task in plan.tasks(model):
        if task.key in seen:
            continue
        seen.add(task.key)
        if task.key in answered:
            count.reused += 1
            continue
        count.requests += 1
        count.input_tokens += tariff.likely_tokens(task.outline) + answer_tokens * len(task.needs)
        is_embedded = task.labels.method in embedded_steps
        is_a_number = task.sampling.max_tokens <= TOKENS_FOR_A_NUMBER and not is_embedded
        count.output_tokens += _LIKELY_NUMBER_TOKENS if is_a_number else answer_tokens
        if is_embedded:
            count.tokens_to_embed += answer_tokens
    return count


def _workload(model: Model, count: _Count) -> Workload:
    tariff = Tariff.of(model)
    # A setting that the provider lacks is an error here too.
    native_settings(tariff.model, model.settings)
    # Some prices step up with the length of one request, so a typical request is priced.
    typical_input = round(count.input_tokens / max(count.requests, 1))
    typical_output = round(count.output_tokens / max(count.requests, 1))
    price = tariff.estimate(typical_input, typical_output) if count.requests else 0.0
    caveats = [tariff.caveat or "", describe_unread(tariff.model, model.settings) or ""]
    return Workload(
        model.name,
        count.requests,
        input_tokens=count.input_tokens,
        output_tokens=count.output_tokens,
        dollars=None if price is None else price * count.requests,
        against_cap=tariff.ceiling(typical_input, typical_output) * count.requests,
        caveat=" ".join(filter(None, caveats)) or None,
    )
