"""Rating texts, vectors and judged rows."""

import copy
import os
import pickle
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas
import polars
import pytest
from helpers import query, read_csv
from provider import Fail, vector

import ssr_panel as ssr
from ssr_panel.models.hosted.embedder import HostedEmbedder
from ssr_panel.texts import rater as rater_module

HOSTED = "openai:text-embedding-3-small"
OPINIONS = ["Awful, cold food and rude staff", "It was fine, a bit slow", "Superb, we loved it"]


def bag_of_words(texts):
    return list(map(vector, texts))


@pytest.fixture(scope="module")
def rater():
    return ssr.Rater("satisfaction")


def test_opinions_are_rated_in_order_and_more_sharply_than_by_the_formula(rater):
    low, middle, high = rater.rate(OPINIONS).means
    assert low + 0.8 < middle < high - 0.8
    paper = ssr.Rater("satisfaction", mapping="paper").rate(OPINIONS)
    assert np.ptp(paper.means) < high - low
    assert paper.results[0].adjusted is None


def test_a_rating_does_not_depend_on_other_rows(rater):
    alone = ssr.Rater("satisfaction").rate(OPINIONS[1]).distributions[0]
    crowd = [f"Terrible, {n} times worse " * (1 + n % 9) for n in range(60)]
    assert rater.rate([*crowd, OPINIONS[1]]).distributions[-1] == pytest.approx(alone, abs=1e-6)


@pytest.mark.parametrize(
    ("text", "flag"),
    [
        *((each, "blank") for each in ("", " \n", None, np.nan, pandas.NA)),
        *((each, "no words") for each in ("-", "???", 5, "https://example.com/a")),
        *((each, "uninformative") for each in ("n/a", "N.A.", "Nothing really!", "#NAME?", "no")),
        *((each, None) for each in ("Nothing, it was all great", "Meh", "Neither", "ok \ud83d")),
        ("The speaker says: I can't help with that. Useless.", None),
    ],
    ids=ascii,
)
def test_flags(rater, text, flag):
    ratings = rater.rate([text])
    assert (ratings.flags[0], np.isnan(ratings.means[0])) == (flag, flag is not None)


def test_no_is_an_answer_to_other_questions():
    no, yes = ssr.Rater("purchase_intent").rate(["No", "Yes"]).means
    assert no + 1 < yes


def test_groups_are_weighted_and_show_their_unrated_share(rater):
    texts, by = [*OPINIONS, "n/a", None], ["North", "north ", "South", "South", None]
    ratings = rater.rate(texts, by=by, weights=[3, 1, 1, 3, 1])
    north, south, blank = ratings.results
    assert [(each.group, each.n, each.unrated) for each in ratings.results] == [
        ("North", 2, 0),
        ("South", 1, 0.75),
        ("", 0, 1),
    ]
    assert north.mean == pytest.approx(np.average(ratings.means[:2], weights=[3, 1]))
    assert (south.adjusted, blank.distribution) == (None, None)
    assert "can bias a comparison" in repr(ratings)


def test_only_a_group_of_30_is_adjusted(rater):
    small, large = rater.rate([OPINIONS[2]] * 59, by=["a"] * 29 + ["b"] * 30).results
    assert small.adjusted is None
    assert large.adjusted_mean > large.mean + 0.1
    assert sum(large.adjusted) == pytest.approx(1)


def test_adjusting_recovers_a_known_distribution(rater):
    random, places = np.random.default_rng(0), np.linspace(-1, 1, 5)
    truth = np.exp(1.5 * places - 2 * places**2)
    truth /= truth.sum()
    signal = random.choice(places, 20_000, p=truth) + random.normal(0, 0.6, 20_000)
    rows = np.exp(-((signal[:, None] - places) ** 2) / 0.72 - 2 * places**2)
    rows /= rows.sum(axis=1, keepdims=True)
    (group,) = ssr.Ratings(None, rows, [None] * len(rows), rater.scale, "ordinal").results
    error = [abs((each - truth) @ places) for each in (group.distribution, group.adjusted)]
    assert error[1] < error[0] * 0.7


def test_columns_of_data_frames(rater):
    frame = pandas.DataFrame({"text": [*OPINIONS, None], "shop": [1, 1, 2, 2]}, index=[9, 7, 5, 3])
    ratings = rater.rate(frame["text"], by=frame["shop"])
    assert frame.join(ratings.to_pandas()[["ssr_mean"]])["ssr_mean"][5] == ratings.means[2]
    other = polars.DataFrame(frame.to_dict("list") | {"text": [*OPINIONS, None]})
    assert rater.rate(other["text"], by=other["shop"]).results == ratings.results
    assert ratings.to_polars()["ssr_flag"].to_list() == [None, None, None, "blank"]
    with pytest.raises(ssr.InputError, match="another index"):
        rater.rate(frame["text"], by=frame["shop"].sort_index())
    assert rater.rate([]).results[0].n == 0


