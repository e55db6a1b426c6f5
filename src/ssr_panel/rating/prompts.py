"""The words that a respondent is given."""

import re
from collections.abc import Mapping
from itertools import groupby

from ssr_panel.models.protocols import Prompt
from ssr_panel.study.attributes import gender_noun
from ssr_panel.study.concepts import Stimulus
from ssr_panel.study.design import PLACEHOLDER, Design, Item
from ssr_panel.study.images import Image
from ssr_panel.study.language import ENGLISH, NAMES
from ssr_panel.study.panel import Persona
from ssr_panel.tables.cells import column_key

_EXAMPLE_SETS = 2
_IN_THE_SENTENCE = ("age", "gender", "region", "income")
_COMPASS_REGION = re.compile(r"(US )?((mid|north|south)[ -]?)?(north|south|east|west)", re.I)
_INCOME_LEVEL = re.compile(r"((very|lower|upper)[ -])?(low|middle|medium|moderate|high)(er)?", re.I)


def describe(attributes: Mapping[str, str], audience: str | None) -> str:
    """The method's sentence, without the parts that a persona lacks, then whatever else it has."""
    age, gender, region, income = map(attributes.get, _IN_THE_SENTENCE)
    sentences = []
    if age or gender or region or income:
        who = gender_noun(gender) if gender else "person"
        if who.casefold() in ("non-binary", "nonbinary", "other", "diverse"):
            who = "person" if who.casefold() == "other" else f"{who.lower()} person"
        if age:
            who = f"{age}-year-old {who}" if age.isdigit() else f"{who} aged {age}"
        if region:
            who += f" living in {'the ' if _COMPASS_REGION.fullmatch(region) else ''}{region}"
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


def _income_description(income: str) -> str:
    if "income" in income.casefold():
        return income
    if _INCOME_LEVEL.fullmatch(income):
        return f"{'an' if income[0] in 'uU' else 'a'} {income.lower()} income"
    if re.match(r"(under|over|below|above)\b", income, re.I):
        return f"a household income {income[0].lower()}{income[1:]}"
    return f"a household income of {income}"


def build_prompt(
    design: Design, persona: Persona, item: Item, stimulus: Stimulus, direct: bool = False
) -> Prompt:
    """`direct` asks for a number in place of words."""
    audience = design.panel.audience
    words = {
        **persona.attributes,
        "persona": describe(persona.attributes, audience),
        "audience": audience or "",
        "topic": item.topic,
        "question": item.text,
    }

    def fill(template: str) -> list[str | Image]:
        # One pass over the template alone, so that braces in what it is filled with stay text.
        parts: list[str | Image] = []
        for at, piece in enumerate(PLACEHOLDER.split(template)):
            if at % 2 == 0:
                parts.append(piece)
            elif (name := column_key(piece)) == "concept":
                parts += _shown(stimulus.text, stimulus.image)
            elif text := words.get(name, "unspecified"):
                parts.append(text)
            else:
                parts[-1] = str(parts[-1]).removesuffix(" ")
        return parts

    context = _shown(design.context_text, design.context_image)
    user = [*context, "\n\n"] if context else []
    user += fill(design.template.user)
    if direct:
        user.append(f"\n\nChoose one:\n{_points(item)}\n\nReply with its number and nothing else.")
    elif design.language != ENGLISH:
        user.append(f"\n\nReply in {NAMES[design.language]}.")
    return Prompt.of("".join(map(str, fill(design.template.system))), *_joined(user))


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


def _shown(text: str | None, image: Image | None) -> list[str | Image]:
    return [text, "\n", image] if text and image else [part for part in (text, image) if part]


def _joined(parts: list[str | Image]) -> tuple[str | Image, ...]:
    joined: list[str | Image] = []
    for is_text, run in groupby(parts, key=lambda part: isinstance(part, str)):
        alike = list(run)
        joined += ["".join(map(str, alike))] if is_text else alike
    return tuple(filter(None, joined))
