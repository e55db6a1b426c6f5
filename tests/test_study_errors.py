"""A fault in a study or a human survey keeps its place, cause, fix and setting apart."""

from dataclasses import replace
from pathlib import Path

import pytest
from test_human_surveys import long, read

import ssr_panel as ssr
from ssr_panel.cli.spelling import as_flag
from ssr_panel.errors import Setting, worded
from ssr_panel.study.design import resolve
from ssr_panel.study.methods import BUILT_IN, SSR

CONCEPTS = [{"name": "Gel", "text": "A gel."}]


def refusal(action):
    with pytest.raises(ssr.InputError) as caught:
        action()
    return caught.value


@pytest.mark.parametrize(
    ("lines", "place", "cause", "fix"),
    [
        (
            "  - name: Foam\n",
            "line 3, concepts[2]",
            "'Foam' has nothing to show.",
            "Give it `text` or an `image`.",
        ),
        (
            "language: Germen\n",
            "line 3, language",
            "unknown language 'Germen'.",
            "Did you mean 'German'?",
        ),
        ("sample: 2\n", "line 3, sample", "unknown key 'sample'.", "Did you mean 'samples'?"),
        (
            "methods: [ssr, LLM]\n",
            "line 3, methods[2]",
            "'llm' is not allowed.",
            "It should be 'blend', 'ssr', 'flr' or 'dlr'.",
        ),
        ("  - text: A foam.\n", "line 3, concepts[2].name", "'name' is missing.", "Add it."),
    ],
)
def test_a_study_files_fault_comes_in_parts(lines, place, cause, fix):
    Path("study.yaml").write_text(f"concepts:\n  - {{name: Gel, text: A gel.}}\n{lines}")
    error = refusal(lambda: ssr.Study.read("study.yaml"))
    assert (error.place, error.cause, error.fix) == (f"study.yaml, {place}", cause, fix)


def test_a_fault_in_a_table_keeps_its_fix_under_the_studys_place():
    Path("people.csv").write_text("age,gender\n34,f\nold,m\n")
    error = refusal(lambda: resolve(ssr.Study(concepts=CONCEPTS, panel={"file": "people.csv"})))
    assert error.location == ("panel",)
    assert error.cause == "people.csv, line 3: 'old' is not an age."
    assert error.fix == "Write it like 34, 25-44 or 60+."


def test_a_study_takes_any_method_that_is_listed(monkeypatch):
    monkeypatch.setitem(BUILT_IN, "new", replace(SSR, name="new"))
    assert ssr.Study(concepts=CONCEPTS, methods="NEW").methods == ("new",)


def test_body_weight_is_settled_by_a_key_in_a_study_and_by_a_setting_in_a_survey():
    Path("people.csv").write_text("age,weight\n34,71\n51,88\n")
    error = refusal(lambda: resolve(ssr.Study(concepts=CONCEPTS, panel={"file": "people.csv"})))
    assert worded(error.fix, as_flag).startswith("Give `weight` as weight")

    rows = [["concept", "rating", "weight"], ["Niger", 5, 71], ["Niger", 2, 88]]
    error = refusal(lambda: read(rows))
    assert error.setting == Setting("weight")
    assert worded(error.fix, as_flag).startswith("Give --weight as weight")


def test_each_front_end_words_a_surveys_fix():
    backwards = ["5 Definitely not", "4", "3", "2", "1 Definitely would"]
    error = refusal(lambda: read(long(backwards)))
    assert error.fix == "Give `reverse=True` to turn it, or `reverse=False` to keep it."
    assert worded(error.fix, as_flag) == "Give --reverse to turn it, or --no-reverse to keep it."


def test_each_front_end_words_a_surveys_note():
    rows = [["concept", "rating", "final weight"], ["Niger", 5, 1.2], ["Niger", 2, 0.8]]
    note = read(rows).notes[0]
    assert note == "Not weighted. To use one of these, give `weight`: final weight."
    assert (
        worded(note, as_flag) == "Not weighted. To use one of these, give --weight: final weight."
    )
