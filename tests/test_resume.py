import asyncio
import json
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest
from helpers import LOCAL, SSR, answers, counts, query, write_study
from provider import COLD, DROP, GARBLE, HANG, Fail, opinion

import ssr_panel as ssr

GOOD, BAD = {"name": "Good", "text": "A good thing."}, {"name": "Bad", "text": "A bad thing."}
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses signals and resource limits")


@pytest.mark.parametrize(
    ("change", "new_requests"),
    [
        ({}, 0),
        ({"concepts": [BAD, GOOD | {"name": "Renamed"}], "title": "Other"}, 0),
        ({"panel": {"size": 2}}, 0),
        ({"embedder": "openai:text-embedding-3-large"}, 0),
        ({"model": {"name": "openai:gpt-6-luna", "settings": {"service_tier": "flex"}}}, 0),
        ({"concepts": [{"name": "New", "text": "New."}, GOOD, BAD]}, 6),
        ({"questions": ["liking", "purchase_intent"]}, 12),
        ({"samples": 3}, 6),
        ({"panel": {"size": 5}}, 8),
        ({"model": ["openai:gpt-6-sol", "openai:gpt-6-luna"]}, 12),
        ({"temperature": 1}, 12),
        ({"context": "In a shop."}, 12),
        ({"panel": {"size": 3, "audience": "cooks"}}, 12),
    ],
)
def test_only_what_is_new_is_asked(provider, run, change, new_requests):
    run()
    ran = run("--json", **change)
    assert len(provider.calls) == 12 + new_requests
    assert ran.json["answers"]["rated"] == ran.json["answers"]["planned"]


def test_a_complete_run_sends_no_request_of_any_kind(provider, run):
    run()
    provider.calls, provider.embedding_calls = [], []
    assert run().status == 0
    assert provider.calls == provider.embedding_calls == []


def test_an_edited_concept_is_never_mixed_with_its_old_answers(provider, run):
    before = run("--json").json["results"]
    run(concepts=[GOOD | {"text": "Now a bad one."}, BAD])
    assert {row["text"] for row in answers()} <= set(COLD)
    assert query("SELECT count(*) FROM answers WHERE concept = 'Good'") == [(12,)]
    assert run("--json").json["results"] == before
    assert len(provider.calls) == 18


def test_sorting_a_file_of_personas_keeps_its_answers(provider, run):
    for rows in ("30\n30\n60\n", "60\n30\n30\n"):
        Path("people.csv").write_text(f"age\n{rows}")
        run(panel={"file": "people.csv"})
    assert len(provider.calls) == 12


def start(*flags, **options):
    command = [*SSR, "run", "study.yaml", "--out", "run", "--json", "--concurrency", "8", *flags]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    )


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def hang_after(provider, count):
    provider.behave = lambda call: HANG if len(provider.calls) > count else opinion(call)


@posix_only
def test_ctrl_c_keeps_every_answer_that_arrived(provider, run):
    write_study(panel={"size": 10})
    hang_after(provider, 15)
    # A test run in the background ignores Ctrl-C, and its children would inherit that.
    process = start(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    wait_for(lambda: len(provider.calls) == 15 + 8)
    process.send_signal(signal.SIGINT)
    _, err = process.communicate(timeout=30)
    assert process.returncode == 1
    assert "run the same command" in err
    assert "Traceback" not in err
    assert "This run is incomplete" in Path("run/report.html").read_text()
    provider.behave, provider.calls = opinion, []
    assert run(panel={"size": 10}).status == 0
    assert len(provider.calls) == 40 - 15


def test_cancelling_arun_keeps_the_answers_and_frees_the_folder(provider, monkeypatch):
    monkeypatch.setattr("ssr_panel.runs.job._SECONDS_TO_FINISH", 0.1)
    write_study()
    hang_after(provider, 5)

    async def cancel_midway():
        task = asyncio.create_task(ssr.arun("study.yaml", "run"))
        await asyncio.to_thread(wait_for, lambda: len(provider.calls) == 12)
        await asyncio.to_thread(wait_for, lambda: query("SELECT count(*) FROM answers") == [(5,)])
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task

    asyncio.run(cancel_midway())
    provider.behave, provider.calls = opinion, []
    assert ssr.run("study.yaml", "run").problem is None
    assert len(provider.calls) == 7


def test_a_second_process_is_refused_and_pays_nothing(provider, run, cli):
    write_study()
    hang_after(provider, 4)
    process = start()
    try:
        wait_for(lambda: len(provider.calls) == 12)
        second = run()
        assert (second.status, len(provider.calls)) == (1, 12)
        assert "Another run is using" in second.err
        assert cli("report", "run", "--json").json["answers"]["asked"] == 4
    finally:
        process.kill()
        process.communicate()


@posix_only
def test_a_full_disk_stops_the_spending_and_loses_only_requests_in_flight(provider, run):
    import resource

    write_study(panel={"size": 50})
    process = start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (800_000,) * 2))
    _, err = process.communicate(timeout=60)
    assert process.returncode == 1
    assert "disk has room" in err
    assert "Traceback" not in err
    assert 8 < len(provider.calls) < 200
    assert run(panel={"size": 50}).status == 0
    assert len(provider.calls) <= 200 + 8


