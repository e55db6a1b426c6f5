"""Built-in scales, the user's own, and checking and drafting them."""

import csv
import itertools
from pathlib import Path

import pytest
from helpers import LOCAL, answers
from provider import Fail

import ssr_panel as ssr
from ssr_panel.study.scales import built_in_scales, load_scale

LIKING = [list(each) for each in load_scale("liking").anchors]
SETS = [["I hate it, truly", "It's okay", "I love it"], ["Awful", "Fine", "Superb"]]
LONG = [[f"s{at}", n, text] for at, each in enumerate(SETS) for n, text in enumerate(each, 1)]


def table(rows):
    with Path("scale.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return "scale.csv"


@pytest.mark.parametrize("name", built_in_scales())
def test_a_built_in_scale_is_whole_and_passes_the_check(cli, name):
    for language in ("en", *load_scale(name).languages):
        scale = load_scale(name, language=language)
        assert len(scale.anchors) >= (6 if language == "en" else 2)
        assert len(scale.labels) == scale.points
        assert scale.question.endswith(("?", "\uff1f", "。"))
        ran = cli("scales", "check", name, "--language", language)
        assert ran.status == 0, ran.out
        Path("copy.yaml").write_text(
            cli("scales", "show", name, "--language", language).out, "utf-8"
        )
        assert load_scale("copy.yaml") == scale.model_copy(update={"languages": {}})


@pytest.mark.parametrize(
    ("changed", "kind"),
    [
        (LIKING[2][::-1], "reversed"),
        ([LIKING[2][at] for at in (0, 3, 2, 1, 4)], "out of order"),
        ([*LIKING[2][:4], LIKING[2][3].rstrip(".!") + " ."], "indistinct"),
        (
            [f"I saw it on {day}day." for day in ("Mon", "Tues", "Thurs", "Fri", "Sun")],
            "indistinct",
        ),
    ],
)
def test_the_check_finds_the_faulty_set(cli, changed, kind):
    Path("own.yaml").write_text(ssr.Scale(anchors=[*LIKING[:2], changed, *LIKING[3:]]).to_yaml())
    ran = cli("scales", "check", "own.yaml", "--json")
    assert (ran.status, [(f["set"], f["kind"]) for f in ran.json["faults"]]) == (1, [(3, kind)])


@pytest.mark.parametrize("count", [1, 2, 6])
def test_a_scale_that_runs_down_is_reversed_unless_its_labels_do_too(count):
    down = [each[::-1] for each in LIKING[:count]]
    faults = ssr.check_scale(ssr.Scale(anchors=down)).faults
    assert [fault.kind for fault in faults] == ["reversed"] * count
    labels = load_scale("liking").labels[::-1]
    assert not ssr.check_scale(ssr.Scale(anchors=down, labels=labels)).faults


@pytest.mark.parametrize(
    "rows",
    [
        [["id", "int_response", "sentence"], *LONG[::-1]],
        [["Set", "Point", "Statement"], *LONG],
        [[1, 2, 3], *SETS],
        [["", "point", "a", "b"], *zip((0, 1, 2), (1, 2, 3), *SETS, strict=True)],
        [["point", "a", "b"], *zip((1, 2, 3), *SETS, strict=True)],
    ],
)
def test_a_scale_as_a_table(rows):
    assert sorted(map(list, load_scale(table(rows)).anchors)) == sorted(SETS)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (LONG[:-1], "set 's1' has no statement for point 3"),
        ([*LONG, ["s1", 3, "Great"]], "line 8: set 's1' has a second statement"),
        ([*LONG, ["s1", "high", "Great"]], "'high' is not a point"),
        ([["s", n, f"Level {n}"] for n in range(1, 13)], "2 to 11 points"),
    ],
)
def test_a_faulty_table_of_anchors(rows, cause):
    with pytest.raises(ssr.InputError, match=cause):
        load_scale(table([["id", "int_response", "sentence"], *rows]))


@pytest.mark.parametrize("points", [(0, 4), (0, 2, 4), (0, 1, 3, 4)])
def test_a_scale_of_any_length_rates_in_order(points):
    scale = ssr.Scale(anchors=[[LIKING[0][at] for at in points]])
    low, high = ssr.Rater(scale).rate(["Horrible, I can't stand it", "Wonderful, I adore it"]).means
    assert low < (1 + len(points)) / 2 < high


def test_recommend_counts_from_0(provider, run):
    ran = run("--json", questions=["recommend"])
    for row in ran.json["results"]:
        assert row["mean"] == pytest.approx(sum(n * p for n, p in enumerate(row["distribution"])))
    first = answers()[0]
    by_shares = sum(n * float(first[f"ssr_p{n + 1}"]) for n in range(11))
    assert float(first["ssr_mean"]) == pytest.approx(by_shares)
    assert "of 10" in ran.json["verdicts"]["recommend"]


def test_another_mapping_rates_a_run_again_without_asking(provider, run):
    paper = run("--json").json["results"]
    asked = len(provider.calls)
    assert run("--json", "--mapping", "ordinal").json["results"][0]["mean"] != paper[0]["mean"]
    assert (run("--json").json["results"], len(provider.calls)) == (paper, asked)


def test_a_draft_keeps_the_sound_sets(provider, cli):
    muddled = [LIKING[0][at] for at in (3, 0, 4, 1, 2)]
    replies = itertools.cycle([muddled, LIKING[0][:3], LIKING[0][::-1], *LIKING[1:]])
    provider.behave = lambda _: (
        "Here:\n" + "\n".join(f'{n}. "{text}"' for n, text in enumerate(next(replies), 1))
    )
    models = ("--model", "openai:gpt-6-luna", "--embedder", "local:intfloat/e5-small-v2")
    assert cli("scales", "draft", "Do you like it?", *models, "--out", "new.yaml").status == 0
    assert sorted(map(list, load_scale("new.yaml").anchors)) == sorted(LIKING)
    assert cli("scales", "draft", "Again?", *models, "--out", "new.yaml").status == 2


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [((), "was refused"), (("--embedder", LOCAL, "--language", "de"), "reads only English")],
)
def test_a_draft_buys_nothing_if_its_embedder_cannot_be_used(provider, cli, flags, complaint):
    provider.embedding_fault = lambda _: Fail(401)
    ran = cli("scales", "draft", "Do you like it?", "--model", "openai:gpt-6-luna", *flags)
    assert complaint in ran.err
    assert provider.calls == []
