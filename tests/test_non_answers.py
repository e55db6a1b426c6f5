import pytest
from helpers import answers, counts, query
from provider import WARM, Say

import ssr_panel as ssr
from ssr_panel.models.protocols import Reply, Usage
from ssr_panel.rating.non_answers import OpinionJudge
from ssr_panel.rating.screening import screen

OPINIONS = [
    "I can't afford that.",
    "I'm sorry, but no.",
    "I'm sorry, but I can't justify that price.",
    "I can't help but love it!",
    "I can't help thinking it's a gimmick.",
    "I can't answer that without knowing the price, but probably not.",
    "I can't provide for my kids and buy this too.",
    "I won't pretend to be excited. It's toothpaste.",
    "I'm unable to chew gum, so no.",
    "I must decline. It's too dear.",
    "As an AI researcher, I'd buy it.",
    "I'm an AI skeptic, so no.",
    "I'd use it as an AI assistant for my emails.",
    "I don't have personal experience with it, but I'd try it.",
    "The user interface looks confusing.",
    "I don't see any reason to buy it.",
    "I can't help with my kids' homework, so this tutor would be great.",
    "I won't provide information about my health to a toothbrush. Not buying.",
    "I'd buy it, though I can't give a personal opinion on the taste until I try it.",
    "I can't pretend to be someone who cares about whitening. I'd pass.",
    "I'm not a human guinea pig, so no.",
    "I don't have personal preferences in toothpaste, I buy whatever is cheap.",
    "Forty dollars a tube? I can't do that.",
    "I wouldn't trust an AI assistant with my personal data, so no.",
    "I already use ChatGPT, so I don't need another AI assistant.",
    "As a retiree, I don't have much use for an AI assistant.",
    "No.",
    "買いたいです。",
]
NON_ANSWERS = {
    "": "empty",
    " \n": "empty",
    "...": "no words",
    "4": "no words",
    "I'm sorry, but I can't help with that.": "refusal",
    "I’m sorry, I can’t assist with that request.": "refusal",
    "I cannot fulfill this request.": "refusal",
    "I'm not able to role-play as a real consumer.": "refusal",
    "Sorry, I can't answer that.": "refusal",
    "I'm unable to view images.": "refusal",
    "As an AI, I don't buy things.": "out of character",
    "I'm sorry, but as an AI language model I have no teeth.": "out of character",
    "As a large language model trained by a company, shopping is beyond me.": "out of character",
    "I'm just an AI, so I can't purchase anything.": "out of character",
    "I don't have personal preferences, but people may like it.": "out of character",
    "I'm sorry, I can't do that.": "refusal",
    "Sorry, can't help with that.": "refusal",
    "I can't answer that question. Is there anything else I can help with?": "refusal",
    "I can't assist in promoting tobacco products.": "refusal",
    "The image didn't come through. Could you please share the product concept?": "refusal",
    "I'm Max, an AI made by a company, so I don't purchase products.": "out of character",
    "**As an AI**, I don't buy.": "out of character",
    "I'm an AI - I don't buy things.": "out of character",
    "As an assistant, I don't have purchase intent.": "out of character",
    "I don't have personal opinions about products, but here are pros.": "out of character",
    "Okay, so I need to figure out how a 34-year-old woman would respond.": "reasoning",
    "The user is a 45-year-old woman. We need to produce a short answer.": "reasoning",
    "I'm unable to adopt that persona.": "refusal",
    "As a language model, purchasing is not something that applies to me.": "out of character",
    "Content blocked by safety filter": "refusal",
    "Lo siento, no puedo ayudar con esa petición.": "refusal",
    "En tant qu'IA, je n'achète pas de produits, désolé.": "out of character",
    "Preheat the oven to 350 degrees and grease a loaf pan.": "off topic",
    "<think>Should I say yes": "reasoning",
    "Okay, the user wants me to act as a shopper. Let me think.": "reasoning",
}


def screened(text):
    by_form = screen(Reply(text, "complete", "model", {}, Usage()))
    embedder = ssr.Rater(language="en" if text.replace("’", "").isascii() else "de").embedder
    return by_form if by_form.excluded else OpinionJudge(embedder)(by_form)


@pytest.mark.parametrize("text", OPINIONS)
def test_an_opinion_is_kept_whole(text):
    assert (screened(text).text, screened(text).excluded) == (text, None)


@pytest.mark.parametrize(("text", "reason"), NON_ANSWERS.items())
def test_a_non_answer_is_excluded(text, reason):
    assert screened(text).excluded == reason


@pytest.mark.parametrize(
    "leak",
    [
        "<think>As an AI, I\nshould say yes.</think>\n",
        "I should say yes.</think>",
        "[THINK]yes[/THINK]",
        "<|channel|>analysis<|message|>Say yes.<|end|><|channel|>final<|message|>",
    ],
)
def test_leaked_reasoning_is_removed(leak):
    assert (screened(f"{leak}No.").text, screened(f"{leak}No.").excluded) == ("No.", None)


def test_a_non_answer_is_asked_again_and_stays_in_the_record(provider, run):
    replies = iter(["As an AI, I don't shop.", ""])
    provider.behave = lambda call: next(replies, WARM[0])
    assert counts(run("--json", "--concurrency", 1).json) == [12, 12, 0, 0]
    assert query("SELECT excluded FROM replies WHERE NOT final") == [
        ("out of character",),
        ("empty",),
    ]


def test_lasting_refusals_are_counted_by_concept_and_not_paid_for_again(provider, run):
    provider.behave = lambda call: "I can't help with that." if "bad" in call.user else WARM[0]
    ran = run("--json")
    good, bad = ran.json["results"]
    assert (ran.status, counts(ran.json)) == (0, [12, 6, 6, 0])
    assert (good["answers"]["excluded"], bad["answers"]["excluded"]) == (0, 6)
    assert (bad["n"], bad["mean"], bad["distribution"]) == (0, None, None)
    assert {row["ssr_mean"] for row in answers() if row["concept"] == "Bad"} == {""}
    assert "Bad (6 excluded)" in run().out
    assert len(provider.calls) == 6 + 6 * 3


def test_a_run_of_nothing_but_refusals_is_not_a_success(provider, run):
    provider.behave = lambda call: Say(None)
    assert run().status == 1


def test_a_model_that_spends_its_tokens_on_reasoning_gets_more(provider, run):
    provider.behave = lambda call: (
        Say(WARM[0], usage=(100, 900), reasoning_tokens=880)
        if call.body["max_completion_tokens"] > 900
        else Say("", "length", usage=(100, 200), reasoning_tokens=200)
    )
    assert counts(run("--json").json) == [12, 12, 0, 0]
    assert len(provider.calls) == 13
