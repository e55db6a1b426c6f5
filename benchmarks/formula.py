"""`ssr.distributions` on a million vectors, against the formula one set at a time in NumPy."""

import timeit
import tracemalloc
from functools import partial

import numpy as np
from machine import describe_machine

import ssr_panel as ssr


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def one_set_at_a_time(answers: np.ndarray, anchors: np.ndarray, *, once: bool) -> np.ndarray:
    """With `once`, the answers are normalised beforehand, and not as part of each cosine."""
    answers, shares = unit(answers) if once else answers, []
    for each in anchors:
        similarity = (1 + (answers if once else unit(answers)) @ unit(each).T) / 2
        mass = similarity - similarity.min(axis=1, keepdims=True)
        shares.append(mass / mass.sum(axis=1, keepdims=True))
    return np.mean(shares, axis=0)


def main() -> None:
    print(describe_machine())
    random = np.random.default_rng(0)
    for kind in (np.float32, np.float64):
        arrays = [random.standard_normal(shape, kind) for shape in ((1_000_000, 384), (6, 5, 384))]
        calls = [partial(ssr.distributions, *arrays)]
        calls += [partial(one_set_at_a_time, *arrays, once=once) for once in (True, False)]
        times = [[timeit.timeit(each, number=1) for each in calls] for _ in range(3)]
        ours, tuned, plain = np.median(times, axis=0)
        tracemalloc.start()
        shares = calls[0]()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(
            f"{kind.__name__}: {ours:.2f} s against {plain:.1f} s, {plain / ours:.0f}x. "
            f"Normalising once: {tuned:.1f} s, {tuned / ours:.1f}x. "
            f"{peak / 1e6:.0f} MB beside an input of {arrays[0].nbytes / 1e6:,.0f} MB. The results "
            f"differ by at most {abs(shares - calls[1]()).max():.0e}"
        )


if __name__ == "__main__":
    main()
