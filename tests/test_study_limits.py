"""A study past a limit is refused before its input is loaded."""

import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from helpers import SSR, write_pdf

from ssr_panel import Study

ONE = "concepts: [{name: A, text: a}]\n"
STUDIES = {
    "2,000 concepts": "concepts: rows.csv\n",
    "100,000 personas": ONE + "panel: {file: rows.csv}\n",
    "1,100 statements": ONE + "questions: [rows.csv]\n",
    "200,000 values": ONE + "questions: [" + "a," * 2_400_000 + "]",
    "5,000,000 answers": "concepts: deck.pdf\npanel: {size: 5000}\n",
}


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space")
@pytest.mark.parametrize("limit", STUDIES)
def test_it_is_refused_under_a_cap_on_memory(limit, monkeypatch):
    import resource

    Path("rows.csv").write_text("name,text,age\n" + "Gel,A gel,30\n" * 4_000_000)
    write_pdf("deck.pdf", ["A slide"] * 500)
    Path("study.yaml").write_text(STUDIES[limit])
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    ran = subprocess.run(
        [*SSR, "run", "study.yaml", "--dry-run"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (600_000_000,) * 2),
        capture_output=True,
        text=True,
    )
    assert (ran.returncode, limit in ran.stderr) == (2, True), ran.stderr


def test_many_unquoted_colons_are_mended_at_once(monkeypatch):
    parses = []
    compose = yaml.compose
    monkeypatch.setattr(yaml, "compose", lambda *given: parses.append(1) or compose(*given))
    many = "".join(f"  - name: C{number}\n    text: New: gel {number}\n" for number in range(50))
    block = "  - name: Block\n    text: |\n      text: stays: as typed\n"
    brackets = "  - {\n    text: A gel, name: Brackets\n    }\n"
    Path("study.yaml").write_text(f"concepts:\n{many}{block}{brackets}")
    texts = [concept.text for concept in Study.read("study.yaml").concepts]
    assert texts[-3:] == ["New: gel 49", "text: stays: as typed", "A gel"]
    assert len(parses) == 2
