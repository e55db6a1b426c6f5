"""Concepts that differ only by chance get no verdict, in any sentence."""

import random
from pathlib import Path

import numpy as np
import pytest
from helpers import LOCAL, write_study
from provider import COLD, WARM

import ssr_panel as ssr
from ssr_panel.analysis.findings import find
from ssr_panel.runs.options import Options
from ssr_panel.study.outcomes import Cell, Outcome

TWINS = [{"name": "Ajax", "text": "A gel."}, {"name": "Bora", "text": "A gel!"}]


@pytest.mark.parametrize("seed", range(3))
def test_no_sentence_singles_out_one_of_two_close_concepts(provider, seed):
    said = [*WARM, *COLD, "It is far too expensive.", "I love that it is so convenient."]
    provider.behave = lambda call: random.Random(f"{seed}{call.system}{call.user}").choice(said)
    write_study(concepts=TWINS, panel={"size": 20}, embedder=LOCAL)
    result = ssr.run("study.yaml", progress=False)
    (sentence,) = result.to_dict()["headline"]
    assert sentence.startswith("Too close to call between")
    assert [row.place_kept for row in result.results] == [None, None]
    assert result.to_dict()["themes"]
    assert "Does the order hold" not in Path(result.report).read_text()


@pytest.mark.parametrize("models", [1, 3])
def test_chance_gives_a_verdict_in_one_run_of_twenty(models):
    names = [f"openai:m{at}" for at in range(models)]
    study = ssr.Study(concepts=TWINS, benchmark="Ajax", model=names, panel={"size": 12}, samples=1)
    design, dice, runs = Options().design(study), np.random.default_rng(0), 400

    def has_a_verdict():
        outcomes = [
            Outcome(
                Cell(*place, "ssr"), "", False, None, None, dice.dirichlet([1] * 5).tolist(), None
            )
            for place in np.ndindex(design.shape)
        ]
        (rankings,) = find(design, outcomes).rankings
        standing = rankings[0].scores[1].standing
        return standing.verdict != "level" or any(not each.too_close for each in rankings)

    # 20 are expected, and over 30 would happen one time in a hundred.
    assert 5 < sum(has_a_verdict() for _ in range(runs)) <= 30
