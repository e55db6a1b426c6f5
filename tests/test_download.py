"""First use of a model, against a loopback stand-in for the hub."""

import json
import os
import subprocess
import sys
import threading
from functools import partial
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from ssr_panel.models.local.files import ModelFiles
from ssr_panel.models.names import parse_name
from ssr_panel.progress import Silent
from ssr_panel.study.language import ENGLISH_EMBEDDER

COMMIT = "a" * 40


class Hub(BaseHTTPRequestHandler):
    def __init__(self, files, seen, *arguments):
        self.files, self.seen = files, seen
        super().__init__(*arguments)

    def do_HEAD(self):
        self.seen.append((self.command, self.path, self.headers["User-Agent"]))
        if "/resolve/" in self.path:
            body = self.files[self.path.partition("/resolve/")[2].partition("/")[2]]
        elif "/tree/" in self.path:
            entries = [
                {
                    "type": "file",
                    "path": name,
                    "size": len(data),
                    "oid": sha1(data[:999]).hexdigest(),
                }
                for name, data in self.files.items()
            ]
            body = json.dumps(entries).encode()
        else:
            body = json.dumps({"id": "someone/e5", "sha": COMMIT}).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", f'"{sha1(body[:999]).hexdigest()}"')
        self.end_headers()
        return body

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


@pytest.fixture
def hub():
    folder = ModelFiles(parse_name(ENGLISH_EMBEDDER), Silent()).with_weights()
    files = {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}
    files |= {"pytorch_model.bin": b"a pickle", "modeling.py": b"code"}
    seen = []
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Hub, files, seen)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", seen
        server.shutdown()


def rate(url, **environment):
    code = "import ssr_panel as s; print(s.Rater(embedder='local:someone/e5').rate('Yes').means)"
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    environment = inherited | {"HF_ENDPOINT": url, "SSR_CACHE_DIR": "cache", **environment}
    return subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True
    )


def test_a_model_downloads_once_with_its_size_stated(hub):
    url, seen = hub
    assert "is not on this machine" in rate(url, HF_HUB_OFFLINE="1").stderr
    first = rate(url)
    assert "Downloading someone/e5 (133 MB)" in first.stderr
    assert "100%" in first.stderr
    assert not [path for _, path, _ in seen if path.endswith((".bin", ".py"))]
    assert not [agent for _, _, agent in seen if "torch" in agent or "agent/" in agent]
    assert {path.name for path in Path("cache").iterdir()} == {"found", "hub", "onnx"}

    seen.clear()
    second = rate(url)
    assert (second.stdout, second.stderr, seen) == (first.stdout, "", [])


def test_a_lost_or_cut_file_is_fetched_again(hub):
    url, seen = hub
    whole = rate(url).stdout
    assert whole
    (snapshot,) = Path("cache/hub").glob("*/snapshots/*")

    def cut(path):
        path.write_bytes(path.read_bytes()[:20])

    seen.clear()
    for name in ("tokenizer.json", "model.safetensors"):
        cut(snapshot / name)
    (snapshot / "config.json").resolve().unlink()
    (snapshot / "modules.json").unlink()
    assert rate(url).stdout == whole
    fetched = {path.rpartition("/")[2] for method, path, _ in seen if method == "GET"}
    # Nothing asks for the latest revision.
    assert fetched == {"tokenizer.json", "model.safetensors", "config.json"}

    # A cached path is found again without the hub.
    seen.clear()
    first, second = Path("cache/found").iterdir()
    cut(first)
    second.write_text("7")
    assert (rate(url).stdout, seen) == (whole, [])

    cut(snapshot / "tokenizer.json")
    offline = rate(url, HF_HUB_OFFLINE="1").stderr
    assert "tokenizer.json is damaged, and Hugging Face didn't serve it again" in offline
