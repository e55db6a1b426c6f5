"""Seconds for every feature through every interface, on a small input and on ten usual ones.

A usual study has 2,000 answers, and a usual file 1,000 texts. The tests' loopback provider stands
in for the language model, with no latency. The Python API is the baseline.
"""

import argparse
import asyncio
import json
import os
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, closing
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas
from machine import SSR, describe_machine, measured
from mcp import Client, StdioServerParameters
from rating import distinct_texts, reviews_in

import ssr_panel as ssr

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from helpers import Served
from provider import Provider

# Concepts, personas and texts.
SIZES = {"Small": (5, 10, 10), "Large": (10, 1_000, 10_000)}
MODEL, ASK = "openai:gpt-6-luna", "Is this reviewer happy? {text}"
MOST_MCP_TEXTS = 500

Times = dict[str, float]


def timed(steps: dict[str, Callable[[], object]]) -> Times:
    times = {}
    for name, step in steps.items():
        began = time.perf_counter()
        step()
        times[name] = time.perf_counter() - began
    return times


def write_inputs(concepts: int, personas: int, texts: list[str]) -> None:
    ideas = [{"name": f"Idea {n}", "text": f"A useful thing, number {n}."} for n in range(concepts)]
    for name in ("python", "cli", "web", "mcp"):
        study = {"concepts": ideas, "panel": {"size": personas}, "model": MODEL}
        Path(f"{name}.yaml").write_text(json.dumps(study))
    people = pandas.MultiIndex.from_product([range(personas * 2), [it["name"] for it in ideas]])
    ratings = np.random.default_rng(0).integers(1, 6, len(people))
    frame = pandas.DataFrame({"rating": ratings}, people)
    frame.rename_axis(["respondent", "concept"]).to_csv("human.csv")
    pandas.DataFrame({"text": texts}).to_csv("texts.csv", index=False)


def through_python(folder: str) -> Times:
    os.chdir(folder)
    quiet, run, human = {"progress": False}, "python-run", "human.csv"
    rate = partial(ssr.rate_file, "texts.csv", "satisfaction", out="rated.csv", **quiet)
    return timed(
        {
            "Estimate": partial(ssr.estimate, "python.yaml"),
            "Run": partial(ssr.run, "python.yaml", **quiet),
            "Resume when complete": partial(ssr.run, "python.yaml", **quiet),
            "Findings": partial(ssr.rebuild, run),
            **{
                f"Export {it}": partial(ssr.export, run, f"o.{it}")
                for it in ("csv", "xlsx", "pptx")
            },
            "Validate": partial(ssr.validate, run, human, reverse=False),
            "Calibrate": partial(ssr.calibrate, run, human, "fit.json", reverse=False),
            "Rate": rate,
            "Judge rows": partial(rate, ask=ASK, model=MODEL, run="python-ask"),
            "Check a scale": partial(ssr.check_scale, "liking"),
        }
    )


def through_the_command() -> Times:
    rate = ["rate", "texts.csv", "--scale", "satisfaction", "--out", "rated.csv"]
    commands = {
        "Estimate": ["run", "cli.yaml", "--dry-run"],
        "Run": ["run", "cli.yaml"],
        "Resume when complete": ["run", "cli.yaml"],
        "Findings": ["report", "cli-run"],
        **{f"Export {it}": ["export", "cli-run", f"o.{it}"] for it in ("csv", "xlsx", "pptx")},
        "Validate": ["validate", "cli-run", "human.csv", "--no-reverse"],
        "Calibrate": ["calibrate", "cli-run", "human.csv", "--no-reverse"],
        "Rate": rate,
        "Judge rows": [*rate, "--ask", ASK, "--model", MODEL],
        "Check a scale": ["scales", "check", "liking"],
    }
    return {name: measured([*SSR, *words])[0] for name, words in commands.items()}


def through_the_web() -> Times:
    with Served(".") as app:
        app.client.timeout, study = None, "/api/studies/web"

        def get(path: str) -> object:
            return app.client.get(path).raise_for_status()

        def post(path: str, /, **body: object) -> object:
            return app.client.post(path, json=body).raise_for_status()

        def run() -> None:
            """Asking for the distributions so far, as the page does."""
            post(f"{study}/start")
            while (status := get(study).json())["state"] == "running":
                time.sleep(0.7 + status["total"] / 20_000)

        def rate() -> None:
            content = Path("texts.csv").read_bytes()
            path = app.client.post("/api/uploads?name=texts.csv", content=content).json()["path"]
            post("/api/rate", path=path, column="text", scale="satisfaction")

        exports = {it: f"{study}/export/results.{it}" for it in ("csv", "xlsx", "pptx")}
        return timed(
            {
                "Estimate": partial(
                    post, "/api/preview", study=json.loads(Path("web.yaml").read_bytes())
                ),
                "Run": run,
                "Progress": partial(get, study),
                "Findings": partial(get, f"{study}/answer"),
                **{f"Export {kind}": partial(get, path) for kind, path in exports.items()},
                "Validate": partial(post, f"{study}/validate", path="human.csv", reverse=False),
                "Rate": rate,
            }
        )


async def through_mcp(texts: list[str]) -> Times:
    server = StdioServerParameters(command=SSR[0], args=[*SSR[1:], "mcp"], env=dict(os.environ))
    times: Times = {}
    async with Client(server) as client:

        async def call(feature: str, tool: str, **arguments: object) -> dict:
            began = time.perf_counter()
            reply = await client.call_tool(tool, arguments)
            assert not reply.is_error, reply.content
            times[feature] = times.get(feature, 0) + time.perf_counter() - began
            return reply.structured_content

        await call("Estimate", "estimate_study", study="mcp")
        status = await call("Run", "run_study", study="mcp", max_cost=10)
        while status["state"] == "running":
            status = await call("Run", "wait_for_run", name="mcp")
        await call("Progress", "list_studies")
        await call("Findings", "read_findings", name="mcp")
        await call("Search answers", "read_verbatims", name="mcp", containing="sound")
        for start in range(0, len(texts), MOST_MCP_TEXTS):
            await call("Rate", "rate_texts", texts=texts[start : start + MOST_MCP_TEXTS])
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    options = parser.parse_args()
    reviews = reviews_in(options.data)
    print(describe_machine())
    with closing(Provider()) as provider, ProcessPoolExecutor(1, get_context("spawn")) as python:
        os.environ.update(provider.environment())
        replies, random = distinct_texts(reviews, 30_000, 3), np.random.default_rng(0)
        provider.behave = lambda _: replies[random.integers(len(replies))]
        provider.keep_calls = False
        for size in options.sizes:
            concepts, personas, count = SIZES[size]
            with tempfile.TemporaryDirectory() as folder, chdir(folder):
                write_inputs(concepts, personas, texts := distinct_texts(reviews, count, 2))
                times = {
                    "Python": python.submit(through_python, folder).result(),
                    "Command": through_the_command(),
                    "Web": through_the_web(),
                    "MCP": asyncio.run(through_mcp(texts)),
                }
            print(f"\n{size}: {concepts * personas * 2:,} answers, {count:,} texts")
            print(pandas.DataFrame(times).round(2).to_string(na_rep=""), flush=True)


if __name__ == "__main__":
    main()
