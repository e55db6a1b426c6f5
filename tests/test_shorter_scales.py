"""Ratings that may be on a shorter scale stop the job, and true ones on the study's scale don't."""

from pathlib import Path

import numpy as np
import pytest
from helpers import Served, human_study
from test_human_surveys import LABELS, read

import ssr_panel as ssr

STARS = {
    1: "Awful, never again",
    2: "Not good",
    3: "It was okay",
    4: "Pretty good",
    5: "Loved it, superb",
}
AGREE = ["Strongly disagree", "Disagree", "Neither", "Agree", "Strongly agree"]


def ratings(values):
    return [["concept", "rating"], *(["Niger", value] for value in values)]


def across(points, *more):
    return [["concept", *points, *more], ["Niger", *[7] * len(points), *[3] * len(more)]]


def down(points):
    return [["rating", "Niger", "Nigeria"], *([point, 7, 9] for point in points)]


def stacked(points):
    return [["concept", "rating", "count"], *(["Niger", point, 12] for point in points)]


def assert_shorter(message):
    assert "looks shorter" in message
    assert "revers" not in message


@pytest.mark.parametrize(
    ("question", "rows"),
    [
        ("recommend", ratings([4, 5])),
        ("recommend", ratings([1, 4, 7, 6])),
        ("recommend", ratings(["1 - Not at all likely", 2, 3, "4 - Extremely likely"])),
        ("agreement_7", ratings([1, 2, 3, 4, 5])),
        ("agreement_7", ratings(f"{n} - {label}" for n, label in enumerate(AGREE, 1))),
        ("agreement", ratings(["1 - Strongly disagree", 2, 3, "4 - Strongly agree"])),
        ("purchase_intent", ratings([1, 2, 3] * 4)),
        ("purchase_intent", ratings([1, 2, 3, 4] * 10)),
        ("purchase_intent", ratings([1, 2] * 50)),
        ("purchase_intent", across([2, 3, 4, 5])),
        ("purchase_intent", down([1, 2])),
        ("recommend", ratings([0, 1, 2, 3, 4] * 20)),
        ("recommend", ratings([0, 1, 1])),
        ("recommend", [["concept", "mean"], ["Niger", 3.1], ["Nigeria", 4.7]]),
        ("agreement_7", [["concept", "mean"], ["Niger", 3.1], ["Nigeria", 4.2]]),
    ],
)
@pytest.mark.parametrize("reverse", [None, True, False])
def test_a_doubtful_scale_is_stopped_in_every_layout(question, rows, reverse):
    with pytest.raises(ssr.InputError) as raised:
        read(rows, study={"questions": [question]}, reverse=reverse)
    assert_shorter(str(raised.value))


@pytest.mark.parametrize(
    ("question", "rows", "mean"),
    [
        ("recommend", ratings([0, 3, 5, 8] * 5), 4),
        ("agreement_7", ratings([2, 4, 6]), 4),
        ("purchase_intent", ratings([2, 3]), 2.5),
        ("purchase_intent", ratings([1] * 15 + [2] * 15 + [3] * 5 + [4] * 5), 2),
        ("purchase_intent", ratings(LABELS[:3] * 10), 2),
        ("purchase_intent", stacked([3, 5]), 4),
        ("purchase_intent", [["concept", 1, 2, 3, 4, 5], ["Niger", 50, 0, 50, 0, 0]], 2),
        ("purchase_intent", across(LABELS[2:], "mean"), 3),
        ("recommend", [["concept", "mean"], ["Niger", 4.5], ["Nigeria", 7.2]], 4.5),
    ],
)
def test_low_ratings_on_the_studys_scale_are_read(question, rows, mean):
    assert read(rows, study={"questions": [question]}).questions[0].means[0] == pytest.approx(mean)


@pytest.mark.parametrize("rows", [ratings([1, 5]), down([1, 5]), across([], "mean")])
def test_labels_confirm_the_scale(rows):
    labels = [str(point) for point in range(11)]
    survey = read(rows, study={"questions": ["recommend"]}, labels=labels)
    assert survey.questions[0].means[0] == pytest.approx(3)


def test_stars_give_no_net_promoter_score(cli):
    stars = [1 + row % 5 for row in range(20)]
    texts = [f"{STARS[each]} (visit {row})" for row, each in enumerate(stars)]
    lines = [f'"{text}",{each}\n' for text, each in zip(texts, stars, strict=True)]
    Path("in.csv").write_text("text,stars\n" + "".join(lines))
    ran = cli("rate", "in.csv", "--scale", "recommend", "--human", "stars", "--out", "out.csv")
    assert (ran.status, ran.out, Path("out.csv").exists()) == (2, "", False)
    assert_shorter(ran.err)
    with pytest.raises(ssr.InputError, match="looks shorter"):
        ssr.Rater("recommend").rate(texts).calibrated(stars)
    assert cli("rate", "in.csv", "--scale", "satisfaction", "--human", "stars").status == 0


def test_a_small_survey_of_stars_neither_validates_nor_calibrates(provider, run, cli):
    run(**human_study(provider), questions=["recommend"], methods="dlr")
    rows = [f"Level {n},{1 + (n + person) // 2}\n" for n in range(8) for person in range(3)]
    Path("human.csv").write_text("concept,rating\n" + "".join(rows))
    for command in ("validate", "calibrate"):
        ran = cli(command, "run", "human.csv")
        assert ran.status == 2
        assert_shorter(ran.err)
    assert not Path("calibration.json").exists()


def test_the_web_app_stops_too(provider, run, cli):
    run(**human_study(provider), questions=["recommend"], methods="dlr")
    Path("human.csv").write_text("concept,rating\nLevel 1,2\nLevel 7,5\n")
    with Served(".") as app:
        reply = app.client.post("/api/studies/run/validate", json={"path": "human.csv"})
    assert reply.is_client_error
    assert_shorter(reply.text)


def test_a_mirror_image_without_the_top_point_is_shorter_before_it_is_reversed(provider, run, cli):
    run(**human_study(provider, [6, 7]), methods="dlr")
    Path("human.csv").write_text("concept,rating\nLevel 7,1\nLevel 7,2\nLevel 7,2\nLevel 7,3\n")
    assert_shorter(cli("validate", "run", "human.csv").err)
    labels = [flag for point in "12345" for flag in ("--label", point)]
    assert "looks reversed" in cli("validate", "run", "human.csv", *labels).err


def test_true_samples_are_seldom_stopped():
    random, stops = np.random.default_rng(0), 0
    for size in [20, 40, 80] * 30:
        try:
            read(ratings(1 + random.choice(5, size, p=[0.1, 0.15, 0.3, 0.3, 0.15])))
        except ssr.InputError:
            stops += 1
    assert stops <= 2
