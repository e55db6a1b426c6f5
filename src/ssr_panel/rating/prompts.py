"""The words that a respondent is given."""

import re
from collections.abc import Mapping
from itertools import groupby

from ssr_panel.images import Image
from ssr_panel.models.protocols import Prompt
from ssr_panel.rating import reference_price
from ssr_panel.rating.interview import Interview
from ssr_panel.study.asking_price import AskingPrice
from ssr_panel.study.attributes import CORE_ATTRIBUTES, gender_noun
from ssr_panel.study.design import PLACEHOLDER, Design, Item
from ssr_panel.study.language import ENGLISH, NAMES
from ssr_panel.tables.cells import column_key

_Parts = list[str | Image]

_ANALYST = (
    "You are an expert in consumer research, and know what ordinary people really think and do."
)
_EXAMPLE_SETS = 2
_IN_THE_SENTENCE = ("age", "gender", "region", "income")
_COMPASS_REGION = re.compile(r"(US )?((mid|north|south)[ -]?)?(north|south|east|west)", re.I)
_INCOME_LEVEL = re.compile(r"((very|lower|upper)[ -])?(low|middle|medium|moderate|high)(er)?", re.I)


def describe(attributes: Mapping[str, str], audience: str | None) -> str:
    """The method's sentence, without the parts that a persona lacks, then whatever else it has."""
    age, gender, region, income = map(attributes.get, _IN_THE_SENTENCE)
    sentences = []
    if age or gender or region or income:
        who = _noun_for(gender)
        if age:
            who = f"{age}-year-old {who}" if age.isdigit() else f"{who} aged {age}"
        if region:
            article = "the " if _COMPASS_REGION.fullmatch(region) else ""
            who += f" living in {article}{region}"
        if income:
            who += f" with {_income_description(income)}"
        # The method's wording, so "a" stands even before 18 and 80.
        sentences.append(f"You are a {who}")
    sentences += [
        f"Your {name}: {value}"
        for name, value in attributes.items()
        if name not in _IN_THE_SENTENCE
    ]
    if audience:
        sentences.append(f"This describes you: {audience}")
    return " ".join(f"{sentence.rstrip('.')}." for sentence in sentences)


def _noun_for(gender: str | None) -> str:
    if not gender or gender.casefold() == "other":
        return "person"
    if gender.casefold() in ("non-binary", "nonbinary", "diverse"):
        return f"{gender.lower()} person"
    return gender_noun(gender)


def _income_description(income: str) -> str:
    if "income" in income.casefold():
        return income
    if _INCOME_LEVEL.fullmatch(income):
        return f"{'an' if income[0] in 'uU' else 'a'} {income.lower()} income"
    if re.match(r"(under|over|below|above)\b", income, re.I):
        return f"a household income {income[0].lower()}{income[1:]}"
    return f"a household income of {income}"


def prompt_for_words(interview: Interview, aside: str = "") -> Prompt:
    """An `aside` stands before the question, here and in the prompts below."""
    return _prompt(interview, aside, ending=reply_in(interview.design.language))


def prompt_for_a_number(interview: Interview, aside: str = "") -> Prompt:
    points = _points(interview.item)
    ending = f"\n\nChoose one:\n{points}\n\nReply with its number and nothing else."
    return _prompt(interview, aside, ending=ending)


def prompt_for_odds(interview: Interview) -> Prompt:
    """It leaves out the persona's demographics, with which the odds follow people less well."""
    design, item, stimulus = interview.design, interview.item, interview.stimulus
    favourable = item.labels[-2:] if len(item.labels) > 3 else item.labels[-1:]
    answers = " or ".join(f'"{label}"' for label in favourable)
    question = (
        f'\n\n{_people_like(interview)} were asked: "{item.text}" Would most of them answer '
        f"{answers}? Answer Yes or No."
    )
    return _in_context(design, _ANALYST, [*_shown(stimulus.text, stimulus.image), question])