def test_mixed_faults_and_two_kills_end_with_the_results_of_a_clean_run(provider, cli):
    write_study(panel={"size": 30})
    clean = cli("run", "study.yaml", "--out", "clean", "--json").json
    dice = random.Random(1)
    faults = [Fail(429, "Slow down"), Fail(500), HANG, DROP, GARBLE]
    provider.behave = lambda call: dice.choice(faults) if dice.random() < 0.2 else opinion(call)
    for _ in range(2):
        provider.calls = []
        process = start("--timeout", "1")
        wait_for(lambda: len(provider.calls) >= 45)
        process.kill()
        process.communicate()
    assert 0 < query("SELECT count(*) FROM answers")[0][0] < 120
    ran = cli("run", "study.yaml", "--out", "run", "--json", "--timeout", 1)
    assert (ran.status, counts(ran.json)) == (0, [120, 120, 0, 0])
    assert query("SELECT count(*), count(DISTINCT key) FROM replies") == [(120, 120)]
    assert query("PRAGMA integrity_check") == [("ok",)]
    assert ran.json["results"] == clean["results"]


def test_a_folder_that_is_not_a_run_keeps_its_files(provider, run, cli):
    Path("run").mkdir()
    Path("run/answers.csv").write_text("mine")
    assert run().status == cli("report", "run").status == 2
    assert Path("run/answers.csv").read_text() == "mine"
    Path("run/run.sqlite").write_text("not a database, " * 100)
    assert "damaged" in run().err
    assert Path("run/run.sqlite").read_text().startswith("not a database")


def test_a_record_from_a_later_release_is_left_alone(provider, run, cli):
    run()
    query("PRAGMA user_version = 99")
    for ran in (run(), cli("report", "run")):
        assert ran.status == 2
        assert "Upgrade ssr-panel" in ran.err


@pytest.mark.parametrize("version", [1, 2])
def test_a_record_of_each_format_opens_and_resumes(provider, cli, version):
    """The files in `format_N` stand for what users have stored. Never regenerate them."""
    shutil.copytree(Path(__file__).with_name(f"format_{version}"), ".", dirs_exist_ok=True)
    Path("run").mkdir()
    with closing(sqlite3.connect("run/run.sqlite")) as database:
        database.executescript(Path("run.sql").read_text("utf-8"))
    stored = json.loads(Path("means.json").read_text())
    for command in (["report", "run"], ["run", "study.yaml", "--out", "run"]):
        assert [row["mean"] for row in cli(*command, "--json").json["results"]] == pytest.approx(
            stored
        )
    assert provider.calls == provider.embedding_calls == []
    summary = cli("report", "run", "--json").json
    assert bool(summary["themes"]) == bool(summary["validation"]) == (version > 1)


def test_a_run_does_not_mix_two_kinds_of_machine(provider, run, monkeypatch):
    def means(*concepts):
        summary = run("--json", concepts=concepts, embedder=LOCAL).json
        return [row["mean"] for row in summary["results"]]

    provider.behave = lambda call: COLD[0]
    with monkeypatch.context() as gpu:
        gpu.setattr("ssr_panel.models.local.embedder.has_gpu_driver", lambda: True)
        gpu.setattr("ssr_panel.models.local.embedder.find_gpu", lambda: "cpu")
        before = means(GOOD)
    assert means(GOOD) == before
    good, bad = means(GOOD, BAD)
    assert good == pytest.approx(bad, abs=1e-9)
    assert good != pytest.approx(before[0], abs=1e-6)
