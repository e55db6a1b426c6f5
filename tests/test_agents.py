"""The MCP server through the official client, and the Agent Skill's commands."""

import asyncio
import json
import os
import re
import shlex
import subprocess
from pathlib import Path

import yaml
from helpers import SSR
from mcp import Client, StdioServerParameters

from ssr_panel.runs.options import Options

STUDY = {
    "concepts": [{"name": "A", "text": "good"}, {"name": "B", "text": "bad"}],
    "panel": {"size": 6},
    "model": "openai:gpt-6-luna",
}


def test_an_agent_runs_a_study(provider):
    async def session():
        server = StdioServerParameters(command=SSR[0], args=[*SSR[1:], "mcp"], env=dict(os.environ))
        async with Client(server) as client:

            async def call(tool, progress=None, **arguments):
                reply = await client.call_tool(tool, arguments, progress_callback=progress)
                return reply.content[0].text if reply.is_error else reply.structured_content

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
    monkeypatch.setattr(Options, "design", lambda _, study: design(Options("openai:x"), study))
    Path("human.csv").write_text("concept,rating\nGentle White,4\nNight Repair,4\n")
    Path("reviews.csv").write_text("store,comment\nA,Loved it\n")
    commands = re.findall(r"^ *ssr (.+)$", body, re.M)
    assert len(commands) == 7
    for command in commands:
        assert cli(*shlex.split(command)).status == 0, command
    keys = re.findall(r"^\| `(\w+)`", body, re.M)
    assert {*keys} < json.loads(Path("study-run/summary.json").read_text()).keys()
