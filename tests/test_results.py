import asyncio
import json
import re
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pandas
import pytest
from helpers import answers, counts, query, write_study
from provider import COLD, WARM, vector
from scipy import stats

import ssr_panel as ssr
from ssr_panel.analysis.summary import weighted_mean
from ssr_panel.study.scales import load_scale

ANCHORS = [list(map(vector, each)) for each in load_scale("purchase_intent").anchors]
ONE_CONCEPT = [{"name": "A", "text": "x"}]


def rated(text):
    return ssr.distributions([vector(text)], ANCHORS)[0]


def test_json_has_the_promised_keys_and_nothing_else_is_printed(provider, run):
    ran = run("--json")
    good, bad = ran.json["results"]
    assert ran.status == 0
    assert counts(ran.json) == [12, 12, 0, 0]
    assert (
        good.items()
        >= {
            "concept": "Good",
            "price": None,
            "question": "purchase_intent",
            "wording": None,
            "model": "openai:gpt-6-luna",
            "method": "ssr",
            "calibrated": False,
            "n": 3,
        }.items()
    )
    assert good["mean"] > bad["mean"]
    assert ran.json == json.loads(Path("run/summary.json").read_text())


def test_samples_are_averaged_first_and_then_personas_by_weight(provider, run):
    Path("people.csv").write_text("age,weight\n30,3\n60,1\n")
    older = iter([COLD[0]])
    provider.behave = lambda call: WARM[0] if "30-year" in call.system else next(older, "")
    ran = run("--json", concepts=ONE_CONCEPT, panel={"file": "people.csv"})
    (row,) = ran.json["results"]
    expected = 0.75 * rated(WARM[0]) + 0.25 * rated(COLD[0])
    assert counts(ran.json) == [4, 3, 1, 0]
    assert row["interval"] is None
    assert row["distribution"] == pytest.approx(expected)
    assert row["mean"] == pytest.approx(expected @ [1, 2, 3, 4, 5])
    assert row["top2"] == pytest.approx(expected[3] + expected[4])


def test_scales_of_other_lengths_stand_side_by_side(provider, run):
    Path("yes.yaml").write_text("question: Well?\nanchors: [[No way, For sure]]\n")
    seven = {"name": "seven", "text": "And?", "anchors": [[f"level {n}" for n in range(7)]]}
    rows = run("--json", concepts=ONE_CONCEPT, questions=["yes.yaml", seven]).json["results"]
    assert [(row["question"], len(row["distribution"])) for row in rows] == [
        ("yes", 2),
        ("seven", 7),
    ]
    assert rows[0]["top2"] is None
    assert {row["question"] for row in answers() if row["ssr_p7"]} == {"seven"}


def test_the_terminal_shows_a_ranked_table_with_bars(provider, run):
    ran = run()
    assert re.search(r"Good +3 +\d\.\d\d ±\d\.\d\d +\d+% +[·░▒▓█]{25} *\n *Bad ", ran.out)
    assert "synthetic" in ran.out
    assert "12 answers in" in ran.err


def test_the_record_holds_each_answer_with_how_it_was_got(provider, run):
    run()
    rows = query("SELECT system_prompt, user_prompt, text FROM answers")
    assert sorted(rows) == sorted((c.system, c.user, provider.behave(c)) for c in provider.calls)
    persona, used, settings = query("SELECT persona, model_used, settings_used FROM answers")[0]
    assert set(json.loads(persona)) == {"age", "gender", "income", "region"}
    assert used == "gpt-6-luna-2026-09-22"
    assert json.loads(settings)["temperature"] == 0.5
    assert query("PRAGMA user_version") == [(3,)]


def test_report_rebuilds_everything_from_the_record_alone(provider, run, cli, monkeypatch):
    summary = run("--json").json
    monkeypatch.delenv("OPENAI_API_KEY")
    Path("study.yaml").unlink()
    Path("moved").mkdir()
    Path("run/run.sqlite").rename("moved/run.sqlite")
    sent = len(provider.calls), len(provider.embedding_calls)
    assert cli("report", "moved", "--json").json == summary
    for name in ("report.html", "summary.json", "answers.csv"):
        assert Path("moved", name).read_bytes() == Path("run", name).read_bytes()
    assert (len(provider.calls), len(provider.embedding_calls)) == sent


class Page(HTMLParser):
    def __init__(self, path="run/report.html"):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(Path(path).read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, text):
        self.text += text


