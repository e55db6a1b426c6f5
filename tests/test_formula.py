import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import ssr_panel as ssr


def by_plain_loops(answer, anchor_sets, epsilon, temperature):
    def cosine(a, b):
        return math.fsum(x * y for x, y in zip(a, b, strict=True)) / math.hypot(*a) / math.hypot(*b)

    average = [0.0] * len(anchor_sets[0])
    for anchors in anchor_sets:
        similarity = [(1 + cosine(answer, anchor)) / 2 for anchor in anchors]
        mass = [each - min(similarity) for each in similarity]
        mass[similarity.index(min(similarity))] += epsilon
        for point, each in enumerate(mass):
            average[point] += each / sum(mass) / len(anchor_sets)
    powered = [share ** (1 / temperature) for share in average]
    return [each / sum(powered) for each in powered]


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize(("sets", "points"), [(1, 2), (6, 5), (3, 7), (2, 11)])
@pytest.mark.parametrize(("epsilon", "temperature"), [(0, 1), (0.01, 1), (0, 0.3), (0.2, 4)])
def test_matches_plain_loops(dtype, sets, points, epsilon, temperature):
    random = np.random.default_rng(points)
    # Real embeddings share a large common part, which is what makes rounding matter.
    answers = (3 + random.normal(size=(20, 48))).astype(dtype)
    anchors = (3 + random.normal(size=(sets, points, 48))).astype(dtype)
    expected = [by_plain_loops(a, anchors.tolist(), epsilon, temperature) for a in answers.tolist()]
    got = ssr.distributions(answers, anchors, epsilon=epsilon, temperature=temperature)
    np.testing.assert_allclose(got, expected, rtol=0, atol=1e-9)


def test_a_case_worked_by_hand():
    # Cosines 1, 0, -1 are similarities 1, 0.5, 0.
    anchors = [[[1, 0], [0, 1], [-1, 0]]]
    assert ssr.distributions([[2, 0]], anchors)[0] == pytest.approx([2 / 3, 1 / 3, 0])
    assert ssr.distributions([[2, 0]], anchors, epsilon=0.5)[0] == pytest.approx([0.5, 0.25, 0.25])
    assert ssr.distributions([[2, 0]], anchors, temperature=0.5)[0] == pytest.approx([0.8, 0.2, 0])
    assert ssr.distributions([[2, 0]], anchors, temperature=0)[0].tolist() == [1, 0, 0]


def vectors(*shape):
    elements = st.integers(-3, 3).map(float) | st.floats(-1e300, 1e300)
    return arrays(float, (*shape, 3), elements=elements).filter(lambda a: a.any(axis=-1).all())


anchor_sets = st.tuples(st.integers(1, 3), st.integers(2, 7)).flatmap(lambda size: vectors(*size))


@given(vectors(4), anchor_sets, st.floats(0, 1e6), st.floats(0, 1e6))
def test_always_gives_distributions(answers, anchors, epsilon, temperature):
    shares = ssr.distributions(answers, anchors, epsilon=epsilon, temperature=temperature)
    assert shares.shape == (4, anchors.shape[1])
    assert (shares >= 0).all()
    np.testing.assert_allclose(shares.sum(axis=1), 1)


@given(st.integers(0, 1000), st.sampled_from([1e-250, 1e-3, 7.0, 1e250]))
def test_invariants(seed, length):
    random = np.random.default_rng(seed)
    answers, anchors = random.normal(size=(5, 8)), random.normal(size=(4, 5, 8))
    kept = answers.copy(), anchors.copy()
    shares = ssr.distributions(answers, anchors)
    same = np.testing.assert_allclose
    same(ssr.distributions(answers * length, anchors / length), shares, atol=1e-12)
    same(ssr.distributions(answers, anchors[::-1]), shares, atol=1e-12)
    same(ssr.distributions(answers, anchors[:, ::-1]), shares[:, ::-1], atol=1e-12)
    same(ssr.distributions(answers[2:3], anchors), shares[2:3], atol=1e-12)
    sharper = ssr.distributions(answers, anchors, temperature=0.5)
    assert (sharper.max(axis=1) >= shares.max(axis=1)).all()
    assert np.array_equal(answers, kept[0])
    assert np.array_equal(anchors, kept[1])


