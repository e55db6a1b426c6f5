"""Any coder's mentions are tallied into themes in the same way."""

import subprocess
import sys

import pytest

from ssr_panel.themes.coder import Mention
from ssr_panel.themes.frame import Code, CodeFrame
from ssr_panel.themes.results import Quote, Voice
from ssr_panel.themes.tally import find_themes

FRAME = CodeFrame(
    (
        Code("Price", "What it costs.", examples=("cheap", "dear")),
        Code("Lid", examples=("leaks",)),
    )
)


class WordCoder:
    """Gives a code wherever one of its examples occurs, and reads only the first voices."""

    def __init__(self, frame, most_voices=None):
        self.frame, self.most_voices = frame, most_voices

    def code(self, groups):
        return [
            dict(enumerate(map(self.mentions, voices[: self.most_voices]))) for voices in groups
        ]

    def mentions(self, texts):
        return [
            Mention(code, "like" if word == "cheap" else "objection", Quote(text, word))
            for text in texts
            for code in self.frame.codes
            for word in code.examples
            if word in text
        ]


VOICES = [
    Voice(["Far too dear for a flask.", "As I said, far too dear."], rating=1, weight=3),
    Voice(["Too dear, and it leaks."], rating=3, weight=1),
    Voice(["So cheap!"], rating=5, weight=1),
    Voice(["Nice and cheap."], rating=5, weight=1),
    Voice(["No comment."], rating=2, weight=4),
]


def test_a_new_coder_gets_shares_links_and_quotes():
    flask, empty = find_themes([("Flask", VOICES), ("Mug", [])], WordCoder(FRAME))

    assert (flask.group, flask.base) == ("Flask", 5)
    # One voice alone says that it leaks, and a voice that repeats itself counts once.
    assert [(theme.name, theme.kind, theme.share) for theme in flask.themes] == [
        ("Price", "objection", 0.4),
        ("Price", "like", 0.2),
    ]
    assert [theme.link for theme in flask.themes] == pytest.approx([1.5 - 3, 5 - 1.75])
    assert flask.themes[1].quotes == (
        Quote("So cheap!", "cheap"),
        Quote("Nice and cheap.", "cheap"),
    )
    assert (empty.group, empty.base, empty.themes) == ("Mug", 0, ())


def test_voices_that_the_coder_did_not_read_are_not_in_the_base():
    (found,) = find_themes([(None, VOICES)], WordCoder(FRAME, most_voices=3))
    (theme,) = found.themes
    assert (found.base, theme.share, theme.link) == (3, 0.8, None)


def test_an_objection_of_those_who_rate_highest_is_dropped():
    voices = [Voice(["It leaks."], 5, 1)] * 2 + [Voice(["No."], 1, 1)] * 2
    (found,) = find_themes([(None, voices)], WordCoder(FRAME))
    assert found.themes == ()


def test_reading_stored_themes_imports_no_coder():
    script = (
        "import sys, ssr_panel.themes.results;"
        "print(*(name for name in sys.modules if name.startswith('ssr_panel.themes.')))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert loaded.split() == ["ssr_panel.themes.results"]
