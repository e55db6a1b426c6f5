"""A survey on a scale of another length is scored on what still applies, and on nothing else."""

import re
from pathlib import Path

import numpy as np
import pandas
import pytest
from helpers import Served, human_study, write_ratings
from pptx import Presentation
from test_human_surveys import LIKELY, read
from test_shorter_scales import AGREE, across, down, ratings, stacked

import ssr_panel as ssr
from ssr_panel.tables.read import read_table

NEED_THE_SAME_SCALE = ("ks_similarity", "ks_constant", "error", "error_constant", "bias")
SEVEN = list(range(1, 8))


def yes_or_no(rating):
    return "Yes" if rating > 3 else "No"


@pytest.mark.parametrize(
    ("question", "rows", "scale", "mean"),
    [
        ("purchase_intent", ratings(["Yes", "no", "YES", "yes", "Not sure"]), "no, yes", 0.75),
        ("purchase_intent", ratings(["1 - Yes", "2 - No", "1 - Yes", "1 - Yes"]), "no, yes", 0.75),
        ("purchase_intent", ratings([True, False, False, False]), "false, true", 0.25),
        ("purchase_intent", ratings([0, 1, "1.0", 1]), "0, 1", 0.75),
        ("recommend", ratings([0, 1] * 5), "0, 1", 0.5),
        ("purchase_intent", ratings(["Yes", "Maybe", "No", "Yes"]), "no, maybe, yes", 2.25),
        ("purchase_intent", ratings(["Like", "Dislike"] * 10), "dislike, like", 0.5),
        ("purchase_intent", ratings(SEVEN), "1 to 7", 4),
        ("purchase_intent", ratings(["1 - Very bad", *SEVEN[1:6], "7 - Very good"]), "1 to 7", 4),
        ("purchase_intent", ratings(range(11)), "0 to 10", 5),
        ("purchase_intent", ratings([1, 2, 3] * 10), "1 to 3", 2),
        ("purchase_intent", ratings([1, 2, 3, 4] * 30), "1 to 4", 2.5),
        ("purchase_intent", ratings([*LIKELY[:2], *LIKELY[3:]] * 5), "extremely unlikely, ", 2.5),
        ("agreement_7", ratings(AGREE * 4), "strongly disagree, disagree, neither, ", 3),
        ("purchase_intent", across([1, 2, 3]), "1 to 3", 2),
        ("purchase_intent", across([1, 2, 3, 4], "mean"), "1 to 4", 2.5),
        ("purchase_intent", across(SEVEN), "1 to 7", 4),
        ("purchase_intent", [["concept", "Yes", "No"], ["Niger", 30, 10]], "no, yes", 0.75),
        ("recommend", across(range(1, 11)), "1 to 10", 5.5),
        ("recommend", down([1, 2, 3, 4, 5]), "1 to 5", 3),
        ("recommend", stacked([1, 2, 3, 4, 5]), "1 to 5", 3),
    ],
)
def test_a_plain_scale_is_read_and_named(question, rows, scale, mean):
    survey = read(rows, study={"questions": [question]})
    human = survey.questions[0]
    assert human.other_scale.name.startswith(scale)
    assert human.means[0] == pytest.approx(mean)
    assert any(f"from low to high: {scale}" in note for note in survey.notes)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (ratings([*SEVEN * 5, 99]), r"scale of 1 to 7: '99' \(1\)\."),
        (ratings([0, 1] * 20 + [-1]), r"'-1' \(1\)\."),
        (ratings([0, 1] * 20 + [9]), r"'9' \(1\)"),
        (ratings([1, 2, 3] * 20 + [99]), r"'99' \(1\)\."),
        (ratings([*SEVEN, 3.5]), r"'3.5' \(1\)\."),
        (ratings(["Yes", "No", "Later"]), "'Later'"),
        (ratings([1, 2, 3, 4, 5, 6] * 20), "codes for no answer, or points of another scale"),
        (ratings([0, 1, 2, 3, 4, 5] * 20), r"'0' \(20\)"),
        (ratings([1, 2, 3, 4, 5, 8, 9] * 20), r"'8' \(20\)"),
        (ratings([1, 2, 3, 4, 5] * 20 + [6, 7]), r"'6' \(1\)"),
        (ratings([1, 2, 3, 4, 5, "6 - Not seen", "7 - Allergic"] * 9), "'6 - Not seen'"),
        (ratings(["1 - Very good", *SEVEN[1:6], "7 - Very bad"]), "looks reversed"),
        ([["concept", 1, 2, 3], ["Niger", "20%", "25%", "15%"]], "only some points"),
        ([["concept", 1, 2, 3, "base"], ["Niger", 40, 50, 30, 200]], "only some points"),
        ([["concept", "mean"], ["Niger", 5.6]], "not from 1 to 5. Give `labels`"),
        ([["concept", "rating"], ["Niger", "120%"]], "not a share"),
    ],
)
def test_a_doubt_or_a_stray_code_stops_it(rows, cause):
    with pytest.raises(ssr.InputError, match=cause):
        read(rows)


def test_8_and_9_after_seven_points_may_be_codes():
    with pytest.raises(ssr.InputError, match="codes for no answer"):
        read(ratings(range(1, 10)), study={"questions": ["agreement_7"]})


