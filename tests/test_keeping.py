"""Inputs are never replaced, private columns stay private, and records stay apart."""

import sqlite3
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import psutil
import pytest
from helpers import human_study, query, write_ratings
from provider import Fail, Provider, opinion

import ssr_panel as ssr
from ssr_panel.record import database

CUSTOMERS = "age,email,weight\n30,ann@gmail.com,1\n45,bo@gmail.co,2\n"


def estimate(people, **panel):
    Path("people.csv").write_text(people)
    study = ssr.Study(concepts=[{"name": "A", "text": "a"}], panel={"file": "people.csv", **panel})
    return ssr.estimate(study)


def test_an_export_replaces_no_input_of_the_run(provider, run, cli):
    Path("data").mkdir()
    Path("data/customers.csv").write_text(CUSTOMERS)
    Path("people.csv").symlink_to("data/customers.csv")
    study = human_study(provider)
    rows = "".join(f"{each['name']},{each['text']}\n" for each in study["concepts"])
    Path("data/ideas.csv").write_text(f"name,text\n{rows}")
    run(**study | {"concepts": "data/ideas.csv"}, panel={"file": "people.csv"})
    write_ratings()
    Path("human.csv").rename("wave_1.csv")
    write_ratings()
    cli("validate", "run", "human.csv")
    cli("calibrate", "run", "wave_1.csv", "--out", "fit.json")
    for name in ("people.csv", "data/customers.csv", "data/ideas.csv", "human.csv", "wave_1.csv"):
        before = Path(name).read_bytes()
        ran = cli("export", "run", name)
        assert (ran.status, "is an input" in ran.err) == (2, True), name
        assert Path(name).read_bytes() == before
    assert [cli("export", "run", "results.csv").status for _ in range(2)] == [0, 0]


@pytest.mark.parametrize(
    "panel",
    [
        {"filter": {"email": "gmail.com"}},
        {"filter": {"email": "an@gmail.com"}},
        {"weight": "email"},
    ],
)
def test_an_error_quotes_no_column_that_stays_out_of_prompts(panel):
    with pytest.raises(ssr.InputError) as error:
        estimate(CUSTOMERS, **panel)
    assert "ann@" not in str(error.value)
    assert "bo@" not in str(error.value)


def test_one_rating_sends_only_what_a_file_of_personas_would(provider, capsys):
    customer = {"name": "Ann Lee", "email": "ann@example.com", "age": 34, "Diet": "vegan"}
    ssr.ssr_rating("A gel.", customer, model="openai:x", attributes=["diet"])
    (call,) = provider.calls
    assert "34-year-old person. Your diet: vegan." in call.system
    assert "ann" not in str(call.body).casefold()
    assert "Left out of the prompt: name, email." in capsys.readouterr().err


@pytest.mark.parametrize(
    "people",
    [
        "age,gender,height,weight\n30,F,165,52\n45,M,180,140\n50,F,170,60\n",
        "age,Weight\n30,130.5\n45,210\n",
        "age,weight\n30,52 kg\n45,80 kg\n",
    ],
)
def test_body_weight_is_not_taken_for_a_survey_weight(people):
    with pytest.raises(ssr.InputError, match="body weight or a survey weight"):
        estimate(people)
    assert "weighted" not in estimate(people, weight="none").panel
    assert "Your weight" in estimate(people, attributes=["weight"]).system_prompt


@pytest.mark.parametrize("weights", [(0.4, 1.7), (1200, 5400)])
def test_a_survey_weight_is_used_unasked(weights):
    assert "weighted by" in estimate("age,weight\n30,{}\n45,{}\n".format(*weights)).panel


@pytest.mark.parametrize(
    ("name", "other", "is_kept"),
    [("country", "DE", True), ("iso", "DE", True), ("diet", "vegan", False)],
)
def test_na_is_a_place_only_among_places(name, other, is_kept):
    prompt = estimate(f"age,{name}\n30,NA\n45,{other}\n", attributes=[name]).system_prompt
    assert (f"Your {name}: NA." in prompt) == is_kept


def test_another_server_does_not_inherit_the_answers(provider, run):
    with closing(Provider()) as other:
        there = ("--base-url", f"{other.url}/v1")
        run(model="server:x")
        ran = run(*there, model="server:x")
        assert ran.status == 2
        assert all(it.url.removeprefix("http://") in ran.err for it in (provider, other))
        assert run(*there, "--same-model", model="server:x", samples=3).status == 0
        assert run(*there, model="server:x", samples=3).status == 0
        assert (len(provider.calls), len(other.calls)) == (12, 6)


def test_a_mistyped_address_is_free_to_correct(provider, run):
    with closing(Provider()) as wrong:
        wrong.behave = lambda call: Fail(404, "no such model")
        assert run("--base-url", wrong.url, model="server:x").status != 0
    assert run(model="server:x").status == 0


def test_a_windows_share_is_no_authority():
    uri = database.sqlite_uri(PureWindowsPath(r"\\files\team\a b#1\run.sqlite"))
    assert uri == "file:////files/team/a%20b%231/run.sqlite"
    assert database.sqlite_uri(PurePosixPath("/a/run.sqlite")) == "file:///a/run.sqlite"
    # Here two slashes mean one, so SQLite can open a file by the same form of address.
    if not Path.cwd().drive:
        like_a_share = PureWindowsPath(f"/{Path.cwd()}/run.sqlite")
        sqlite3.connect(f"{database.sqlite_uri(like_a_share)}?mode=rwc", uri=True).close()
        assert Path("run.sqlite").exists()


@pytest.mark.parametrize(("file_system", "has_log"), [("cifs", False), ("ext4", True)])
def test_a_share_gets_no_write_ahead_log(provider, run, monkeypatch, file_system, has_log):
    mounts = {Path.cwd().anchor: "nfs", str(Path.cwd()): file_system}
    listed = [SimpleNamespace(mountpoint=place, fstype=kind) for place, kind in mounts.items()]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: listed)
    seen = set()

    def behave(call):
        seen.add((Path("run/run.sqlite-wal").exists(), database.is_being_written(Path("run"))))
        return opinion(call)

    provider.behave = behave
    assert (run().status, seen) == (0, {(has_log, True)})
    assert query("SELECT count(*) FROM answers") == [(12,)]
    assert [path.name for path in Path("run").glob("run.sqlite*")] == ["run.sqlite"]


def test_peoples_texts_are_never_refusals():
    texts = ["I can't open the images in the app since the update.", "Sorry, can't help with that."]
    assert list(ssr.Rater("satisfaction").rate(texts).flags) == [None, None]
