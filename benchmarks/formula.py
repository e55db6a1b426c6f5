"""`ssr.distributions` on a million vectors, against the formula one set at a time in NumPy."""

import timeit
import tracemalloc
from functools import partial

import numpy as np
from machine import describe_machine

import ssr_panel as ssr


def one_set_at_a_time(answers: np.ndarray, anchors: np.ndarray) -> np.ndarray:
    """Kind to the baseline: the answers are normalised once, not for each set."""
    answers, shares = answers / np.linalg.norm(answers, axis=1, keepdims=True), []
    for each in anchors:
        similarity = (1 + answers @ (each / np.linalg.norm(each, axis=1, keepdims=True)).T) / 2
        mass = similarity - similarity.min(axis=1, keepdims=True)
        shares.append(mass / mass.sum(axis=1, keepdims=True))
    return np.mean(shares, axis=0)


def main() -> None:
    print(describe_machine())
    random = np.random.default_rng(0)
    for kind in (np.float32, np.float64):
        arrays = [random.standard_normal(shape, kind) for shape in ((1_000_000, 384), (6, 5, 384))]
        calls = [partial(each, *arrays) for each in (ssr.distributions, one_set_at_a_time)]
        times = [[min(timeit.repeat(it, number=1, repeat=2)) for it in calls] for _ in range(3)]
        ours, baseline = np.median(times, axis=0)
        tracemalloc.start()
        shares = calls[0]()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(
            f"{kind.__name__}: {ours:.2f} s against {baseline:.2f} s, {baseline / ours:.1f}x. "
            f"{peak / 1e6:.0f} MB beside an input of {arrays[0].nbytes / 1e6:,.0f} MB. The results "
            f"differ by at most {abs(shares - calls[1]()).max():.0e}"
        )


if __name__ == "__main__":
    main()
