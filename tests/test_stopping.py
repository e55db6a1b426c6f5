"""A stopped run loses nothing that was paid for, and never passes for a complete one."""

import asyncio
import signal
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

from helpers import LOCAL, Served, answers, query, read_csv, write_study
from pptx import Presentation
from provider import Fail, opinion
from test_resume import hang_after, posix_only, start, wait_for
from test_web import STUDY, until

import ssr_panel as ssr
from ssr_panel.runs import job

LOST = "SELECT count(*) FROM charges WHERE kind = 'lost'"


def interruptible():
    return start(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))


@posix_only
def test_a_first_ctrl_c_lets_the_requests_in_flight_finish(provider):
    write_study(panel={"size": 50})
    provider.latency = 1
    process = interruptible()
    wait_for(lambda: provider.open == 8)
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in process.communicate(timeout=60)[1]
    assert (process.returncode, query(LOST)) == (1, [(0,)])
    assert [row["status"] for row in answers()] == ["rated"] * len(provider.calls)
    assert len(provider.calls) < 200


def test_so_does_the_stop_button(provider):
    provider.latency = 1
    with Served("work") as app:
        app.client.post("/api/studies", json={"study": STUDY | {"panel": {"size": 200}}})
        wait_for(lambda: provider.open > 2)
        app.client.post("/api/studies/my-test/stop")
        status = until(app, "my-test", "stopped")
    assert (status["done"], query(LOST, "work/my-test-run")) == (len(provider.calls), [(0,)])


def test_a_second_stop_does_not_wait(provider, monkeypatch):
    monkeypatch.setattr(job, "_SECONDS_TO_FINISH", 3600)
    write_study()
    hang_after(provider, 5)

    async def cancel_twice():
        task = asyncio.create_task(ssr.arun("study.yaml", "run"))
        await asyncio.to_thread(wait_for, lambda: len(provider.calls) == 12)
        task.cancel()
        assert not (await asyncio.wait([task], timeout=0.3))[0]
        task.cancel()
        assert (await asyncio.wait([task], timeout=60))[0]

    asyncio.run(cancel_twice())
    assert query(LOST) == [(7,)]


def test_answers_that_are_not_rated_yet_leave_a_run_stopped(provider, cli):
    Path("work").mkdir()
    write_study(embedder=LOCAL)
    Path("study.yaml").rename("work/s.yaml")
    cli("run", "work/s.yaml")
    # What a kill during the last ratings leaves behind.
    with closing(sqlite3.connect("work/s-run/run.sqlite")) as record, record:
        record.execute("DELETE FROM ratings WHERE rowid > 8")
    ran = cli("report", "work/s-run", "--json")
    tally = ran.json["answers"]
    assert (tally["rated"], tally["unrated"], tally["failed"], ran.json["errors"]) == (8, 4, 0, {})
    assert "rate the last 4 answers" in ran.err
    assert "failed" not in Path("work/s-run/report.html").read_text()
    with Served("work") as app:
        status = app.client.get("/api/studies/s").json()
        assert (status["state"], status["done"], status["total"]) == ("stopped", 8, 12)
        app.client.post("/api/studies/s/start", json={})
        until(app, "s", "complete")
    assert len(provider.calls) == 12


def test_every_export_has_the_shortfall_beside_the_verdict(provider, run, cli, caplog):
    provider.behave = lambda call: opinion(call) if len(provider.calls) <= 11 else Fail(401)
    summary = run("--json", "--concurrency", 1, panel={"size": 15}, samples=1).json
    verdict = summary["verdicts"]["purchase_intent"]
    assert verdict.startswith("Incomplete: only 11 of 30 answers are rated. Good leads")
    assert summary["headline"][0] == verdict
    for name in ("deck.pptx", "book.xlsx", "table.csv"):
        cli("export", "run", name)
    assert caplog.text.count("11 of 30 answers rated") == 3
    texts = [
        shape.text_frame.text
        for slide in Presentation("deck.pptx").slides
        for shape in slide.shapes
        if shape.has_text_frame
    ]
    with_verdict = [text for text in texts if "Good leads" in text]
    assert len(with_verdict) == 2
    assert all("11 of 30" in text for text in with_verdict)
    assert verdict in zipfile.ZipFile("book.xlsx").read("xl/worksheets/sheet1.xml").decode()
    counted = [(it["answers_rated"], it["answers_planned"]) for it in read_csv("table.csv")]
    assert counted == [("6", "15"), ("5", "15")]
