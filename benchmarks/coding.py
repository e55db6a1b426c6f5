"""Codes against people's: given the codes' names, with 100 coded rows too, and with no frame.

Even rows are for development, and odd rows are held out. FOLDER keeps the language model's replies,
so time finding in a new one.
"""

import argparse
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np
import pandas

import ssr_panel as ssr

FILES = ("coded_health_visits", "coded_hotels")
MOST_CODES, CODED_ROWS, DRAWS = 12, 100, 5
TIMED_FILE, TIMED_ROWS, LONGEST_HALF = FILES[0], 30_000, 14


def as_matrix(cells: pandas.Series, names: list[str]) -> np.ndarray:
    return np.array([[name in cell.split("|") for name in names] for cell in cells])


def agreement(found: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    """Micro F1, and the mean error of a code's share in points."""
    f1 = 2 * (found & truth).sum() / (found.sum() + truth.sum())
    return f1, 100 * np.abs(found.mean(axis=0) - truth.mean(axis=0)).mean()


def time_finding(texts: list[str], folder: Path) -> Path:
    """On made-up comments, each of which joins two short ones, and so is new to the embedders."""
    short = [text.rstrip(". ") for text in texts if len(text.split()) <= LONGEST_HALF]
    pairs = np.random.default_rng(0).choice(short, (TIMED_ROWS, 2))
    file, frame = folder / "comments.csv", folder / "found.yaml"
    pandas.DataFrame({"text": [" ".join(pair) for pair in pairs]}).to_csv(file, index=False)

    def seconds(*flags: object) -> float:
        command = [sys.executable, "-m", "ssr_panel", "rate", file, "--scale", "satisfaction"]
        began = time.perf_counter()
        subprocess.run([*command, *map(str, flags)], check=True, capture_output=True)
        return time.perf_counter() - began

    rating, finding = seconds(), seconds("--themes", "--save-frame", frame)
    applying = seconds("--frame", frame)
    print(f"  {TIMED_ROWS:,} comments: rating {rating:.0f} s; and finding a frame {finding:.0f} s")
    print(f"  and applying it {applying:.0f} s, which adds {applying / rating - 1:.2f}x rating")
    return frame


def measure(path: Path, folder: Path, half: int, *, finds: bool) -> None:
    table = pandas.read_csv(path, keep_default_na=False)
    counts = Counter(name for cell in table["codes"] for name in cell.split("|") if name)
    names = [name for name, _ in counts.most_common(MOST_CODES)]
    table = table.iloc[half::2].reset_index(drop=True)
    truth = as_matrix(table["codes"], names)
    frame = folder / f"{path.stem}.csv"
    pandas.DataFrame({"name": names}).to_csv(frame, index=False)
    ratings = ssr.Rater("satisfaction").rate(table["text"])
    run = folder / path.stem

    rows = ratings.with_themes(frame=frame, run=run, progress=False).to_pandas()
    found = as_matrix(rows["ssr_codes"], names)
    print("{}, names: F1 {:.3f}, share error {:.1f}".format(path.stem, *agreement(found, truth)))
    if "objections" in table:
        against = as_matrix(table["objections"], names)[found & truth]
        is_right = as_matrix(rows["ssr_objections"], names)[found & truth] == against
        print(f"  like or objection: {is_right.mean():.1%}; always like: {1 - against.mean():.1%}")

    scores = []
    for draw in range(DRAWS):
        is_coded = np.random.default_rng(draw).permutation(len(table)) < CODED_ROWS
        coded = [
            ("|".join(np.array(names)[row]) or "none") if is_given else None
            for row, is_given in zip(truth, is_coded, strict=True)
        ]
        rows = ratings.with_themes(frame=frame, coded=coded, run=run, progress=False).to_pandas()
        scores.append(agreement(as_matrix(rows["ssr_codes"], names)[~is_coded], truth[~is_coded]))
    print("  and 100 coded rows: F1 {:.3f}, share error {:.1f}".format(*np.mean(scores, axis=0)))

    if finds:
        texts = table["text"].tolist()
        if path.stem == TIMED_FILE:
            learned = time_finding(texts, folder)
            coded_anew = ratings.with_themes(frame=learned, progress=False)
        else:
            coded_anew = ratings.with_themes(run=run, progress=False)
        own = coded_anew.summary.frame.names
        found = as_matrix(coded_anew.to_pandas()["ssr_codes"], own)
        print(f"  found: {'; '.join(own)}")
        for name, column in zip(names, truth.T, strict=True):
            overlaps = 2 * (found.T & column).sum(axis=1) / (found.sum(axis=0) + column.sum())
            print(f"    {name}: nearest {own[overlaps.argmax()]}, F1 {overlaps.max():.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--development", action="store_true")
    parser.add_argument("--no-finding", action="store_true")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    half = 0 if options.development else 1
    for name in FILES:
        measure(options.data / f"{name}.csv", options.folder, half, finds=not options.no_finding)


if __name__ == "__main__":
    main()
