"""Rating texts with the default settings, against sentence-transformers and the plain formula.

The texts are put together from DATA's rated_speakers.csv. Each side runs in a process of its own,
and they take turns on fifths of the texts, so that a busy spell on the machine hits both.
"""

import argparse
import compileall
import re
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas
from machine import SSR, describe_machine, measured

import ssr_panel as ssr

SENTENCES_IN_A_TEXT = {"Short answers": 1, "Answers of a model's length": 4, "Long reviews": 12}
TURNS, COMPARED_WITH_FLOAT32 = 5, 400
WHOLE_BASELINE = """
import csv, sys
from sentence_transformers import SentenceTransformer
model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", local_files_only=True)
model.encode([row["text"] for row in csv.DictReader(open(sys.argv[1], encoding="utf-8"))])
"""


def reviews_in(data: Path) -> list[str]:
    return pandas.read_csv(data / "rated_speakers.csv")["text"].dropna().tolist()


def distinct_texts(reviews: list[str], count: int, length: int) -> list[str]:
    sentences = sorted({it for text in reviews for it in re.split(r"(?<=[.!?]) +", text.strip())})
    random, texts = np.random.default_rng(length), {}
    while len(texts) < count:
        text = " ".join(sentences[at] for at in random.integers(len(sentences), size=length))
        # There are too few sentences for each to be a text of its own.
        texts[
            f"{text} {sentences[random.integers(len(sentences))].split()[0]}"
            if text in texts
            else text
        ] = None
    return list(texts)


@cache
def rater(kind: str) -> ssr.Rater:
    if kind == "ours":
        loaded = ssr.Rater("satisfaction")
    else:
        from baseline import AUTHORS_MODEL, float_embedder

        model = (AUTHORS_MODEL,) if kind == "baseline" else ("intfloat/e5-small-v2", "query: ")
        loaded = ssr.Rater("satisfaction", embedder=float_embedder(*model))
    loaded.rate(["Loaded and warm"])
    return loaded


def seconds_to_rate(kind: str, texts: list[str]) -> float:
    """The baseline only embeds. Ours also screens, checks the language and rates."""
    work = rater(kind).rate if kind == "ours" else rater(kind).embedder.embed
    began = time.perf_counter()
    work(texts)
    return time.perf_counter() - began


def means(kind: str, texts: list[str]) -> np.ndarray:
    """By the anchors, since only the public model is at hand in float32."""
    by_anchors = ssr.Rater("satisfaction", mapping="ordinal") if kind == "ours" else rater(kind)
    return by_anchors.rate(texts).means


def throughput(reviews: list[str], count: int) -> None:
    spawn = get_context("spawn")
    with ProcessPoolExecutor(1, spawn) as ours, ProcessPoolExecutor(1, spawn) as theirs:
        for name, length in SENTENCES_IN_A_TEXT.items():
            texts, seconds = distinct_texts(reviews, count, length), np.zeros(2)
            for turn in range(TURNS):
                for side, (pool, kind) in enumerate([(ours, "ours"), (theirs, "baseline")]):
                    seconds[side] += pool.submit(seconds_to_rate, kind, texts[turn::TURNS]).result()
            some = texts[:COMPARED_WITH_FLOAT32]
            shifts = abs(
                ours.submit(means, "ours", some).result()
                - theirs.submit(means, "float32", some).result()
            )
            print(
                f"{name}, {np.mean([len(each.split()) for each in texts]):.0f} words: "
                f"{count / seconds[0]:.0f} a second against {count / seconds[1]:.0f}, "
                f"{seconds[1] / seconds[0]:.2f}x. Shift from float32: mean "
                f"{np.nanmean(shifts):.3f}, most {np.nanmax(shifts):.2f}",
                flush=True,
            )


def start_up(folder: Path, texts: list[str]) -> None:
    pandas.DataFrame({"text": texts[:10]}).to_csv(file := folder / "ten.csv", index=False)
    # As pip would have, and has for the baseline.
    compileall.compile_dir(Path(ssr.__file__).parent, quiet=1)
    commands = {
        "ssr rate on ten texts": [*SSR, "rate", file, "--out", folder / "rated.csv"],
        "The baseline on them": [sys.executable, "-c", WHOLE_BASELINE, file],
        "ssr --help": [*SSR, "--help"],
        "import ssr_panel": [sys.executable, "-c", "import ssr_panel"],
        "An empty Python": [sys.executable, "-c", "pass"],
    }
    found = np.median([list(map(measured, commands.values())) for _ in range(7)], axis=0)
    for name, (seconds, megabytes) in zip(commands, found, strict=True):
        print(f"{name}: {seconds:.2f} s, {megabytes:.0f} MB")
    faster, smaller = found[1] / found[0]
    print(f"Ten texts: {faster:.1f}x as fast, in {1 / smaller:.0%} of the memory", flush=True)


def streaming(folder: Path, texts: list[str]) -> None:
    """Rows repeat 1,000 texts, so this times all but the embedder."""
    for rows in (100_000, 1_000_000):
        with (file := folder / "rows.csv").open("w", encoding="utf-8", newline="") as opened:
            for start in range(0, rows, 1_000):
                table = {"id": range(start, start + 1_000), "text": texts[:1_000]}
                frame = pandas.DataFrame(table).assign(shop=lambda it: it["id"] % 50)
                frame.to_csv(opened, index=False, header=not start)
        seconds, megabytes = measured(
            [*SSR, "rate", file, "--by", "shop", "--out", folder / "o.csv"]
        )
        print(f"{rows:,} rows: {seconds:.1f} s, {megabytes:.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--texts", type=int, default=5_000)
    options = parser.parse_args()
    reviews = reviews_in(options.data)
    print(describe_machine())
    with tempfile.TemporaryDirectory() as folder:
        start_up(Path(folder), reviews)
        streaming(Path(folder), reviews)
    throughput(reviews, options.texts)


if __name__ == "__main__":
    main()
