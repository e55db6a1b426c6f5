"""The web app's guards and its promises, against a server that each test starts."""

import socket
import time
from contextlib import closing
from pathlib import Path

import httpx2
import pytest
from helpers import Served, query, write_study
from provider import HANG, Provider, opinion

STUDY = {
    "title": "My test",
    "concepts": [{"name": "A", "text": "good"}, {"name": "B", "text": "bad"}],
    "panel": {"size": 3},
    "model": "openai:gpt-6-luna",
}


@pytest.fixture
def app(provider):
    with Served("work") as served:
        yield served


def until(app, name, state):
    for _ in range(600):
        if (status := app.client.get(f"/api/studies/{name}").json())["state"] == state:
            return status
        time.sleep(0.1)
    raise AssertionError(status)


def test_only_this_user_on_its_own_page_gets_in(app, provider):
    own, start = f"http://127.0.0.1:{app.port}", {"json": {"study": STUDY}}
    with httpx2.Client(base_url=own, trust_env=False) as browser:
        for path in ("/", "/api/studies", "/static/app.js", "/?token=wrong"):
            assert browser.get(path).status_code == 403
        assert browser.post("/api/studies", headers={"Origin": own}, **start).status_code == 403
        assert "HttpOnly" in browser.get(app.address).headers["set-cookie"]
        # The cookie reaches other ports, so it must not open any data.
        assert app.token not in browser.cookies.values()
        assert [browser.get(it).status_code for it in ("/", "/api/studies")] == [200, 403]
        browser.params = {"token": app.token}
        assert browser.get("/api/studies").json() == []
        for headers in (
            {"Host": f"elsewhere.test:{app.port}"},
            {"Origin": "http://elsewhere.test"},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "null"},
            {"Sec-Fetch-Site": "same-site"},
        ):
            assert browser.get("/api/studies", headers=headers).status_code == 403
            assert (
                browser.post("/api/studies", headers={"Origin": own} | headers, **start).status_code
                == 403
            )
        assert not provider.calls
        assert browser.post("/api/studies", headers={"Origin": own}, **start).status_code == 200


@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="reads Linux's table of sockets")
def test_it_listens_on_loopback_only(app):
    rows = [
        line.split()
        for kind in Path("/proc/net").glob("tcp*")
        for line in kind.read_text().splitlines()
    ]
    assert [row[1] for row in rows if row[1].endswith(f":{app.port:04X}") and row[3] == "0A"] == [
        f"0100007F:{app.port:04X}"
    ]


def test_no_request_reaches_a_file_outside_the_folder(app):
    outside = Path("outside.csv").resolve()
    outside.write_text("name,text,age\nA,Confidential,30\n")
    write_study(title="Confidential")
    Path("work/link.csv").symlink_to(outside)
    Path("work/linked.yaml").symlink_to(Path("study.yaml").resolve())
    for keys in (
        *({"concepts": path} for path in ("../outside.csv", str(outside), "link.csv", "..")),
        {"panel": {"file": "../outside.csv"}},
        {"questions": ["../study.yaml"]},
        {"context": "../outside.png"},
        {"calibration": "../outside.csv"},
    ):
        reply = app.client.post("/api/preview", json={"study": STUDY | keys})
        assert "is outside the folder" in reply.json()["error"], keys
    table = app.client.post(
        "/api/uploads?as=concepts&name=a.csv", content=b"name,image\nA,../../../x.png"
    )
    assert "is outside the folder" in table.json()["error"]
    texts = {"path": "../0123abcd/../outside.csv", "column": "text", "scale": "liking"}
    assert app.client.post("/api/rate", json=texts).status_code == 400
    for path in ("..%2Fstudy/study.yaml", "linked/study.yaml", "%2E%2E/report"):
        assert app.client.get(f"/api/studies/{path}").status_code in (400, 404)
    assert app.client.get("/static/..%2Fapp.py").status_code == 404
    assert app.client.get("/api/studies").json() == []
    stored = app.client.post("/api/uploads?name=../../../x.csv", content=b"text\nGood").json()
    assert Path("work", stored["path"]).resolve().parents[1] == Path("work/uploads").resolve()


def test_an_upload_past_the_limit_is_refused(app):
    with socket.create_connection(("127.0.0.1", app.port)) as connection:
        connection.sendall(
            f"POST /api/uploads?name=a.csv&token={app.token} HTTP/1.1\r\n"
            f"Host: 127.0.0.1:{app.port}\r\nContent-Length: 200000001\r\n\r\n".encode()
        )
        assert connection.recv(1000).startswith(b"HTTP/1.1 400")
    unannounced = (bytes(1_000_000) for _ in range(201))
    assert "limit of 200 MB" in app.client.post("/api/uploads?name=a.csv", content=unannounced).text
    assert not list(Path("work/uploads").iterdir())


def test_keys_stay_on_the_server(app):
    name = app.client.post("/api/studies", json={"study": STUDY}).json()["name"]
    until(app, name, "complete")
    assert "openai:gpt-6-luna" in app.client.get("/api/choices").json()["models"]
    ends = ("", "/answer", "/keys", "/study.yaml", "/report", "/export/answers.csv")
    for path in (
        "/",
        "/api/choices",
        "/api/studies",
        *(f"/api/studies/{name}{end}" for end in ends),
    ):
        reply = app.client.get(path)
        assert (reply.status_code, "secret-of" in reply.text) == (200, False)


