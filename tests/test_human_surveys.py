"""Each way to export one survey gives the same human results."""

import csv
from pathlib import Path

import numpy as np
import pandas
import pyreadstat
import pytest
from helpers import query

import ssr_panel as ssr
from ssr_panel.study.attributes import amount_of
from ssr_panel.study.design import resolve
from ssr_panel.surveys.hints import Hints
from ssr_panel.surveys.read import read_survey

NAMES = ["Niger", "Nigeria", "Gentle White"]
LABELS = [
    "Definitely not",
    "Probably not",
    "Might or might not",
    "Probably would",
    "Definitely would",
]
LIKELY = ["Extremely unlikely", "Somewhat unlikely", "Neither likely nor unlikely"]
LIKELY += ["Somewhat likely", "Extremely likely"]
USEFUL = [
    "Not at all useful",
    "Not so useful",
    "Somewhat useful",
    "Very useful",
    "Extremely useful",
]
PEOPLE = [[1, 2, 5], [2, 2, 4], [3, 5, 5], [1, 4, None]]
COUNTS = np.array([[2, 1, 1, 0, 0], [0, 2, 0, 1, 1], [0, 0, 0, 1, 2]])
SHARES = COUNTS / COUNTS.sum(axis=1, keepdims=True)
ASKED = "How likely would you be to buy"