@pytest.mark.parametrize("mapping", ["ordinal", "paper"])
def test_vectors_rate_as_their_texts_do(rater, mapping):
    own = ssr.Rater("liking", embedder=bag_of_words, mapping=mapping)
    vectors, anchors = bag_of_words(OPINIONS), list(map(bag_of_words, own.scale.anchors))
    expected = own.rate(OPINIONS).distributions
    assert own.rate_vectors(vectors).distributions == pytest.approx(expected)
    plain = ssr.Rater("liking", mapping=mapping)
    assert plain.rate_vectors(vectors, anchors=anchors).distributions == pytest.approx(expected)
    assert np.allclose(ssr.distributions(vectors, anchors), expected) == (mapping == "paper")
    assert own.rate_vectors([vectors[0], None, [np.nan] * 256]).flags == [None, "blank", "blank"]
    with pytest.raises(ssr.InputError, match="another model"):
        rater.rate_vectors(np.ones((1, 384)))


def test_a_rater_pickles_small_and_without_a_key(provider, rater):
    before = rater.rate(OPINIONS).distributions
    assert len(pickled := pickle.dumps(rater)) < 8_000
    assert pickle.loads(pickled).rate(OPINIONS).distributions == pytest.approx(before)
    hosted = pickle.dumps(ssr.Rater(embedder=HOSTED, mapping="paper", language="de"))
    assert os.environ["OPENAI_API_KEY"].encode() not in hosted
    assert (pickle.loads(hosted).mapping, pickle.loads(hosted).language) == ("paper", "de")
    own = ssr.Rater("liking", embedder=bag_of_words)
    assert pickle.loads(pickle.dumps(own)).rate("Good").means == own.rate("Good").means


def test_joined_ratings_are_those_of_the_whole(rater):
    columns = {"text": [*OPINIONS, None] * 20, "by": [*"aab", "A"] * 20, "weight": range(80)}
    frame = pandas.DataFrame(columns, index=range(180, 100, -1))
    whole, *parts = (
        rater.rate(it["text"], by=it["by"], weights=it["weight"])
        for it in (frame, frame[:7], frame[7:])
    )
    assert ssr.Ratings.join(parts).results == whole.results
    assert ssr.Ratings.join(parts).to_pandas().equals(whole.to_pandas())
    with pytest.raises(ssr.InputError, match="Only some"):
        ssr.Ratings.join([whole, rater.rate("Good")])
    assert ssr.Ratings.join(parts).index.equals(frame.index)
    assert len(ssr.Ratings.join(it.rate("Good") for it in (rater, copy.copy(rater)))) == 2
    others = ssr.Rater("liking"), ssr.Rater("satisfaction", embedder=bag_of_words)
    for unlike in ([], *([rater.rate("Good"), other.rate("Good")] for other in others)):
        with pytest.raises(ssr.InputError, match="one Rater"):
            ssr.Ratings.join(unlike)


def test_threads_that_share_a_rater_share_its_cap(provider, monkeypatch):
    texts = [f"Good {n} " + "very " * 200 for n in range(8)]
    embed = HostedEmbedder.embed
    # Room for the anchors, and for the most that two of these texts could cost.
    rater = ssr.Rater(embedder=HOSTED, max_cost=2_500 * 0.02 / 1e6)
    rater.rate("Good")
    monkeypatch.setattr(HostedEmbedder, "embed", lambda *args: time.sleep(0.5) or embed(*args))
    with ThreadPoolExecutor(8) as pool:
        faults = [it.exception() for it in [pool.submit(rater.rate, text) for text in texts]]
    assert any("past its cap" in str(each) for each in faults)
    assert any("what was paid for is cached" in str(each) for each in faults)
    assert 0 < len(set(embedded(provider)) & {text.strip() for text in texts}) < 8