def test_a_run_resumes_after_a_restart_and_is_shared_with_the_command_line(provider, cli):
    provider.behave = lambda call: opinion(call) if len(provider.calls) < 3 else HANG
    with Served("work") as app:
        name = app.client.post("/api/studies", json={"study": STUDY}).json()["name"]
        while app.client.get(f"/api/studies/{name}").json()["done"] < 2:
            time.sleep(0.05)
        app.process.kill()
    provider.behave, provider.calls = opinion, []
    with Served("work") as app:
        assert (until(app, name, "stopped")["done"], name) == (2, "my-test")
        app.client.post(f"/api/studies/{name}/start", json={})
        until(app, name, "complete")
        assert cli("run", f"work/{name}.yaml").status == 0
        assert app.client.post("/api/studies", json={"study": STUDY}).json() == {"name": name}
        assert len(provider.calls) == 10
        cli("demo", "--model", "openai:gpt-6-luna", "--out", "work/demo")
        assert [each["name"] for each in app.client.get("/api/studies").json()] == ["demo", name]
        assert app.client.get("/api/studies/demo/export/deck.pptx").content[:2] == b"PK"


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"study": STUDY | {"concepts": [{"name": "A", "text": "{price}"}]}}, "concepts.0"),
        ({"study": STUDY | {"model": "anthropic:x", "embedder": "anthropic:x"}}, "model"),
        ({"study": STUDY, "max_cost": "lots"}, "max_cost"),
        ({"study": STUDY | {"panel": {"filter": {"age": "young"}}}}, "panel.filter.age"),
        ({"study": STUDY | {"panel": {"filter": {"age": "5-9"}}}}, "panel.filter.age"),
    ],
)
def test_an_error_names_its_field_and_leaves_no_file(app, body, field):
    assert app.client.post("/api/studies", json=body).json()["field"] == field
    assert not list(Path("work").iterdir())


def test_the_cap_and_the_reason_for_stopping_outlive_the_server(provider):
    with Served("work") as app:
        app.client.post("/api/studies", json={"study": STUDY, "max_cost": 0.0003})
        until(app, "my-test", "stopped")
    with Served("work") as app:
        status = app.client.get("/api/studies/my-test").json()
        assert (status["max_cost"], "past its cap" in status["problem"]) == (0.0003, True)
        assert "Raise the cost to stop at to go on.\nResume it to get" in status["problem"]
        assert not app.client.get("/api/studies/my-test/remaining").json()["has_changed"]
        file = Path("work/my-test.yaml")
        file.write_text(file.read_text().replace("good", "fine"))
        assert app.client.get("/api/studies/my-test/remaining").json()["has_changed"]


def test_a_moved_server_keeps_its_answers_only_when_that_is_confirmed(provider, monkeypatch):
    study = STUDY | {"model": "server:x"}
    with Served("work") as app:
        app.client.post("/api/studies", json={"study": study})
        until(app, "my-test", "complete")
    with closing(Provider()) as moved:
        monkeypatch.setenv("SSR_BASE_URL", f"{moved.url}/v1")
        with Served("work") as app:
            for path in ("/api/studies", "/api/studies/my-test/start"):
                refusal = app.client.post(path, json={"study": study}).json()
                assert refusal["setting"] == "same_model"
                assert "“It serves the same model”" in refusal["error"]
            confirmed = app.client.post("/api/studies/my-test/start", json={"same_model": True})
            assert confirmed.status_code == 200
            until(app, "my-test", "complete")
        assert not moved.calls


def test_an_error_in_an_upload_names_the_file_without_its_folders(app):
    reply = app.client.post("/api/uploads?as=concepts&name=a.png", content=b"no picture").json()
    assert "a.png" in reply["error"]
    assert "uploads" not in reply["error"]


def test_requests_that_a_stop_cuts_off_count_against_the_cap(app, provider):
    provider.behave = lambda _: HANG
    app.client.post("/api/studies", json={"study": STUDY})
    while not provider.calls:
        time.sleep(0.05)
    lower = app.client.post("/api/studies/my-test/start", json={"max_cost": 1})
    assert "running with a cap of $10" in lower.text
    app.client.post("/api/studies/my-test/stop")
    until(app, "my-test", "stopped")
    ((lost,),) = query("SELECT count(*) FROM charges WHERE kind = 'lost'", "work/my-test-run")
    assert lost >= len(provider.calls)


def test_the_saved_study_names_the_very_file_that_was_given(app):
    Path("work/new").mkdir()
    for path, name in (("work/c.csv", "Old"), ("work/new/c.csv", "New")):
        Path(path).write_text(f"name,text\n{name},good\n")
    Path("work/dead.yaml").symlink_to("nowhere")
    app.client.post("/api/studies", json={"study": STUDY | {"concepts": str(Path(path).resolve())}})
    assert until(app, "my-test", "complete")["so_far"]["rows"][0]["name"] == "New"
    assert len(app.client.get("/api/studies").json()) == 1
