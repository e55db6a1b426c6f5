"""A table's errors keep their place, cause and fix apart, and each front end spells the setting."""

from pathlib import Path

import pytest

import ssr_panel as ssr
from ssr_panel.errors import Setting


def refusal(content, **keywords):
    Path("in.csv").write_text(content)
    with pytest.raises(ssr.InputError) as raised:
        ssr.rate_file("in.csv", **keywords)
    return raised.value


def test_a_bad_row_has_its_place_apart():
    error = refusal("text,w\nGood,1\nBad,heavy\n", weight="w")
    assert error.place == "in.csv, line 3"
    assert error.cause == "'heavy' is not a valid w."
    assert error.fix == "Use a number of 0 or more."


@pytest.mark.parametrize(
    ("keywords", "flags", "setting"),
    [
        ({}, [], "column"),
        ({"sheet": "One"}, ["--sheet", "One"], "sheet"),
        ({"reverse": True}, ["--reverse"], "human"),
        ({"run": "folder"}, ["--run", "folder"], "embedder"),
    ],
)
def test_python_names_a_keyword_and_the_command_a_flag(cli, keywords, flags, setting):
    error = refusal("likes,dislikes\nThe taste,The price\n", **keywords)
    assert error.setting == Setting(setting)
    assert f"`{setting}`" in str(error)
    assert "--" not in str(error)
    ran = cli("rate", "in.csv", *flags)
    assert ran.status == 2
    assert f"--{setting}" in ran.err
