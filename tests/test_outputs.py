import errno
import io
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import ssr_panel
from ssr_panel.files import drafting
from ssr_panel.tables.read import read_table

EMBEDDER = "openai:text-embedding-3-small"
RATE = ("rate", "--embedder", EMBEDDER)
TABLES = ["csv", "tsv", "xlsx", "parquet", "jsonl"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes and limits")


def ssr(*arguments, **options):
    options.setdefault("stdout", subprocess.PIPE)
    command = [sys.executable, "-m", "ssr_panel", *arguments]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, **options)


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SSR_CACHE_DIR", str(tmp_path / "cache"))


@pytest.fixture
def texts(provider):
    Path("in.csv").write_text("text,city\nGood,Łódź\n", encoding="utf-8")
    return "in.csv"


@pytest.mark.parametrize("suffix", TABLES)
def test_half_an_emoji_is_written_as_a_question_mark(provider, cli, suffix):
    Path("in.jsonl").write_text(r'{"text": "Loved it \ud83d", "tags\ud83d": ["\udc00"]}')
    ran = cli(*RATE, "in.jsonl", "--out", f"out.{suffix}")
    assert ran.status == 0, ran.err
    table = read_table(Path(f"out.{suffix}"), expected=["text"])
    assert (table.column("text"), table.column("tags?")) == (["Loved it ?"], ['["?"]'])


def test_a_study_with_half_an_emoji_runs_and_exports(provider, run, cli):
    Path("people.jsonl").write_text('{"age": 30, "region": "West \\ud83d"}\n{"age": 40}')
    Path("ideas.jsonl").write_text(r'{"name": "Paste \ud83d", "text": "Whitens \ud83d"}')
    assert run(panel={"file": "people.jsonl"}, concepts="ideas.jsonl").status == 0
    for suffix in ("csv", "parquet", "xlsx", "pptx"):
        assert cli("export", "run", f"out.{suffix}").status == 0
    assert read_table(Path("out.parquet"), expected=["concept"]).column("concept") == ["Paste ?"]


@posix
@pytest.mark.parametrize("suffix", TABLES)
def test_a_replaced_file_keeps_its_mode(texts, cli, suffix):
    out = Path(f"out.{suffix}")
    assert cli(*RATE, texts, "--out", out).status == 0
    assert out.stat().st_mode == Path(texts).stat().st_mode
    for mode in (0o600, 0o664):
        out.chmod(mode)
        assert cli(*RATE, texts, "--out", out).status == 0
        assert stat.S_IMODE(out.stat().st_mode) == mode


@posix
def test_the_draft_of_a_private_file_is_private():
    Path("out.csv").touch(0o600)
    with drafting(Path("out.csv")) as draft:
        draft.write_text("secret")
        assert stat.S_IMODE(draft.stat().st_mode) == 0o600


def test_an_output_never_replaces_the_file_on_standard_input(texts):
    before = Path(texts).read_bytes()
    with Path(texts).open("rb") as file:
        ran = ssr(*RATE, "--out", texts, stdin=file)
    assert (ran.returncode, Path(texts).read_bytes()) == (2, before)
    assert "is an input" in ran.stderr


def test_printed_rows_are_utf_8_under_any_console(texts, monkeypatch):
    redirected = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", newline="\r\n")
    monkeypatch.setattr(sys, "stdout", redirected)
    ssr_panel.rate_file(texts, "purchase_intent", embedder=EMBEDDER, out="-")
    _, row, end = redirected.buffer.getvalue().decode().split("\r\n")
    assert row.startswith("Good,Łódź,")
    assert (row.count("\r"), end) == (0, "")


def test_a_printed_scale_is_utf_8_under_any_console():
    arguments = ("scales", "show", "purchase_intent", "--language", "de")
    printed = [
        ssr(*arguments, encoding="utf-8", env=os.environ | {"PYTHONIOENCODING": name}).stdout
        for name in ("utf-8", "ascii")
    ]
    assert printed[0] == printed[1]
    assert not printed[0].isascii()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("flags", [[], ["--json"], ["--out", "-"]])
def test_a_full_standard_output_is_reported(texts, flags):
    with Path("/dev/full").open("w") as full:
        ran = ssr(*RATE, texts, *flags, stdout=full)
    assert ran.returncode == 1
    assert ran.stderr.splitlines()[-1].startswith("ssr: No space left on device")
    assert "Traceback" not in ran.stderr


@posix
@pytest.mark.parametrize(
    "job", [*(f"rate.{it}" for it in TABLES), *(f"export.{it}" for it in ("csv", "xlsx", "pptx"))]
)
def test_a_disk_that_fills_up_leaves_the_old_file_and_no_traceback(provider, run, job):
    import resource

    if job.startswith("rate"):
        rows = "".join(f"Good,{os.urandom(100).hex()}\n" for _ in range(2_000))
        Path("in.csv").write_text(f"text,id\n{rows}")
        arguments, room = (*RATE, "in.csv", "--out", job), 100_000
    else:
        assert run().status == 0
        arguments, room = ("export", "run", job), 200
    Path(job).write_text("earlier")
    ran = ssr(
        *arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )
    assert ran.returncode == 1
    assert f"{job} could not be written" in ran.stderr
    assert "Traceback" not in ran.stderr
    assert Path(job).read_text() == "earlier"
    assert not list(Path().glob(".*"))


def test_a_read_only_disk_is_reported(texts, cli, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    for method in ("touch", "unlink"):
        monkeypatch.setattr(Path, method, refuse)
    ran = cli(*RATE, texts, "--out", "out.csv")
    assert ran.status == 1
    assert "out.csv could not be written: Read-only file system" in ran.err


def test_rows_are_never_appended_to_their_input(texts):
    before = Path(texts).read_bytes()
    with Path(texts).open("ab") as file:
        ran = ssr(*RATE, texts, "--out", "-", stdout=file)
    assert (ran.returncode, Path(texts).read_bytes()) == (2, before)
