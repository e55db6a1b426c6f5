"""Text in another language gets a right result, or a message that names the setting."""

import unicodedata

import pytest

import ssr_panel as ssr
from ssr_panel.study.language import ENGLISH_EMBEDDER

GERMAN = [
    "Furchtbar, das Essen war kalt und der Kellner unfreundlich.",
    "Einfach wunderbar, danke!",
]
OTHERS = [
    "Barangnya jelek sekali, saya kecewa",
    "Очень плохо",
    "돋묵걘 둣뇹",
    "Muy malo, no vuelvo",
]
ENGLISH = [
    "Super",
    "gr8 servce thx",
    "The crème brûlée was lovely",
    "Meh",
    "LOVE IT",
    "It’s ok",
    "I love Alexa!",
    "Perfect",
]


def test_other_languages_are_never_rated_by_an_english_embedder():
    rater = ssr.Rater("satisfaction")
    with pytest.raises(ssr.InputError, match="language='de'"):
        rater.rate(GERMAN)
    flags = rater.rate([*GERMAN, *OTHERS, *ENGLISH, *(f"Good {n}" for n in range(30))]).flags
    assert all("language" in flag for flag in flags[:6])
    assert not any(flags[6:])
    with pytest.raises(ssr.InputError, match="reads only English"):
        ssr.Rater(language="de", embedder=ENGLISH_EMBEDDER).rate(GERMAN)


@pytest.mark.parametrize(
    ("language", "texts"),
    [("de-AT", GERMAN), ("Spanish", ["Muy malo, no vuelvo nunca", "Excelente, me encantó"])],
)
def test_the_setting_gives_a_right_result(language, texts):
    low, high = ssr.Rater("satisfaction", language=language).rate(texts).means
    assert low < 2.5 < 3.5 < high


def test_anchors_in_another_language_need_the_setting_too():
    scale = ssr.Scale(anchors=ssr.Rater("liking", language="de").scale.anchors)
    with pytest.raises(ssr.InputError, match=r"anchors.*language=.de."):
        ssr.Rater(scale).rate("I hate it")


def test_the_german_study(provider, cli):
    provider.behave = lambda call: (
        "Nein, das kaufe ich niemals." if "Fisch" in call.user else "Ja, das kaufe ich gern."
    )
    assert cli("init", "--language", "de").status == 0
    ran = cli("run", "study.yaml", "--model", "anthropic:claude-haiku-5-5", "--json")
    _, good, bad = ran.json["results"]
    assert (good["price"], good["mean"] > bad["mean"] + 1) == ("3,49 €", True)
    assert "multilingual" in ran.json["embedder"]
    assert "US" not in ran.json["panel"]["description"]
    call = provider.calls[0]
    assert "deutschland" in call.system
    assert "Wie wahrscheinlich" in call.user
    assert call.user.endswith("Reply in German.")


def test_a_study_that_is_answered_in_german_stops(provider, run):
    provider.behave = lambda _: GERMAN[0]
    for earlier_embedder in ([], ["--embedder", "openai:text-embedding-3-small"]):
        run(*earlier_embedder, embedder=ENGLISH_EMBEDDER)
        ran = run(embedder=ENGLISH_EMBEDDER)
        assert (ran.status, "Set `language`" in ran.err) == (1, True)


def test_a_stray_german_answer_is_excluded_and_counted(provider, run):
    replies = iter([GERMAN[0]])
    provider.behave = lambda _: next(replies, "I would buy it.")
    ran = run("--json", embedder=ENGLISH_EMBEDDER)
    assert (ran.status, ran.json["exclusions"]) == (0, {"not English: set `language`": 1})


def test_an_accent_counts_the_same_as_a_character_of_its_own():
    texts = [unicodedata.normalize(form, "Doë Tîbä-Taçdägî") for form in ("NFC", "NFD")]
    composed, decomposed = (ssr.Rater().rate(text).flags for text in texts)
    assert composed == decomposed != [None]