def _people_like(interview: Interview) -> str:
    panel = interview.design.panel
    own_attributes = {
        name: value
        for name, value in interview.persona.attributes.items()
        if name not in CORE_ATTRIBUTES
    }
    details = [f"{name}: {value}" for name, value in (panel.limits | own_attributes).items()]
    if panel.audience:
        details.append(panel.audience)
    return f"{panel.population} ({'; '.join(details)})" if details else panel.population


def prompt_for_a_guess(interview: Interview, price: AskingPrice) -> Prompt:
    """It opens as the default prompt does, so that a local model reads that part only once."""
    concept = _shown(price.hidden_in, interview.stimulus.image)
    question = reference_price.question(price)
    return _as_the_persona(interview, ["[Product concept: ", *concept, f"]\n\n{question}"])


def reply_in(language: str) -> str:
    """What ends a prompt, to get its answer in that language."""
    return "" if language == ENGLISH else f"\n\nReply in {NAMES[language]}."


def _prompt(interview: Interview, aside: str, *, ending: str) -> Prompt:
    template, stimulus = interview.design.template.user, interview.stimulus
    words = _words(interview)
    if "question" in map(column_key, PLACEHOLDER.findall(template)):
        words["question"] = _after(aside, words["question"])
    elif aside:
        ending = f"\n\n{aside}{ending}"
    user = _fill(template, words, _shown(stimulus.text, stimulus.image))
    return _as_the_persona(interview, [*user, ending])


def _after(aside: str, question: str) -> str:
    return f"{aside}\n\n{question}" if aside else question


def _words(interview: Interview) -> dict[str, str]:
    """What fills each placeholder but the concept."""
    attributes, audience = interview.persona.attributes, interview.design.panel.audience
    return {
        **attributes,
        "persona": describe(attributes, audience),
        "audience": audience or "",
        "topic": interview.item.topic,
        "question": interview.item.text,
    }


def _as_the_persona(interview: Interview, user: _Parts) -> Prompt:
    design = interview.design
    system = "".join(map(str, _fill(design.template.system, _words(interview), [])))
    return _in_context(design, system, user)


def _in_context(design: Design, system: str, user: _Parts) -> Prompt:
    context = _shown(design.context_text, design.context_image)
    return Prompt.of(system, *_joined([*context, "\n\n", *user] if context else user))


def _fill(template: str, words: Mapping[str, str], concept: _Parts) -> _Parts:
    """In one pass over the template alone, so that braces in what fills it stay text."""
    opening, *rest = PLACEHOLDER.split(template)
    parts: _Parts = [opening]
    for placeholder, following in zip(rest[::2], rest[1::2], strict=True):
        name = column_key(placeholder)
        if name == "concept":
            parts += concept
        elif text := words.get(name, "unspecified"):
            parts.append(text)
        else:
            # An empty filling leaves no double space.
            parts[-1] = str(parts[-1]).removesuffix(" ")
        parts.append(following)
    return parts


def follow_up_prompt(item: Item, answer: str) -> Prompt:
    """A fresh request, without the persona, that turns an answer in words into a number."""
    examples = "\n".join(
        f'"{statement}" is {number}'
        for statements in item.anchors[:_EXAMPLE_SETS]
        for number, statement in enumerate(statements, start=item.start)
    )
    system = (
        f'You are a Likert rating expert. People were asked: "{item.text}" Rate an answer on this '
        f"scale:\n{_points(item)}\n\nExamples:\n{examples}"
    )
    instruction = f"Which rating from {item.start} to {item.end} fits? Reply with the number only."
    return Prompt.of(system, f'Answer: "{answer}"\n\n{instruction}')


def _points(item: Item) -> str:
    return "\n".join(
        label if label == str(number) else f"{number} = {label}"
        for number, label in enumerate(item.labels, start=item.start)
    )


def _shown(text: str | None, image: Image | None) -> _Parts:
    if text and image:
        return [text, "\n", image]
    return [part for part in (text, image) if part]


def _joined(parts: _Parts) -> _Parts:
    """With neighbouring texts as one, and none empty."""
    joined: _Parts = []
    for is_text, neighbours in groupby(parts, key=lambda part: isinstance(part, str)):
        if not is_text:
            joined += neighbours
        elif text := "".join(map(str, neighbours)):
            joined.append(text)
    return joined