@pytest.mark.parametrize(
    ("rows", "hints", "points", "mean"),
    [
        (ratings([1, 1, 1, 2]), {"labels": ["2", "1"]}, 2, 0.75),
        (ratings([1, 6]), {"labels": list("123456")}, 6, 3.5),
        (ratings(["Joy", "Meh"]), {"labels": ["Despair", "Meh", "Joy"]}, 3, 2.5),
        (across(["Nein", "Ja"]), {"labels": ["Nein", "Ja"]}, 2, 0.5),
        ([["concept", "mean"], ["Niger", 5.6]], {"labels": list("1234567")}, 7, 5.6),
        (ratings([*SEVEN, 99]), {"missing": ["99"]}, 7, 4),
        (ratings([*SEVEN, 7, 7, 7]), {"reverse": True}, 7, 3.1),
        (ratings(["Yes", "Yes", "Yes", "No"]), {"reverse": True}, 2, 0.75),
    ],
)
def test_the_user_settles_it(rows, hints, points, mean):
    human = read(rows, **hints).questions[0]
    assert (human.other_scale.points, human.means[0]) == (points, pytest.approx(mean))


@pytest.mark.parametrize("labels", [["1"], ["1", "2", "2.0"]])
def test_labels_must_make_a_scale(labels):
    with pytest.raises(ssr.InputError, match="two or more different"):
        read(ratings([1, 2]), labels=labels)


@pytest.mark.parametrize("shares", [["0.75", "0", "0.1"], ["75%", "0%", "10%"]])
def test_shares_of_yes_are_matched_by_price(shares):
    study = {"concepts": [{"name": "Gel", "text": "Gel", "prices": ["$1.90", "$7"]}]}
    rows = [["product", "price", "bought", "base"]]
    rows += [["Gel", price, share, 80] for price, share in zip([1.9, 7, 9], shares, strict=True)]
    human = read(rows, study=study, column="bought").questions[0]
    assert (human.means.tolist(), human.bases.tolist()) == ([0.75, 0], [80, 80])
    assert human.other_scale.points == 2


def test_many_prices_are_pooled_with_a_note():
    rows = [["concept", "price", "bought"], *(["Niger", n, int(n < 2)] for n in range(8))]
    survey = read(rows, column="bought")
    assert survey.questions[0].means.tolist() == [0.25]
    assert any("pooled" in note for note in survey.notes)


def test_yes_or_no_through_every_output(provider, run, cli):
    run(**human_study(provider), methods="dlr")
    write_ratings(yes_or_no)
    (found,) = cli("validate", "run", "human.csv", "--json").json["results"]
    people = pandas.read_csv("human.csv")
    said_yes = (people["rating"] == "Yes").groupby(people["concept"]).mean()
    means = [np.dot(pair["synthetic_distribution"], [1, 2, 3, 4, 5]) for pair in found["concepts"]]
    assert [pair["synthetic"] for pair in found["concepts"]] == pytest.approx(means)
    assert found["correlation"] == pytest.approx(np.corrcoef(said_yes, means)[0, 1])
    assert min(found["attainment"], found["reliability"]) > 0.8
    assert found["pairs_told_apart"] >= found["pairs_in_order"] > 10
    assert [found[name] for name in NEED_THE_SAME_SCALE] == [None] * 5
    assert set(found["intervals"]) == {"correlation", "reliability", "attainment"}
    assert (found["human_scale"], found["human_points"]) == ("no, yes", 2)

    terminal = " ".join(cli("validate", "run", "human.csv").out.split())
    page = Path("run/report.html").read_text()
    section = re.search(r'<section class="validation">.*?</section>', page, re.S)[0]
    assert section.count("<circle") == 8
    assert ('class="equal"' in section, "overlays" in section) == (False, False)
    for name in ("out.xlsx", "out.pptx"):
        assert cli("export", "run", name).status == 0
    sheet = read_table(Path("out.xlsx"), expected=(), sheet="Validation", strict=False)
    workbook = " ".join(cell for row in sheet.rows for cell in row)
    shapes = [shape for slide in Presentation("out.pptx").slides for shape in slide.shapes]
    deck = " ".join(shape.text for shape in shapes if shape.has_text_frame)
    with Served(".") as app:
        web = app.client.post("/api/studies/run/validate", json={"path": "human.csv"}).text
    for text in (found["reason"], terminal, section, workbook, deck, web):
        assert "no KS similarity, error or bias" in text
        assert "constant" not in text


def test_the_same_scale_keeps_its_diagonal_and_distributions(provider, run):
    run(**human_study(provider), methods="dlr")
    write_ratings()
    assert ssr.validate("run", "human.csv").results[0].human_scale is None
    page = Path("run/report.html").read_text()
    assert ('class="equal"' in page, 'class="overlays"' in page) == (True, True)


def test_another_scale_can_be_reversed_but_not_calibrated(provider, run, cli):
    run(**human_study(provider), methods="dlr")
    write_ratings(lambda rating: int(rating <= 3))
    assert "looks reversed" in cli("validate", "run", "human.csv").err
    assert ssr.validate("run", "human.csv", reverse=True).results[0].correlation > 0.8
    for flags in ([], ["--label", "1", "--label", "0"]):
        ran = cli("calibrate", "run", "human.csv", *flags)
        assert (ran.status, "A calibration needs the same scale" in ran.err) == (2, True)
    assert not Path("calibration.json").exists()
