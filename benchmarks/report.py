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
from ssr_panel.models.protocols import Reply, Usage
from ssr_panel.rating.formula import from_similarities
from ssr_panel.record import database
from ssr_panel.record.rows import Charge, Screened
from ssr_panel.record.store import Record
from ssr_panel.runs.plan import all_jobs
from ssr_panel.study.design import resolve


@contextmanager
def timed(what: str) -> Iterator[None]:
    began = time.perf_counter()
    yield
    print(f"{what}: {time.perf_counter() - began:.2f} s", flush=True)


def fill(folder: Path, study: ssr.Study, sentences: list[str]) -> None:
    design, random = resolve(study), np.random.default_rng(0)
    with database.writing(folder) as connection:
        record = Record.begin(connection, design, jobs := list(all_jobs(design)))
        for job, picks in zip(
            jobs, random.integers(len(sentences), size=(len(jobs), 3)), strict=True
        ):
            text = " ".join(sentences[at] for at in picks)
            reply, charge = (
                Reply(text, "complete", "x", {}, Usage()),
                Charge("x", "answer", Usage(), 0),
            )
            record.add_reply(job, reply, Screened(text), charge, attempt=1, final=True)
        for question in range(len(design.items)):
            keys = [job.key for job in jobs if job.cell.question == question]
            similarities = random.uniform(0.85, 0.95, (len(keys), 6, 5))
            record.add_ratings(question, keys, from_similarities(similarities), similarities)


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
        with timed("The end of a run, which also stores the plan and finds the themes"):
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