@pytest.mark.parametrize("epsilon", [0, 0.1])
@pytest.mark.parametrize("temperature", [0, 1e-9, 1])
def test_ties_are_uniform(epsilon, temperature):
    direction = np.random.default_rng(0).normal(size=384)
    anchors = [[direction * length for length in (1, 0.3, 7, 11, 0.01)]]
    shares = ssr.distributions([direction + 1], anchors, epsilon=epsilon, temperature=temperature)
    assert shares[0] == pytest.approx([0.2] * 5)


@pytest.mark.parametrize(("fault", "said"), [(0, "all zeros"), (np.nan, "NaN"), (np.inf, "finite")])
def test_a_vector_without_direction_is_named(fault, said):
    answers, anchors = np.ones((3000, 2)), np.ones((2, 3, 2))
    answers[2500] = fault
    with pytest.raises(ValueError, match=rf"answers\[2500\].*{said}"):
        ssr.distributions(answers, anchors)
    anchors[1, 2] = fault
    with pytest.raises(ValueError, match=rf"anchors\[1\]\[2\].*{said}"):
        ssr.distributions(answers[:1], anchors)


@pytest.mark.parametrize(
    ("answers", "anchors", "options", "said"),
    [
        (np.ones((2, 3)), np.ones((1, 5, 4)), {}, "same model"),
        (np.ones((2, 3)), np.ones((5, 3)), {}, "sets, points, d"),
        (["a text"], np.ones((1, 5, 3)), {}, "Rater"),
        (np.ones((2, 3)), np.ones((1, 5, 3)), {"epsilon": -1}, "epsilon"),
        (np.ones((2, 3)), np.ones((1, 5, 3)), {"temperature": np.nan}, "temperature"),
    ],
)
def test_bad_arguments(answers, anchors, options, said):
    with pytest.raises(ssr.InputError, match=said):
        ssr.distributions(answers, anchors, **options)


def test_no_answers():
    assert ssr.distributions(np.empty((0, 3)), np.ones((2, 5, 3))).shape == (0, 5)


def test_ks_similarity():
    assert ssr.ks_similarity([0.1, 0.2, 0.7], [0.3, 0.3, 0.4]) == pytest.approx(0.7)
    assert ssr.ks_similarity([10, 20, 70], [0.1, 0.2, 0.7]) == pytest.approx(1)
    assert ssr.ks_similarity([[1, 0], [0, 1]], [0, 1]).tolist() == [0, 1]
    for bad in ([1, 2], [0, 0, 0], [1, -1, 1]):
        with pytest.raises(ssr.InputError):
            ssr.ks_similarity([1, 2, 3], bad)


@pytest.mark.parametrize(("epsilon", "temperature"), [(0, 1), (0, 0.3), (0.01, 1)])
def test_many_rows_get_what_they_would_alone(epsilon, temperature):
    random = np.random.default_rng(0)
    answers = 3 + random.standard_normal((60_000, 256), np.float32)
    answers[-2:] *= [[1e-30], [1e30]]
    anchors = 3 + random.normal(size=(6, 5, 256))
    # The same numbers in another order, so that a row of equal numbers ties with them all.
    anchors[0], answers[7] = [random.permutation(anchors[0, 0]) for _ in range(5)], 0.3
    settings = {"epsilon": epsilon, "temperature": temperature}
    shares = ssr.distributions(answers, anchors, **settings)
    alone = [ssr.distributions(part, anchors, **settings) for part in np.split(answers, 6)]
    np.testing.assert_allclose(shares, np.concatenate(alone), rtol=0, atol=1e-5)
    np.testing.assert_allclose(shares.sum(axis=1), 1, rtol=1e-12)
    answers[[59_000, 3_000]] = 0
    with pytest.raises(ssr.InputError, match=r"answers\[3000\]"):
        ssr.distributions(answers, anchors, **settings)
