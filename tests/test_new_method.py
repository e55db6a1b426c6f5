"""A method, its scorer and a task of two turns can be added from outside the package."""

import json
from functools import partial

import numpy as np
import pytest
from helpers import query, write_study

import ssr_panel as ssr
from ssr_panel.models.protocols import Sampling
from ssr_panel.rating.prompts import prompt_for_words
from ssr_panel.rating.scorer import Scores
from ssr_panel.study.methods import MethodTraits

SECOND_QUESTION = "Now give it stars."


class StarCounter:
    def __init__(self, points):
        self.points = points
        self.description = {"scorer": "stars", "points": points}

    def score(self, texts):
        places = [text.count("★") - 1 for text in texts]
        return Scores(np.eye(self.points)[places], [None] * len(texts))


class SecondThoughts:
    traits = MethodTraits(
        "stars",
        in_words=False,
        depends_on=("labels",),
        summary="personas think aloud, then give stars.",
        explanation="Each persona thought aloud, then gave stars.",
    )

    def plan(self, interview):
        prompt, sampling = prompt_for_words(interview), Sampling(0.5, 0.9, 50)
        thoughts = interview.ask("thoughts", prompt, sampling)
        second_turn = partial(continued, prompt)
        return [*thoughts, *interview.follow("stars", thoughts, second_turn, sampling)]

    def scorer(self, item, embedding):
        return StarCounter(len(item.labels))


def continued(prompt, thought):
    return prompt.continued(thought, SECOND_QUESTION)


def answer(call):
    if call.user != SECOND_QUESTION:
        return "It looks awful to me." if "bad" in call.user else "It looks lovely to me."
    # The stars follow from the earlier turn alone, so they show that it was sent.
    _, (role, thought), _ = call.turns
    assert role == "assistant"
    return "I give it ★" if "awful" in thought else "I give it ★★★★"


@pytest.fixture
def result(provider):
    provider.behave = answer
    write_study()
    return ssr.run("study.yaml", "run", methods=[SecondThoughts()])


def test_its_ratings_reach_the_results_and_the_report(result):
    found = [(row.concept, row.method, row.mean) for row in result.results]
    assert found == [("Good", "stars", 4), ("Bad", "stars", 1)]
    assert "then gave stars" in result.report.read_text("utf-8")


def test_the_record_has_its_scorer_and_its_turns(result):
    assert query("SELECT description FROM scorers") == [('{"points": 5, "scorer": "stars"}',)]
    turns = query("SELECT earlier_turns FROM answers WHERE method = 'stars' AND concept = 'Bad'")
    assert len(turns) == 6
    assert all("It looks awful to me." in str(json.loads(each)) for (each,) in turns)


def test_it_resumes_without_a_request_and_opens_without_its_code(result, provider, cli):
    assert len(provider.calls) == 24
    ssr.run("study.yaml", "run", methods=[SecondThoughts()])
    assert len(provider.calls) == 24
    assert [row["mean"] for row in cli("report", "run", "--json").json["results"]] == [4, 1]
