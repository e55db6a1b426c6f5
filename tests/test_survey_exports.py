"""Qualtrics and SurveyMonkey exports give the ratings of their real respondents."""

import csv
import json
from pathlib import Path

import pytest
from helpers import human_study, query
from test_human_surveys import ASKED, LIKELY, NAMES, PEOPLE, SHARES, read

import ssr_panel as ssr

UNREAL = [(status, "anonymous") for status in (1, 2, 8, 9, 12, 17, "Survey Test")]
UNREAL += [(0, "preview"), (0, "test")]
LEFT_OUT = "9 rows that Qualtrics marks as a preview, a test or spam"
AGES = ["18 - 29", "30 - 44", "45 - 60", "30 - 44"]
GENDERS = ["Female", "Male", "Male", "Female"]
WHY = "Why do you say that?"


def write(rows):
    with Path("human.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)


def qualtrics(names=NAMES, people=PEOPLE, unreal=UNREAL):
    own = ["StartDate", "Status", "Progress", "ResponseId", "DistributionChannel"]
    worded = ["Start Date", "Response Type", "Progress", "Response ID", "Distribution Channel"]
    rows = [
        [*own, "Q1", *(f"Q2_{n}" for n in range(len(names)))],
        [*worded, "What is your age?", *(f"{ASKED} - {name}" for name in names)],
        ['{"ImportId":"x"}'] * (6 + len(names)),
    ]
    for n, (status, channel) in enumerate(unreal):
        rows.append(["2026-05-01", status, 100, f"R_t{n}", channel, 99, *[1] * len(names)])
    for n, ratings in enumerate(people):
        rows.append(["2026-05-02", 0, 100, f"R_{n}", "anonymous", 30 + n, *ratings])
    return rows


def monkey(*questions):
    """From each question's wording and its columns: a second heading, then a cell a person."""
    columns = [["Respondent ID", "", 101, 102, 103, 104]]
    for wording, parts in questions:
        for at, part in enumerate(parts):
            columns.append(["" if at else wording, *part])
    return list(zip(*columns, strict=True))


def condensed(answers, *, row="Response"):
    return [[row, *answers]]


def expanded(answers, choices, *, row="", as_numbers=False):
    parts = []
    for code, choice in enumerate(choices, 1):
        mark = code if as_numbers else choice
        cells = [mark if answer == choice else "" for answer in answers]
        parts.append([f"{row} - {choice}" if row else choice, *cells])
    return parts


def answers_on(name, labels=LIKELY):
    ratings = [person[NAMES.index(name)] for person in PEOPLE]
    return [labels[rating - 1] if rating else "" for rating in ratings]


def why():
    return WHY, condensed(["Price", "", "Tasty", "No need"], row="Open-Ended Response")


def one_by_one(parts_of):
    """A question for each concept, each followed by the same open one."""
    return [
        question
        for name in NAMES
        for question in ((f"{ASKED} {name}?", parts_of(answers_on(name))), why())
    ]


def matrix(labels=LIKELY, **how):
    parts = [
        part
        for name in NAMES
        for part in expanded(answers_on(name, labels), labels[::-1], row=name, **how)
    ]
    return [(f"{ASKED} these?", parts), why(), why()]


def about_people(**how):
    other = ["Other (please specify)", "", "", "", ""]
    return [
        ("Age", expanded(AGES, ["18 - 29", "30 - 44", "45 - 60"], **how)),
        ("Gender", [*expanded(GENDERS, ["Male", "Female"], **how), other]),
    ]


MONKEY_LAYOUTS = {
    "condensed": one_by_one(condensed),
    "expanded": one_by_one(lambda answers: expanded(answers, LIKELY)),
    "expanded, best first as 1": one_by_one(
        lambda answers: expanded(answers, LIKELY[::-1], as_numbers=True)
    ),
    "expanded, with comments": one_by_one(
        lambda answers: [*expanded(answers, LIKELY), ["Comments", "Hm", "", "Fine", ""]]
    ),
    "expanded matrix": matrix(),
    "expanded matrix of numbers": matrix(as_numbers=True),
    "expanded matrix with dashes": matrix(["1 - Not at all", "2", "3", "4", "5 - Extremely"]),
}


@pytest.mark.parametrize("layout", MONKEY_LAYOUTS)
def test_each_surveymonkey_layout_gives_the_same_ratings(layout):
    human = read(monkey(*MONKEY_LAYOUTS[layout], *about_people())).questions[0]
    assert human.shares == pytest.approx(SHARES)
    assert human.bases.tolist() == [4, 4, 3]
    assert human.people.attributes == {"age": AGES, "gender": GENDERS}


def test_two_ticks_for_one_concept_are_no_rating():
    parts = expanded(answers_on("Niger"), LIKELY)
    parts[4][1] = LIKELY[4]
    with pytest.raises(ssr.InputError, match="Extremely unlikely, Extremely likely"):
        read(monkey((f"{ASKED} Niger?", parts)))


def test_a_condensed_matrix_in_which_everyone_agrees_stays_a_matrix():
    parts = [[name, *[point] * 4] for name, point in zip(NAMES, (1, 3, 5), strict=True)]
    assert read(monkey((ASKED, parts))).questions[0].means.tolist() == [1, 3, 5]


def test_previews_tests_and_spam_are_left_out_and_counted():
    survey = read(qualtrics())
    assert survey.questions[0].shares == pytest.approx(SHARES)
    assert survey.questions[0].bases.tolist() == [4, 4, 3]
    assert f"Left out: {LEFT_OUT}." in survey.notes
    with pytest.raises(ssr.InputError, match="Every row"):
        read(qualtrics(people=[]))


def test_both_commands_and_the_report_show_the_count(provider, run, cli):
    run(**human_study(provider), methods="dlr")
    people = [[1 + (level + person) // 2 for level in range(8)] for person in range(3)]
    write(qualtrics([f"Level {level}" for level in range(8)], people))
    for command in ("validate", "calibrate"):
        assert LEFT_OUT in cli(command, "run", "human.csv").out
    assert LEFT_OUT in Path("run/report.html").read_text("utf-8")
    (result,) = ssr.validate("run", "human.csv").results
    assert {concept.base for concept in result.concepts} == {3}


@pytest.mark.parametrize("name", ["Spam", "Total"])
def test_a_concept_with_the_name_of_a_stray_row_is_kept(name):
    rows = [["concept", "rating"], *([name, 1 + n % 5] for n in range(30))]
    survey = read(rows, study={"concepts": [{"name": name, "text": "A brand."}]})
    assert survey.questions[0].bases.tolist() == [30]


def test_other_rows_that_are_left_out_are_named():
    rows = [["concept", "rating"], *(["Niger", 1 + n % 5] for n in range(30))]
    notes = read([*rows, ["", 4], ["Chad", 2], ["Average", 3]]).notes
    assert "Left out: the last row, 'Average'." in notes
    assert "Rows left out for naming no concept of the run: 2." in notes


def personas():
    rows = query("SELECT DISTINCT persona FROM answers")
    return sorted(tuple(json.loads(persona).values()) for (persona,) in rows)


def test_a_panel_has_no_persona_for_a_preview(provider, run):
    write(qualtrics())
    assert LEFT_OUT in " ".join(run(panel={"survey": "human.csv"}).err.split())
    assert personas() == [("30",), ("31",), ("32",), ("33",)]
    assert LEFT_OUT in Path("run/report.html").read_text("utf-8")


@pytest.mark.parametrize("key", ["survey", "file"])
@pytest.mark.parametrize("as_numbers", [False, True])
def test_a_panel_from_the_expanded_layout(provider, run, key, as_numbers):
    write(monkey(*matrix(), *about_people(as_numbers=as_numbers)))
    assert run(panel={key: "human.csv"}).status == 0
    assert personas() == sorted(zip(AGES, GENDERS, strict=True))


@pytest.mark.parametrize(
    ("attribute", "values"), [("Pets", {"Cat", "Cat, Dog", "Dog"}), ("Cat", {"Cat"})]
)
def test_an_attribute_is_a_whole_question_or_one_of_its_ticks(provider, run, attribute, values):
    pets = [["Cat", "Cat", "Cat", "", ""], ["Dog", "", "Dog", "Dog", ""]]
    write(monkey(("Pets", pets), *about_people()))
    assert run(panel={"survey": "human.csv", "attributes": [attribute]}).status == 0
    assert {persona[2] for persona in personas() if len(persona) > 2} == values
