"""The findings and the report for 100,000 rated answers: time, size and response in Chromium.

The record is filled directly, with distinct answers put together from the sentences of DATA's
gpt4o_answers.csv and with random ratings. The baseline is reading that record's rows and no more.
"""

import argparse
import re
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas
from machine import describe_machine
from playwright.sync_api import sync_playwright

import ssr_panel as ssr
from ssr_panel.models.own_embedder import OwnEmbedder
from ssr_panel.models.protocols import Reply, Usage
from ssr_panel.rating.methods import SemanticSimilarityRating
from ssr_panel.rating.similarity import SimilarityScorer
from ssr_panel.record import database
from ssr_panel.record.answers import AnswerLog
from ssr_panel.record.ratings import RatingLog
from ssr_panel.record.rows import Charge, Screened
from ssr_panel.record.store import Record
from ssr_panel.runs.plan import Plan
from ssr_panel.runs.rating_desk import as_stored
from ssr_panel.study.design import resolve


@contextmanager
def timed(what: str) -> Iterator[None]:
    began = time.perf_counter()
    yield
    print(f"{what}: {time.perf_counter() - began:.2f} s", flush=True)


def fill(folder: Path, study: ssr.Study, sentences: list[str]) -> None:
    design, random = resolve(study), np.random.default_rng(0)
    plan = Plan(design, [SemanticSimilarityRating()])
    tasks = list(plan.tasks(0))
    with database.writing(folder) as connection:
        answers, ratings = AnswerLog(connection), RatingLog(connection)
        picks = random.integers(len(sentences), size=(len(tasks), 3))
        for task, chosen in zip(tasks, picks, strict=True):
            text = " ".join(sentences[at] for at in chosen)
            answers.add_reply(
                task.key,
                prompt=task.outline,
                labels=task.labels,
                reply=Reply(text, "complete", "x", {}, Usage()),
                screened=Screened(text),
                charge=Charge("x", "answer", Usage(), 0),
                attempt=1,
                final=True,
            )
        embedder = OwnEmbedder(lambda texts: random.normal(size=(len(texts), 16)))
        scorers = {}
        for item in design.items:
            scorer = SimilarityScorer(
                item.anchors, embedder, embedder_name=design.embedder, mapping=design.mapping
            )
            number = scorers[item.name, "ssr"] = ratings.register(scorer.description)
            keys = [task.key for task in tasks if task.labels.question == item.name]
            scores = scorer.score(keys)
            stored = (as_stored(key, scores, row) for row, key in enumerate(keys))
            ratings.add(number, stored, prefix=None)
        Record.begin(connection, design, plan.rows(scorers))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--concepts", type=int, default=20)
    options = parser.parse_args()
    answers = pandas.read_csv(options.data / "gpt4o_answers.csv")["text"]
    sentences = [each for text in answers for each in re.split(r"(?<=[.!?]) ", text)]
    study = ssr.Study(
        concepts=[{"name": f"Concept {n}", "text": f"Idea {n}"} for n in range(options.concepts)],
        questions=["purchase_intent", "appeal"],
        panel={"size": -(-25_000 // options.concepts)},
    )
    print(describe_machine())
    with tempfile.TemporaryDirectory() as name:
        fill(folder := Path(name), study, sentences)
        with timed("Baseline"), database.reading(folder) as connection:
            print(f"{sum(1 for _ in Record.current(connection).outcomes()):,} answers")
        with timed("The end of a run, which also stores the plan and codes the answers"):
            ssr.run(study, folder, progress=False)
        with timed("ssr report"):
            report = ssr.rebuild(folder).report
        for suffix in ("xlsx", "pptx"):
            with timed(f"ssr export, {suffix}"):
                ssr.export(folder, folder / f"export.{suffix}")
        print(f"The page: {report.stat().st_size / 1e6:.1f} MB")
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            with timed("Opening it"):
                page.goto(report.as_uri())
            with timed("A search"):
                page.fill("[name=words]", "budget")
                print(page.inner_text("output"))


if __name__ == "__main__":
    main()
