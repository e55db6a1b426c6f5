"""The method that tilts each rating by a local model's own odds."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch
import transformers
from helpers import SMALL_MODEL, answers, counts, query

from ssr_panel.models.local.files import ModelFiles
from ssr_panel.models.names import parse_name
from ssr_panel.progress import Silent
from ssr_panel.runs.verbatims import find_verbatims
from ssr_panel.study.blend import Blend

KEYS = {"model": SMALL_MODEL, "methods": ["blend", "ssr"], "max_tokens": 12, "panel": {"size": 2}}
ODDS = "SELECT system_prompt, user_prompt, text FROM answers WHERE method = 'odds'"


def test_the_formula():
    blend = Blend(words_weight=0.5, odds_weight=0.5, price_weight=2, doubt=0.48, narrowing=0)
    # With the doubt and the root, the words give 0.4, 0.6 and about 0.98.
    words, softened = [0, 0.2, 0.8], np.array([0.4, 0.6, 0.96**0.5])

    def check(shares, factors):
        assert shares == pytest.approx(softened * factors / (softened @ factors))

    check(blend.shares(words, np.log(4), None), [1 / 2, 1, 2])
    check(blend.shares(words, np.log(4), 2), [2, 1, 1 / 2])
    check(replace(blend, narrowing=np.log(3)).shares(words, 0, 1), [1, 3, 1])
    # A free sample, or a wild guess, counts as a tenth.
    check(blend.shares(words, 0, 0), [1 / 100, 1, 100])


@pytest.mark.parametrize("gpu", [None, torch.device("cpu")])
def test_each_engine_gives_the_odds_that_transformers_does(run, monkeypatch, gpu):
    monkeypatch.setattr("ssr_panel.models.local.respondent.find_gpu", lambda: gpu)
    concepts = [
        {"name": "A", "text": "Free ice cream."},
        {"name": "B", "text": "A flat tire, in the rain."},
    ]
    run(concepts=concepts, **KEYS)
    folder = ModelFiles(parse_name(SMALL_MODEL), Silent()).with_weights()
    model = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    yes, no = tokenizer.convert_tokens_to_ids(["Yes", "No"])
    assert len(query(ODDS)) == 2
    for system, user, text in query(ODDS):
        messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
        tokens = tokenizer.apply_chat_template(messages, add_generation_prompt=True)["input_ids"]
        with torch.no_grad():
            logits = model(torch.tensor([tokens])).logits[0, -1]
        assert float(text) == pytest.approx(
            float(logits[yes] - logits[no]), abs=0.1 if gpu else 0.5
        )


def test_it_shares_the_answers_of_ssr_and_follows_the_odds(run, cli):
    def means():
        results = cli("report", "run", "--json").json["results"]
        return {(row["method"], row["concept"]): row["mean"] for row in results}

    def change(statement):
        with closing(sqlite3.connect("run/run.sqlite")) as database, database:
            database.execute(f"{statement} AND method = 'odds'")

    run(**KEYS)
    assert query("SELECT count(*) FROM answers WHERE method != 'odds'") == [(8,)]
    assert len(answers()) == 16
    change("UPDATE replies SET text = '0' WHERE TRUE")
    at_even_odds = means()
    change("UPDATE replies SET text = '-5' WHERE concept = 'Bad'")
    found = means()
    assert found["blend", "Good"] == at_even_odds["blend", "Good"]
    assert found["blend", "Bad"] < at_even_odds["blend", "Bad"] - 0.5
    assert found["ssr", "Bad"] == at_even_odds["ssr", "Bad"]

    # As if the run had stopped before them.
    change("DELETE FROM replies WHERE concept = 'Bad'")
    assert means()["blend", "Bad"] is None
    assert "Incomplete" in cli("report", "run").out
    resumed = run("--json", **KEYS)
    assert resumed.status == 0
    assert counts(resumed.json)[0] == 16
    assert means()["blend", "Bad"] is not None


def test_a_rating_falls_with_the_price_over_the_guess(run, cli):
    def means_after_guessing(guess):
        with closing(sqlite3.connect("run/run.sqlite")) as database, database:
            database.execute("UPDATE replies SET text = ? WHERE method = 'expected price'", [guess])
        results = cli("report", "run", "--json").json["results"]
        return np.array([row["mean"] for row in results if row["method"] == "blend"])

    concepts = [{"name": "Gel", "text": "Gel", "prices": ["$2", "$5", "$20"]}]
    run(concepts=concepts, reference_price=True, **KEYS)
    cheap, expected, dear = means_after_guessing("$5") - means_after_guessing("No idea.")
    assert cheap > 0.1
    assert expected == pytest.approx(0)
    assert dear < -0.1


@pytest.mark.parametrize(
    ("panel", "people"),
    [
        ({}, ["US adults"]),
        (
            {"filter": {"age": "18-34"}, "audience": "Runs weekly"},
            ["US adults (age: 18-34; Runs weekly)"],
        ),
        (
            {"file": "people.csv", "attributes": "pet", "filter": {"tag": "x"}},
            ["People (pet: cat)", "People (pet: dog)"],
        ),
    ],
)
def test_the_odds_are_asked_once_for_each_kind_of_people(run, panel, people):
    Path("people.csv").write_text("age,pet,tag\n30,dog,x\n40,dog,x\n50,cat,x\n")
    keys = KEYS | {"panel": {"size": 3, **panel}, "max_tokens": 4}
    run(concepts=[{"name": "A", "text": "Gel"}], **keys)
    asked = sorted(user.split(" were asked")[0] for _, user, _ in query(ODDS))
    assert asked == [f"Gel\n\n{each}" for each in people]


def test_a_tiny_gap_in_the_odds_is_no_lead_and_an_answer_is_quoted_once(run, cli):
    concepts = [{"name": name, "text": name} for name in ("App", "Twin")]
    keys = KEYS | {"panel": {"size": 6}, "max_tokens": 4, "samples": 1}
    run(concepts=concepts, **keys)

    def verdict_at(log_odds):
        with closing(sqlite3.connect("run/run.sqlite")) as database, database:
            database.execute("UPDATE ratings SET distribution = '[0.1, 0.2, 0.4, 0.2, 0.1]'")
            database.execute(
                "UPDATE replies SET text = iif(concept = 'Twin', ?, 0) WHERE method = 'odds'",
                [log_odds],
            )
        return cli("report", "run", "--json").json["verdicts"]["purchase_intent"]

    assert len(find_verbatims(Path("run"), None, None, "")) == 12
    run(concepts=concepts, **keys | {"methods": "blend"})
    assert "Too close to call" in verdict_at(0.05)
    assert "Twin leads" in verdict_at(2)


def test_a_hosted_model_is_refused_before_anything_is_sent(provider, run):
    ran = run(methods="blend")
    assert (ran.status, provider.calls) == (2, [])
    assert "Use the method ssr" in ran.err


def test_like_concepts_get_like_words_from_one_persona(run):
    concepts = [
        {"name": f"{size}", "text": f"A {size} oz tube of mint toothpaste."} for size in (4, 5)
    ]
    run(model=SMALL_MODEL, concepts=concepts, max_tokens=6, temperature=1, panel={"size": 6})
    by_interview = query("SELECT count(DISTINCT text) FROM answers GROUP BY persona_id, sample")
    assert by_interview.count((1,)) >= 6
    assert len({row["text"] for row in answers()}) >= 6
