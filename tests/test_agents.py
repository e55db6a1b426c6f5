"""The MCP server through the official client, and the Agent Skill's commands."""

import asyncio
import json
import os
import re
import shlex
import subprocess
from contextlib import asynccontextmanager, closing
from pathlib import Path

import yaml
from helpers import SSR, write_study
from mcp import Client, StdioServerParameters
from provider import Provider

from ssr_panel.runs.options import Options

STUDY = {
    "concepts": [{"name": "A", "text": "good"}, {"name": "B", "text": "bad"}],
    "panel": {"size": 6},
    "model": "openai:gpt-6-luna",
}


@asynccontextmanager
async def agent():
    """A function that calls a tool, and returns its reply or the text of its error."""
    server = StdioServerParameters(command=SSR[0], args=[*SSR[1:], "mcp"], env=dict(os.environ))
    async with Client(server) as client:

        async def call(tool, progress=None, **arguments):
            reply = await client.call_tool(tool, arguments, progress_callback=progress)
            return reply.content[0].text if reply.is_error else reply.structured_content

        yield call


def test_an_agent_runs_a_study(provider):
    async def session():
        async with agent() as call:
            assert len((await call("list_scales"))["scales"]) == 13
            good, blank = (await call("rate_texts", texts=["Loved it", "n/a"]))["rows"]
            assert (good["mean"] > 4, blank) == (True, {"flag": "uninformative"})
            estimate = await call("estimate_study", study=STUDY)
            assert (estimate["requests"], estimate["is_paid"]) == (24, True)
            assert "Did you mean 'panel'?" in await call(
                "estimate_study", study=STUDY | {"pane": 1}
            )
            assert "outside the folder" in await call(
                "estimate_study", study={"concepts": "../a.csv"}
            )
            assert "Give max_cost" in await call("run_study", study=STUDY)
            assert not provider.calls

            provider.latency = 600
            started = await call("run_study", study=STUDY, max_cost=1, wait=0)
            assert started["state"] == "running"
            name = started["name"]
            assert (await call("stop_run", name=name))["state"] == "stopped"
            provider.latency, seen = 0.3, []

            async def progress(done, total, _):
                seen.append(done)

            ended = await call("run_study", progress, study=name, max_cost=1, wait=50)
            assert (ended["state"], ended["headline"][:7]) == ("complete", "A leads")
            assert len(seen) > 1
            assert seen == sorted(set(seen))
            findings = await call("read_findings", name=name, concept="B")
            assert (findings["total"], findings["rows"][0]["n"]) == (1, 6)
            assert "synthetic" in findings["notice"]
            assert len(json.dumps(findings)) < 2000
            said = await call("read_verbatims", name=name, order="lowest", limit=2)
            assert (said["total"], [row["concept"] for row in said["rows"]]) == (24, ["B", "B"])
            assert (await call("list_studies"))["studies"][0]["name"] == name

    asyncio.run(session())


def test_an_agent_is_told_of_settings_by_its_own_arguments(provider):
    async def session():
        async with agent() as call:
            assert "`groups` must" in await call("rate_texts", texts=["Good"], groups=["a", "b"])
            stopped = await call("run_study", study=STUDY, max_cost=0.0003, wait=50)
            assert "Raise max_cost to go on.\nCall run_study with its name" in stopped["problem"]

    asyncio.run(session())


def test_an_agent_confirms_that_a_moved_server_has_the_same_model(provider, cli):
    write_study(model="server:x")
    with closing(Provider()) as earlier:
        assert cli("run", "study.yaml", "--base-url", f"{earlier.url}/v1").status == 0

    async def session():
        async with agent() as call:
            assert "give same_model" in await call("run_study", study="study", max_cost=1)
            kept = await call("run_study", study="study", max_cost=1, same_model=True, wait=50)
            assert kept["state"] == "complete"

    asyncio.run(session())
    assert not provider.calls


def test_the_server_writes_only_messages_to_standard_output(provider):
    hello = {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "t", "version": "1"},
    }
    work = {"name": "run_study", "arguments": {"study": STUDY, "max_cost": 1, "wait": 50}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": work},
    ]
    with subprocess.Popen(
        [*SSR, "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as server:
        server.stdin.writelines(json.dumps({"jsonrpc": "2.0"} | each) + "\n" for each in messages)
        server.stdin.flush()
        replies = [json.loads(server.stdout.readline()) for _ in range(2)]
        assert server.communicate()[0] == ""
    assert replies[1]["result"]["structuredContent"]["state"] == "complete"


def test_the_skill_follows_its_format_and_its_commands_run(provider, cli, monkeypatch):
    folder = Path(cli("skill").out.strip())
    _, front, body = (folder / "SKILL.md").read_text("utf-8").split("---\n", 2)
    about = yaml.safe_load(front)
    assert (about["name"], len(about["description"]) <= 1024) == (folder.name, True)

    design = Options.design
    monkeypatch.setattr(Options, "design", lambda _, *given: design(Options("openai:x"), *given))
    Path("human.csv").write_text("concept,rating\nGentle White,4\nNight Repair,4\n")
    Path("reviews.csv").write_text("store,comment\nA,Loved it\n")
    commands = re.findall(r"^ *ssr (.+)$", body, re.M)
    assert len(commands) == 7
    for command in commands:
        assert cli(*shlex.split(command)).status == 0, command
    keys = re.findall(r"^\| `(\w+)`", body, re.M)
    assert {*keys} < json.loads(Path("study-run/summary.json").read_text()).keys()