def test_the_report_ranks_quotes_and_explains(provider, run):
    provider.behave = lambda call: COLD[0] if "bad" in call.user else WARM[0]
    run(benchmark="Bad")
    page = Page()
    for words in (
        "Good leads",
        "no people were surveyed",
        WARM[0],
        COLD[0],
        "Against the benchmark",
    ):
        assert words in page.text
    assert "gpt-6-luna-2026-09-22" in page.text
    assert "only a preview" not in page.text
    assert not re.search('(src|href)="(?!#)', Path("run/report.html").read_text())


def test_text_stays_text_in_the_page_the_terminal_and_a_spreadsheet(provider, run, monkeypatch):
    # Markup must stay text even if it passes as an opinion.
    monkeypatch.setattr("ssr_panel.rating.non_answers.OpinionJudge.kind_of", lambda *_: None)
    markup = '</title></style><script>alert(1)</script><b onload="x">[red]\x1b[2J'
    provider.behave = lambda call: f'=HYPERLINK("x") {markup}'
    ran = run(title=markup, concepts=[{"name": f"@{markup}", "text": markup}])
    page = Page()
    assert Path("run/report.html").read_text().count("<script") == 2
    assert "onload" not in page.attributes
    assert markup in page.text
    assert "[red]" in ran.out
    assert "\x1b" not in ran.out
    assert answers()[0]["text"].startswith("'=HYPERLINK")
    assert answers()[0]["concept"].startswith("'@")


def test_several_models_show_whether_the_winner_depends_on_the_model(provider, run):
    def behave(call):
        return WARM[0] if ("bad" in call.user) == ("claude" in call.body["model"]) else COLD[0]

    provider.behave = behave
    models = ["openai:gpt-6-luna", "anthropic:claude-haiku-5-5"]
    ran = run(model=models, embedder="openai:text-embedding-3-large")
    verdict = f"The winner depends on the model: Good with {models[0]} and Bad with {models[1]}."
    assert verdict in ran.out
    assert verdict in Page().text
    assert len(provider.calls) == 24


def test_equal_concepts_are_too_close_to_call(provider, run):
    provider.behave = lambda call: WARM[0]
    assert "Too close to call" in run().out


def test_models_that_differ_only_by_noise_do_not_disagree(provider, run):
    def behave(call):
        first_persona = call.system == provider.calls[0].system
        favourite = ("bad" in call.user) == (call.body["model"] == "a")
        return WARM[0] if first_persona and favourite else COLD[0]

    provider.behave = behave
    verdicts = run("--json", model=["openai:a", "openai:b"]).json["verdicts"]
    assert verdicts["purchase_intent"] == (
        "Too close to call with every model, between Bad and Good."
    )


def test_heavy_weights_show_in_the_effective_base(provider, run):
    Path("people.csv").write_text("age,weight\n30,1000\n40,1\n50,1\n60,1\n")
    ran = run(panel={"file": "people.csv"})
    assert "effective base of 1." in ran.err
    assert "too few personas to tell" in ran.out


def test_the_rater_refuses_a_whole_table(provider):
    with pytest.raises(ssr.InputError, match="one column"):
        ssr.Rater(embedder="server:x").rate(pandas.DataFrame({"comment": ["Good"]}))


def test_intervals_match_scipy():
    values = np.random.default_rng(1).normal(size=12)
    mean = weighted_mean(values, np.full(12, 3.0))
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert (mean.value - mean.margin, mean.value + mean.margin) == pytest.approx(expected)


def test_python_results_as_tables(provider):
    study = ssr.Study(
        title="My test",
        concepts=[ssr.Concept(name="<A>", text="good")],
        panel=ssr.Panel(size=2),
        model="openai:gpt-6-luna",
    )
    result = ssr.run(study, progress=False)
    assert result.report == Path("my-test-run/report.html")
    assert result.to_pandas()["mean"].tolist() == [result.results[0].mean]
    assert result.to_polars()["p5"].to_list() == [result.results[0].distribution[4]]
    assert "&lt;A&gt;" in result._repr_html_()
    assert "<A>" in repr(result)


def test_runs_again_in_one_process_in_a_notebook_and_as_a_coroutine(provider):
    write_study()

    async def notebook():
        return ssr.run("study.yaml", "b"), await ssr.arun("study.yaml", "c")

    first = ssr.run("study.yaml", "a")
    assert [each.results for each in asyncio.run(notebook())] == [first.results] * 2
    assert len(provider.calls) == 36


def test_import_and_help_load_nothing_heavy():
    code = (
        "import sys, ssr_panel.cli\n"
        "try: ssr_panel.cli.main(['--help'])\n"
        "finally: print({'numpy', 'pydantic', 'torch'} & set(sys.modules))"
    )
    shown = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "demo" in shown.stdout
    assert shown.stdout.endswith("set()\n")
