"""What a run would send and cost. Nothing is sent, downloaded or written, and no key is needed."""

import os
from dataclasses import asdict, dataclass
from typing import Any, Unpack

import numpy as np

from ssr_panel.analysis.segments import make_up
from ssr_panel.models.hosted.settings import describe_unread, native_settings
from ssr_panel.models.names import parse_name
from ssr_panel.models.pricing import Tariff, total_cost
from ssr_panel.progress import duration
from ssr_panel.record import database
from ssr_panel.record.store import answered_keys
from ssr_panel.report import phrases, wording
from ssr_panel.runs.options import Options, RunOptions, StudySource, run_folder
from ssr_panel.runs.plan import jobs_for
from ssr_panel.study.design import Design

# By whether the model is local. That range was seen on two cores, and the hosted one is a guess.
_SECONDS_FOR_AN_ANSWER = {True: (0.5, 2.5), False: (0.02, 0.3)}
_SECONDS_TO_START = (5, 20)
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

    @property
    def seconds(self) -> tuple[float, float]:
        """A rough range, without downloads."""
        paces = [_SECONDS_FOR_AN_ANSWER[it.model.startswith("local:")] for it in self.models]
        low, high = np.dot([each.requests for each in self.models], paces) + _SECONDS_TO_START
        return float(low), float(high)

    @property
    def is_paid(self) -> bool:
        return any(Tariff(parse_name(it.model)).is_paid for it in (*self.models, self.embedding))

    @property
    def caveats(self) -> list[str]:
        over = sum(each.against_cap for each in (*self.models, self.embedding)) > self.max_cost
        stop = f"The run would stop at ${self.max_cost:g}. Raise --max-cost to finish it."
        return [*(each.caveat for each in self.models if each.caveat), *[stop] * over]

    def to_dict(self) -> dict[str, Any]:
        nothing_asked = dict.fromkeys(("asked", "rated", "excluded", "failed"), 0)
        return {"results": [], "answers": nothing_asked, "estimate": asdict(self)}

    def __str__(self) -> str:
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
        lines += [f"Time: roughly {' to '.join(map(duration, self.seconds))}.", *self.caveats]
        prompt = ["", "[system]", self.system_prompt, "", "[user]", self.user_prompt, ""]
        return "\n".join([*lines, *prompt, "Nothing was sent."])


def estimate(
    study: StudySource, out: str | os.PathLike[str] | None = None, **options: Unpack[RunOptions]
) -> Estimate:
    """The requests, tokens and cost that `run` would need, given the same arguments."""
    chosen = Options(**options)
    design, folder = chosen.design(study), run_folder(study, out)
    answered: set[str] = set()
    if (folder / database.FILE_NAME).exists():
        with database.reading(folder) as connection:
            answered = answered_keys(connection)

    workloads = [_workload(design, at, answered) for at in range(len(design.models))]
    models, reused, in_words = zip(*workloads, strict=True)
    requests = sum(each.requests for each in models)
    to_embed = sum(in_words) if design.uses_embedder else 0
    tariff = Tariff.of_embedder(parse_name(design.embedder))
    prices = tariff.estimate(to_embed, 0), tariff.ceiling(to_embed, 0)
    embedding = Workload(design.embedder, 0, to_embed, 0, *prices)
    example = next(jobs_for(design, 0)).prompt
    return Estimate(
        panel=wording.describe_panel(design.panel),
        make_up=make_up(design.panel),
        requests=requests,
        reused=sum(reused),
        models=models,
        embedding=embedding,
        dollars=total_cost([each.dollars for each in (*models, embedding)]),
        max_cost=chosen.max_cost,
        system_prompt=example.system,
        user_prompt=example.user_text,
    )


def _workload(design: Design, at: int, answered: set[str]) -> tuple[Workload, int, int]:
    """What one model would be asked, how many answers would be reused, and the tokens to embed."""
    model = design.models[at]
    tariff = Tariff.of(model)
    native_settings(tariff.model, model.settings)
    answer = min(_LIKELY_ANSWER_TOKENS, design.max_tokens)
    sizes = {
        job.key: (tariff.likely_tokens(job.prompt) + answer * bool(job.source), job.cell.method)
        for job in jobs_for(design, at)
    }
    missing = [size for key, (size, _) in sizes.items() if key not in answered]
    worded = sum(method == "ssr" for key, (_, method) in sizes.items() if key not in answered)
    written = worded * answer + (len(missing) - worded) * _LIKELY_NUMBER_TOKENS
    # Some prices step up with the length of one request, so a typical request is priced.
    requests = len(missing)
    typical = round(sum(missing) / max(requests, 1)), round(written / max(requests, 1))
    each = tariff.estimate(*typical) if missing else 0.0
    caveats = filter(None, (tariff.caveat, describe_unread(tariff.model, model.settings)))
    workload = Workload(
        model.name,
        requests,
        input_tokens=sum(missing),
        output_tokens=written,
        dollars=None if each is None else each * requests,
        against_cap=tariff.ceiling(*typical) * requests,
        caveat=" ".join(caveats) or None,
    )
    return workload, len(sizes) - requests, worded * answer
