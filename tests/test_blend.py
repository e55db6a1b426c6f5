"""The method that tilts each rating by a local model's own odds."""

import sqlite3
from contextlib import closing

import numpy as np
import pytest
import torch
import transformers
from helpers import SMALL_MODEL, answers, counts, query

from ssr_panel.models.local.files import ModelFiles
from ssr_panel.models.names import parse_name
from ssr_panel.progress import Silent
from ssr_panel.study.blend import Blend

KEYS = {"model": SMALL_MODEL, "methods": ["blend", "ssr"], "max_tokens": 12, "panel": {"size": 2}}
ODDS = "SELECT system_prompt, user_prompt, text FROM answers WHERE method = 'odds'"


def test_the_tilt():
    # The factors are 1/2, 1 and 2.
    blend = Blend(weight=0.5, shift=-np.log(2))
    assert blend.tilted([0.4, 0.4, 0.2], np.log(16)) == pytest.approx([0.2, 0.4, 0.4])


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
    assert len(query(ODDS)) == 4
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
    change("UPDATE replies SET text = '0' WHERE concept = 'Good'")
    change("UPDATE replies SET text = '-5' WHERE concept = 'Bad'")
    found = means()
    assert found["blend", "Good"] == pytest.approx(found["ssr", "Good"])
    assert found["blend", "Bad"] < found["ssr", "Bad"] - 0.3

    # As if the run had stopped before them.
    change("DELETE FROM replies WHERE concept = 'Bad'")
    assert means()["blend", "Bad"] is None
    assert "Incomplete" in cli("report", "run").out
    resumed = run("--json", **KEYS)
    assert resumed.status == 0
    assert counts(resumed.json)[0] == 16
    assert means()["blend", "Bad"] is not None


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
