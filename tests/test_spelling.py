"""Each front end names a setting in its own terms."""

import json
import logging
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from helpers import human_study, write_ratings
from provider import HANG, opinion

import ssr_panel as ssr
from ssr_panel.cli.flags import print_json
from ssr_panel.cli.spelling import as_flag, flags_in_notes
from ssr_panel.errors import Message, Resume, Setting, worded
from ssr_panel.mcp.spelling import as_argument
from ssr_panel.progress import watching
from ssr_panel.record import database
from ssr_panel.record.store import Record
from ssr_panel.web.spelling import as_field, for_the_page

ADVICE = Message("Raise ", Setting("max_cost"), " by 5%.")


@pytest.mark.parametrize(
    ("term", "flag", "field", "argument"),
    [
        (Setting("max_cost"), "--max-cost", "the cost to stop at", "max_cost"),
        (Setting("by"), "--by", "“Compare by”", "`groups`"),
        (Setting("language", "de"), "--language de", "the language de", '`language` set to "de"'),
        (
            Setting("base_url"),
            "--base-url",
            "the command line's base url option",
            "the command line's base url option",
        ),
        (
            Setting("reverse", False),
            "--no-reverse",
            "“1 is the worst answer”",
            "the command line's reverse option set to false",
        ),
        (
            Resume(),
            "Run the study again with the same folder",
            "Resume it",
            "Call run_study with its name",
        ),
    ],
)
def test_a_term_in_each_front_end(term, flag, field, argument):
    assert (as_flag(term), as_field(term), as_argument(term)) == (flag, field, argument)


def test_the_page_leaves_a_users_own_text_alone():
    message = Message("No column is named '--label'. Give ", Setting("labels"), ".")
    assert for_the_page(message) == "No column is named '--label'. Give “Labels”."


def test_notes_and_warnings_name_flags_only_during_a_command(capsys):
    def speak():
        with watching(True) as watcher:
            watcher.note(ADVICE)
        logging.getLogger("ssr_panel").warning(ADVICE)
        logging.getLogger("ssr_panel").warning("Reading %s.", "a.csv")
        return capsys.readouterr().err.splitlines()

    with flags_in_notes():
        assert speak() == ["Raise --max-cost by 5%.", "Raise --max-cost by 5%.", "Reading a.csv."]
    assert speak() == ["Raise `max_cost` by 5%."]


def test_printed_json_names_flags(capsys):
    print_json({"notes": (ADVICE,), "n": 3})
    assert json.loads(capsys.readouterr().out) == {"notes": ["Raise --max-cost by 5%."], "n": 3}


def test_groups_that_are_not_shown_are_found_with_a_real_flag(provider, cli):
    Path("texts.csv").write_text("text,shop\n" + "".join(f"I like it,s{n}\n" for n in range(90)))
    ran = cli("rate", "texts.csv", "--by", "shop", "--embedder", "openai:text-embedding-3-small")
    assert "more groups: --json lists all." in ran.out


def test_a_failure_names_flags_in_a_commands_json_and_files(provider, run):
    provider.behave = lambda call: HANG if "bad" in call.user else opinion(call)
    ran = run("--timeout", 0.2, "--json", panel={"size": 1}, samples=1)
    (error,) = ran.json["errors"]
    assert error.endswith("raise --timeout.")
    for name in ("summary.json", "answers.csv", "report.html"):
        assert "raise --timeout." in Path("run", name).read_text("utf-8")
    (error,) = ssr.rebuild("run").to_dict()["errors"]
    assert error.endswith("raise `timeout`.")


def test_a_validations_notes_name_flags_in_the_report(provider, run, cli):
    run(**human_study(provider))
    write_ratings()
    header, *rows = Path("human.csv").read_text().splitlines()
    weighted = [f"{row},{0.5 + int(row.partition(',')[0]) % 2}\n" for row in rows]
    Path("human.csv").write_text(f"{header},weight_b\n" + "".join(weighted))
    assert cli("validate", "run", "human.csv").status == 0
    assert "give --weight" in cli("report", "run", "--json").out
    assert "give --weight" in Path("run/report.html").read_text("utf-8")


def test_the_flags_in_an_older_records_messages_become_settings():
    problem = "Raise --max-cost to go on.\nRun the study again with the same folder to get them."
    failure = "Set `language`, such as --language de for German."
    Path("run").mkdir()
    with closing(sqlite3.connect("run/run.sqlite")) as old, old:
        old.executescript((Path(__file__).with_name("format_2") / "run.sql").read_text("utf-8"))
        attempt = json.dumps([0.5, problem]).encode()
        old.execute("INSERT INTO analyses VALUES (NULL, 'attempt', '', ?)", (attempt,))
        old.execute("INSERT INTO failures VALUES ('a key', ?)", (failure,))
    with database.reading(Path("run")) as connection:
        record = Record.current(connection)
        max_cost, stored = record.last_attempt()
        assert worded(record.answers.failures()["a key"], as_flag) == failure
    assert (max_cost, worded(stored, as_flag)) == (0.5, problem)
    assert for_the_page(stored) == "Raise the cost to stop at to go on.\nResume it to get them."
