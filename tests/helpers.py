import csv
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import httpx2
import numpy as np

from ssr_panel.study.scales import load_scale

SSR = [sys.executable, "-m", "ssr_panel"]
LOCAL = "local:intfloat/e5-small-v2"
MARKUP = '</script><img src=x onerror="alert(1)"><b onmouseover=x>'
SMALL_MODEL = "local:HuggingFaceTB/SmolLM2-135M-Instruct"
VISION_MODEL = "local:HuggingFaceTB/SmolVLM-256M-Instruct"


def write_study(**keys):
    study = {
        "concepts": [
            {"name": "Good", "text": "A good thing."},
            {"name": "Bad", "text": "A bad thing."},
        ],
        "panel": {"size": 3},
        "model": "openai:gpt-6-luna",
    }
    Path("study.yaml").write_text(json.dumps(study | keys, indent=1))


def query(sql, folder="run"):
    with closing(sqlite3.connect(Path(folder, "run.sqlite"))) as database:
        return database.execute(sql).fetchall()


def answers(folder="run"):
    return read_csv(Path(folder, "answers.csv"))


def read_csv(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def counts(summary):
    return [summary["answers"][key] for key in ("asked", "rated", "excluded", "failed")]


def write_pdf(path, texts):
    """A page for each text. Readers rebuild the cross-reference table that this leaves out."""
    pages = [f"{4 + 2 * at} 0 R" for at in range(len(texts))]
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{' '.join(pages)}] /Count {len(texts)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    for text in texts:
        stream = f"BT /F1 24 Tf 40 200 Td ({text}) Tj ET"
        objects.append(
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 640 360] "
            f"/Resources << /Font << /F1 3 0 R >> >> /Contents {len(objects) + 2} 0 R >>"
        )
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
    body = "".join(f"{at} 0 obj\n{each}\nendobj\n" for at, each in enumerate(objects, start=1))
    Path(path).write_text(f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R >>\n%%EOF\n")


def human_study(provider, levels=range(8)):
    """Concepts of rising merit, and a provider that sees it."""

    statements = load_scale("purchase_intent").anchors[1]

    def behave(call):
        level = int(re.search(r"merit (\d+)", call.user)[1])
        point = min(4, (level + len(call.system) % 2 + 1) // 2)
        return str(point + 1) if "Choose one" in call.user else statements[point]

    provider.behave = behave
    concepts = [{"name": f"Level {n}", "text": f"merit {n}"} for n in levels]
    return {"concepts": concepts, "embedder": LOCAL}


def write_ratings(code=lambda rating: rating, levels=range(8)):
    random = np.random.default_rng(0)
    rows = [
        f"{person},Level {n},{code(int(np.clip(round(random.normal(2 + n / 4)), 1, 5)))}\n"
        for person in range(120)
        for n in levels
    ]
    Path("human.csv").write_text("respondent,concept,rating\n" + "".join(rows))


def full_study(provider):
    """One with prices, a benchmark, two questions, themes, and text that must stay text."""

    def behave(call):
        if "$9" in call.user:
            return f"It's far too expensive, so I wouldn't buy it. {MARKUP}"
        return (
            "=It tastes awful."
            if "bad" in call.user
            else f"I'd buy it{'!' * (len(call.system) % 3)}"
        )

    provider.behave = behave
    concepts = [
        {"name": "Gel", "text": "A gel for {price}", "prices": ["$4", "$9"]},
        {"name": "=1+1", "text": f"bad {MARKUP}"},
        {"name": "歯磨き粉", "text": "A paste"},
    ]
    keys = {"benchmark": "Gel", "panel": {"size": 12}, "samples": 1, "embedder": LOCAL}
    return {
        "concepts": concepts,
        "questions": ["purchase_intent", "liking"],
        "mapping": "paper",
        **keys,
    }


class Served:
    """`ssr serve` on a free port, with a client that has its token."""

    def __init__(self, folder):
        command = [*SSR, "serve", folder, "--port", "0"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.process.stdout.readline()
        self.address = self.process.stdout.readline().strip()
        port, self.token = re.search(r":(\d+)/\?token=(.+)", self.address).groups()
        self.port, headers = int(port), {"Authorization": f"Bearer {self.token}"}
        self.client = httpx2.Client(
            base_url=f"http://127.0.0.1:{port}", headers=headers, timeout=60, trust_env=False
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.close()
        with self.process:
            self.process.kill()