def test_a_streamed_file_sums_up_as_its_columns_do(rater):
    random, count = np.random.default_rng(0), 2 * rater_module.BATCH + 7
    columns = {"text": [*OPINIONS, "n/a", ""], "by": ["North", "north ", "South"], "w": [0, 1, 2.5]}
    frame = pandas.DataFrame({name: random.choice(it, count) for name, it in columns.items()})
    frame.to_csv("in.csv", index=False)
    streamed = ssr.rate_file("in.csv", "satisfaction", by="by", weight="w", out="out.csv")
    whole = rater.rate(frame["text"], by=frame["by"], weights=frame["w"])
    pandas.testing.assert_frame_equal(streamed.to_pandas(), whole.summary.to_pandas())
    assert streamed.flags == whole.summary.flags
    np.testing.assert_allclose(pandas.read_csv("out.csv")["ssr_mean"], whole.means)


def test_a_rater_refuses_other_languages_every_time(rater):
    for _ in range(2):
        with pytest.raises(ssr.InputError, match="language"):
            rater.rate(["Das Essen war leider kalt", "Wir kommen bestimmt gerne wieder"])


def embedded(provider):
    return [text for call in provider.embedding_calls for text in call.body["input"]]


def test_a_text_is_paid_for_once(provider, cli):
    texts = [f"Good {n % 2500}" for n in range(rater_module.BATCH * 3)]
    Path("in.txt").write_text("\n".join(texts))
    first = cli("rate", "in.txt", "--embedder", HOSTED, "--json")
    assert len(embedded(provider)) == 2500 + 30
    assert cli("rate", "in.txt", "--embedder", HOSTED, "--json").json == first.json
    assert len(embedded(provider)) == 2500 + 30
    assert b"Good" not in Path("cache/embeddings.sqlite").read_bytes()
    assert first.json["results"][0].keys() >= {"n", "unrated", "distribution", "mean", "adjusted"}
    assert first.json["results"][0]["group"] is None


def test_a_server_with_another_model_misses_the_cache(provider, monkeypatch):
    ssr.Rater(embedder="server:any").rate("Good")
    monkeypatch.setattr("provider.vector", lambda text: vector(text)[::-1].copy())
    ssr.Rater(embedder="server:any").rate("Good")
    assert embedded(provider).count("Good") == 2


ASK = ("--ask", "Query: {query} Result: {Result} How good?", "--model", "openai:gpt-6-luna")
PAIRS = "query,result\nshoes,good {query}\nshoes,bad pan\nshoes,\nshoes,bad pan\n"


def test_rows_are_judged_once_through_a_record(provider, cli):
    Path("pairs.csv").write_text(PAIRS)
    for _ in range(2):
        assert cli("rate", "pairs.csv", *ASK, "--out", "out.csv").status == 0
    assert {call.user for call in provider.calls} == {
        "Query: shoes Result: good {query} How good?",
        "Query: shoes Result: bad pan How good?",
    }
    assert len(provider.calls) == 2
    good, bad, blank, again = read_csv("out.csv")
    assert float(good["ssr_mean"]) > float(bad["ssr_mean"]) + 1
    assert (blank["ssr_flag"], again) == ("blank", bad)
    stored = query("SELECT text FROM answers", "pairs-ask")
    assert set(stored) == {(good["ssr_answer"],), (bad["ssr_answer"],)}


def test_judging_that_stops_short_keeps_what_it_has(provider, cli):
    Path("pairs.csv").write_text(PAIRS)
    provider.behave = lambda call: Fail(400) if "bad" in call.user else "I'd buy it."
    ran = cli("rate", "pairs.csv", *ASK, "--out", "out.csv")
    assert (ran.status, "missing 2" in ran.err) == (1, True)
    flags = [row["ssr_flag"] for row in read_csv("out.csv")]
    assert flags == ["", "not answered", "blank", "not answered"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--ask", "Good?"], "names no column"),
        (["--ask", "{qery}"], "Did you mean 'query'?"),
        (["--ask", "{query}", "--column", "query"], "Keep one"),
        (["--column", "query", "--model", "openai:x"], "are for --ask"),
        (["--column", "query", "--mapping", "papers"], "Did you mean 'paper'?"),
        (["--column", "query", "--base-url", "http://127.0.0.1:1"], "only for server:"),
        (["--column", "query", "--out", "out.docx"], "End it in .csv"),
    ],
)
def test_options_that_cannot_work(cli, flags, cause):
    Path("pairs.csv").write_text(PAIRS)
    ran = cli("rate", "pairs.csv", *flags)
    assert (ran.status, cause in ran.err) == (2, True), ran.err


def test_judging_leaves_a_studys_folder_alone(provider, cli, run):
    run()
    Path("pairs.csv").write_text(PAIRS)
    assert "holds the study" in cli("rate", "pairs.csv", *ASK, "--run", "run").err