def read(rows, *, study=None, **hints):
    if not isinstance(rows, str):
        with Path("human.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
    keys = {"concepts": [{"name": name, "text": name} for name in NAMES]} | (study or {})
    path = Path(rows if isinstance(rows, str) else "human.csv")
    return read_survey(path, resolve(ssr.Study(**keys)), Hints(**hints))


def cell(rating, labels, gap):
    return gap if rating is None else labels[rating - 1]


def long(labels=(1, 2, 3, 4, 5), gap=""):
    rows = [
        [who, name, cell(rating, labels, gap)]
        for who, ratings in enumerate(PEOPLE)
        for name, rating in zip(NAMES, ratings, strict=True)
    ]
    return [["respondent", "concept", "rating"], *rows]


def wide(*top, labels=(1, 2, 3, 4, 5), gap=""):
    return [*top, *([n, *(cell(r, labels, gap) for r in each)] for n, each in enumerate(PEOPLE))]


def spss():
    frame = pandas.DataFrame(
        [[6 - (r or -93) for r in each] for each in PEOPLE], columns=list("abc")
    )
    names = {6 - n: label for n, label in enumerate(LIKELY, 1)} | {99: "Didn't see it"}
    pyreadstat.write_sav(
        frame.astype(float),
        "human.sav",
        column_labels=[f"{ASKED} {name}?" for name in NAMES],
        variable_value_labels=dict.fromkeys("abc", names),
        missing_ranges={name: [99] for name in "abc"},
    )
    return "human.sav"


LAYOUTS = {
    "long": long,
    "decimals": lambda: long(["1.0", "2.0", "3.0", "4.0", "5.0"], "NA"),
    "own labels": lambda: long([each.upper() for each in LABELS], "Don't know"),
    "usual labels": lambda: long(LIKELY, "Unfamiliar (N/A)"),
    "one-sided labels": lambda: long(USEFUL, "Not sure"),
    "numbered ends": lambda: long(["1 - Not at all", 2, 3, 4, "5 - Extremely"]),
    "labels numbered downward": lambda: long([f"{5 - n}. {it}" for n, it in enumerate(LABELS)]),
    "wide": lambda: wide(["id", *NAMES], gap="N/A"),
    "in sentences": lambda: wide(["id", *(f"{ASKED} ofÊ{name}?" for name in NAMES)]),
    "Google Forms": lambda: wide(
        ["Timestamp", *(f"{ASKED}? [{it}]" for it in NAMES)], labels=LIKELY
    ),
    "SurveyMonkey": lambda: wide(["RespondentID", ASKED, "", ""], ["", *NAMES], labels=LIKELY),
    "Qualtrics": lambda: wide(
        ["ResponseId", "Q1_1", "Q1_2", "Q1_3"],
        ["Response ID", *(f"{ASKED} - {name}" for name in NAMES)],
        ['{"ImportId":"x"}'] * 4,
        labels=LIKELY,
    ),
    "SPSS": spss,
    "counts": lambda: [
        ["concept", 1, 2, 3, 4, 5],
        *([n, *c] for n, c in zip(NAMES, COUNTS, strict=True)),
    ],
    "counts by label": lambda: [
        ["Product", *LABELS[::-1], "Don't know"],
        *([n, *c[::-1], 7] for n, c in zip(NAMES, COUNTS, strict=True)),
    ],
    "counts down": lambda: [
        ["rating", *NAMES],
        *([it, *c] for it, c in zip(LABELS, COUNTS.T, strict=True)),
    ],
    "counts, long": lambda: [
        ["concept", "rating", "count"],
        *([NAMES[at], point + 1, count] for (at, point), count in np.ndenumerate(COUNTS)),
    ],
    "percentages": lambda: [
        ["concept", *LABELS, "Base"],
        *(
            [n, *(f"{it:.4%}" for it in s), c.sum()]
            for n, s, c in zip(NAMES, SHARES, COUNTS, strict=True)
        ),
    ],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_distributions(layout):
    human = read(LAYOUTS[layout]()).questions[0]
    assert human.stimuli.tolist() == [0, 1, 2]
    assert human.shares == pytest.approx(SHARES, abs=1e-5)
    assert human.bases.tolist() == [4, 4, 3]


@pytest.mark.parametrize(
    ("rows", "hints", "cause"),
    [
        (long([5, 4, 3, 2, 1]), {"reverse": True}, None),
        (long([1, 2, 4, 7, 8]), {"labels": ["1", "2", "4", "7", "8"]}, r"'8' \(3\), '7' \(2\)"),
        (long(gap=99), {"missing": ["99"]}, r"'99' \(1\)"),
        (long(list("vwxyz")), {"labels": list("vwxyz")}, "not on the scale of 1 to 5"),
        (long(["5 - Never", 4, 3, 2, "1 - Very much"]), {"reverse": True}, "looks reversed"),
    ],
)
def test_codes_that_need_a_word_from_the_user(rows, hints, cause):
    assert read(rows, **hints).questions[0].shares == pytest.approx(SHARES)
    if cause:
        with pytest.raises(ssr.InputError, match=cause):
            read(rows)


def test_a_shorter_scale_is_not_read_as_the_studys():
    rows = [row[1:] for row in long() + long()[1:] * 10]
    human = read(rows, study={"questions": ["agreement_7"]}).questions[0]
    assert (human.other_scale.name, human.shares) == ("1 to 5", pytest.approx(SHARES))


def test_weights():
    rows = [
        ["concept", "rating", "Weight"],
        ["Niger", 1, "3,0"],
        ["Niger", 5, "1,0"],
        ["Niger", 2, 0],
    ]
    human = read(rows).questions[0]
    assert (human.means[0], human.bases[0]) == pytest.approx((2, 1.6))


def test_an_old_slide():
    rows = [["Concept", "Top 2 Box", "Base"], ["Niger", "45%", "n=1,200"], ["Nigeria", "60%", 150]]
    human = read(rows).questions[0]
    assert (human.top2.tolist(), human.bases.tolist()) == ([0.45, 0.6], [1200, 150])
    assert (human.shares, human.means, human.measure) == (None, None, "top2")
    assert read([["concept", "mean", "n"], ["Niger", "3,4", 80]]).questions[0].means == [3.4]


def test_what_does_not_match_is_listed():
    notes = read([["concept", "rating"], ["Niger", 2], ["Nigerria", 3]]).notes
    assert "Not in the run: Nigerria." in notes
    assert "Nigeria, Gentle White" in notes[-1]
    headings = [f"{ASKED} {name}?" for name in ("Niger", "Nigeria", "Chad")]
    assert "Not in the run: Chad." in read(wide(["id", *headings])).notes
    with pytest.raises(ssr.InputError, match="names none of the run's concepts"):
        read([["concept", "rating"], ["Chad", 2]])


def test_questions_and_prices_are_matched():
    study = {
        "concepts": [{"name": "Gel", "text": "Gel", "prices": ["$4.99", "$7"]}],
        "questions": ["purchase_intent", "liking"],
    }
    rows = [
        ["concept", "price", "Liking", "purchase intent"],
        ["gel", "7.00", 2, 3],
        ["Gel", 4.99, 4, 5],
    ]
    intent, liking = (read(rows, study=study).questions[at] for at in (0, 1))
    assert (intent.means.tolist(), liking.means.tolist()) == ([5, 3], [4, 2])
    with pytest.raises(ssr.InputError, match="Add a column `price`"):
        read([["concept", "liking"], ["Gel", 2]], study=study)
    with pytest.raises(ssr.InputError, match="Give `question`"):
        read([["concept", "rating"], ["Gel at $7", 2]], study=study)


def test_one_of_several_batteries_must_be_named():
    top = ["id", *(f"{stem} - {name}" for stem in ("Smell", "Taste") for name in NAMES)]
    rows = [top, *([*row, 1, 2, 3] for row in wide())]
    with pytest.raises(ssr.InputError, match="several things"):
        read(rows)
    assert read(rows, column="smell").questions[0].shares == pytest.approx(SHARES)


EXPORT = """\
ResponseId,RecipientEmail,IPAddress,Full name,Your age?,Gender,Household Income,Pet,Rate Good
R_1,ann@example.com,192.0.2.1,Ann Lee,34,Female,"$50,000 - $99,999",Cat,5
R_2,bo@example.com,192.0.2.2,Bo Ng,> 60,bo@example.com,,Dog,2
R_3,,,,,,,,4
"""


def test_a_panel_mirrors_a_surveys_respondents_and_nothing_else_of_them(provider, run):
    Path("human.csv").write_text(EXPORT)
    assert run(panel={"survey": "human.csv", "attributes": ["pet"]}).status == 0
    personas = {persona for (persona,) in query("SELECT persona FROM answers")}
    assert personas == {
        '{"age": "34", "gender": "Female", "income": "$50,000 - $99,999", "pet": "Cat"}',
        '{"age": "> 60", "pet": "Dog"}',
        "{}",
    }
    assert b"example.com" not in Path("run/run.sqlite").read_bytes()
    for column in ("RecipientEmail", "IPAddress", "Full name", "Rate Good"):
        ran = run(panel={"survey": "human.csv", "attributes": [column]})
        assert (ran.status, "never enters a prompt" in ran.err) == (2, True)


@pytest.mark.parametrize("key", ["survey", "file"])
def test_a_long_survey_gives_one_persona_for_each_person(provider, run, key):
    Path("human.csv").write_text("respondent,concept,rating,age\n1,A,2,30\n1,B,3,30\n2,A,4,30\n")
    assert run("--json", panel={key: "human.csv"}).json["panel"]["size"] == 2
    assert run(panel={key: "human.csv", "attributes": ["rating"]}).status == 2


def two_batteries(first, second):
    top = ["id", *(stem.format(name) for stem in (first, second) for name in NAMES)]
    return [top, *([*row[:1], 1, 2, 3, *row[1:]] for row in wide())]


@pytest.mark.parametrize(
    ("rows", "hints"),
    [
        (two_batteries("How likely would you be to recommend {}?", "Would you buy {}?"), {}),
        (two_batteries("Q1_{}", "Q2_{}"), {"column": "Q2"}),
        (long([f"{5 - n} - {it}" for n, it in enumerate(LIKELY)]), {"reverse": True}),
        (long(["1 - Very bad", 2, 3, 4, "5 - Very good"]), {}),
        ([["concept", "rating", "Freq"], *LAYOUTS["counts, long"]()[1:] * 2], {}),
        ([["", *NAMES], *LAYOUTS["counts down"]()[1:], ["Total", 4, 4, 3]], {}),
    ],
)
def test_the_right_reading_among_tempting_ones(rows, hints):
    assert read(rows, **hints).questions[0].shares == pytest.approx(SHARES)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (two_batteries("Q1_{}", "Q2_{}"), "several things"),
        ([*long(), *long()[1:]], "more than once"),
        ([["concept", "rating", "x"], *LAYOUTS["counts, long"]()[1:]], "as a tally would"),
        ([["concept", "question", "rating"], ["Niger", "liking", 2]], "Give `question`"),
        ([["concept", "price", "rating"], ["Niger", 4, 2], ["Niger", 6, 1]], "several prices"),
        (wide(["id", "Niger Zero", "Nigeria Max", "Gentle White Lite"]), "names none"),
        (long(["Very ordinary", "Ordinary", "Neither", "Unique", "Very unique"]), "`labels`"),
        ([["concept", "rating"], *(["Niger", 1 + n % 4] for n in range(60))], "looks shorter"),
    ],
)
def test_what_is_ambiguous_is_stopped(rows, cause):
    with pytest.raises(ssr.InputError, match=cause):
        read(rows)


def test_dont_knows_leave_the_base():
    rows = [
        ["concept", 1, 2, 3, 4, 5, "Don't know", "base"],
        ["Niger", 10, 10, 10, 10, 10, 50, 800],
    ]
    assert read(rows).questions[0].bases == [400]


def test_bands_of_income_are_put_in_order():
    bands = ["Under $25k", "$25-35k", "$35,000 - $49,999", "$75-100k", "$1 million or more"]
    assert sorted(bands[2:] + bands[:2], key=amount_of) == bands
