"""Answers a second from the embedded model, against transformers' plain batched `generate`.

Both get the same prompts and sampling settings, and neither is timed while loading. Ours is timed
through `ssr.run`, so it includes recording and rating, but not coding. The baseline shares no
work between batches, so the first personas give its rate.
"""

import argparse
import csv
import tempfile
import time
from pathlib import Path
from statistics import mean
from typing import Any

import torch
import transformers
from machine import describe_machine

import ssr_panel as ssr
from ssr_panel.progress import Silent
from ssr_panel.rating.methods import SemanticSimilarityRating
from ssr_panel.runs.plan import Plan
from ssr_panel.study.design import resolve

CONCEPTS = {
    "Lunchbox": (
        "A rechargeable lunchbox that warms a meal in fifteen minutes, wherever you are. Fill the "
        "steel tray in the morning, set a time on the lid, and your food is hot at noon without a "
        "queue for the office microwave. One charge heats three meals. The tray lifts out and goes "
        "in the dishwasher, and a silicone seal keeps soup from leaking into your bag. It weighs "
        "about as much as a hardback book and comes in four colors, with a fork and spoon stored "
        "in the lid. It costs $79, with free returns for sixty days and a two-year warranty."
    ),
    "Laundry sheets": (
        "Laundry detergent pressed into thin sheets that dissolve in hot or cold water. Drop one "
        "in with your clothes and start the machine: there is nothing to measure, pour or spill. "
        "A box of sixty washes is the size of a paperback, fits through the mail slot and "
        "contains no plastic at all. The formula is free of dyes and has been tested on sensitive "
        "skin, and it lifts coffee, grass and grease as well as the leading liquid does. Choose "
        "fresh linen, lavender or unscented. A box costs $16, or $13 if you have one delivered "
        "every second month."
    ),
    "Dog collar": (
        "A dog collar that shows on your phone where your dog is, anywhere in the country. Draw a "
        "fence on the map, and you get an alert within a minute if your dog crosses it. The "
        "collar also counts steps, tracks sleep and notices extra scratching, and it puts a "
        "monthly summary together for your vet. It is waterproof, survives chewing and runs for "
        "three weeks on a charge. A light in the buckle helps on evening walks. It fits dogs over "
        "ten pounds and costs $129, plus a subscription of $12 a month that you can cancel."
    ),
    "Herb garden": (
        "A countertop garden that grows basil, mint and lettuce all year, with no soil and no "
        "sunny window. Push in the seed pods, fill the tank every two weeks, and the lamp and "
        "pump look after the rest. The first leaves are ready in about a month, and each pod "
        "keeps producing for a season. It holds six plants, takes up as much room as a toaster, "
        "and uses about a dollar of electricity a month. The lamp stays on for sixteen hours a "
        "day. The garden costs $99 with six pods, and further pods are $3 each online."
    ),
}


class Stopwatch(Silent):
    def __init__(self) -> None:
        self.times: list[float] = []
        self.ended = 0.0

    def advance(self, done: int, total: int) -> None:
        self.times.append(time.perf_counter())

    def note(self, message: str) -> None:
        # The baseline codes nothing.
        if message.startswith("Coding") and not self.ended:
            self.ended = time.perf_counter()


def time_ours(study: ssr.Study) -> tuple[float, list[str]]:
    """The answers are in the order of the plan."""
    with tempfile.TemporaryDirectory() as folder:
        watch = Stopwatch()
        ssr.run(study, folder, progress=watch)
        seconds = (watch.ended or time.perf_counter()) - watch.times[0]
        with Path(folder, "answers.csv").open(encoding="utf-8-sig") as file:
            return seconds, [row["text"] for row in csv.DictReader(file)]


def time_baseline(model: Any, study: ssr.Study, chats: list, batch: int) -> tuple[float, list[str]]:
    tokenizer = transformers.AutoTokenizer.from_pretrained(model.name_or_path, padding_side="left")
    torch.manual_seed(1)
    began, texts = time.perf_counter(), []
    for start in range(0, len(chats), batch):
        inputs = tokenizer.apply_chat_template(
            chats[start : start + batch],
            add_generation_prompt=True,
            padding=True,
            return_tensors="pt",
        )
        output = model.generate(
            **inputs,
            do_sample=True,
            temperature=study.temperature,
            top_p=study.top_p,
            top_k=0,
            max_new_tokens=study.max_tokens,
        )
        answers = output[:, inputs["input_ids"].shape[1] :]
        texts += tokenizer.batch_decode(answers, skip_special_tokens=True)
    return time.perf_counter() - began, texts


@torch.inference_mode()
def perplexity(model: Any, chats: list, texts: list[str]) -> float:
    """Of the answers, under the baseline's own model. Garbled ones would raise it."""
    tokenizer, losses = transformers.AutoTokenizer.from_pretrained(model.name_or_path), []
    for chat, text in zip(chats, texts, strict=True):
        prompt = tokenizer.apply_chat_template(chat, add_generation_prompt=True)["input_ids"]
        answer = torch.tensor(tokenizer.encode(text))
        tokens = torch.tensor([[*prompt, *answer[:-1]]])
        logits = model(tokens, logits_to_keep=len(answer)).logits[0].float()
        losses.append(torch.nn.functional.cross_entropy(logits, answer, reduction="none"))
    return float(torch.cat(losses).mean().exp())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="local:HuggingFaceTB/SmolLM2-1.7B-Instruct")
    parser.add_argument("--personas", type=int, default=25)
    parser.add_argument("--baseline-answers", type=int, default=64)
    parser.add_argument("--batch-sizes", type=int, nargs="+", default=[16, 32, 64])
    parser.add_argument("--dtype", default="bfloat16", help="float32 is faster without AVX-512")
    options = parser.parse_args()
    study = ssr.Study(
        concepts=[{"name": name, "text": text} for name, text in CONCEPTS.items()],
        questions=["purchase_intent", "liking"],
        panel={"size": options.personas},
        model=options.model,
        prompt="spec",
    )
    chats = [
        [
            {"role": "system", "content": task.outline.system},
            {"role": "user", "content": task.outline.user_text},
        ]
        for task in Plan(resolve(study), [SemanticSimilarityRating()]).tasks(0)
    ][: options.baseline_answers]
    print(describe_machine())
    ours = time_ours(study)
    name = options.model.removeprefix("local:")
    model = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=options.dtype)

    def show(name: str, seconds: float, texts: list[str]) -> float:
        rate, shared = len(texts) / seconds, texts[: len(chats)]
        print(
            f"{name}: {rate:.3f} answers a second. On the shared prompts, "
            f"{mean(len(text.split()) for text in shared):.0f} words each, with a perplexity of "
            f"{perplexity(model, chats, shared):.2f}",
            flush=True,
        )
        return rate

    rate = show("ssr-panel", *ours)
    baseline = max(
        show(f"transformers, batch {batch}", *time_baseline(model, study, chats, batch))
        for batch in options.batch_sizes
    )
    print(f"Ratio: {rate / baseline:.1f}x")


if __name__ == "__main__":
    main()
