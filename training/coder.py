"""Tune an embedder to match a clause with a code's name, and write the difference that ships.

The files in `codes/` are model-written. In them, `#` opens a subject and `@` a code: its neutral
names, then after `||` a name for praise and one for complaint. A clause starts with `+` for a
like, `-` for an objection or `=` for neither. Under ELSEWHERE are clauses about other things than
the one rated, and under BACK those that are about it. RESTAURANTS is as for `tune.py`.

On two cores it takes about fifteen minutes. Then delete the converted copy in ssr-panel's cache,
whose name doesn't depend on what the tuning holds. docs/rater.md describes the result.
"""

import argparse
import random
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas
import torch
import transformers
from safetensors.numpy import load_file, save_file
from tune import adapt, changes_of, read_examples, read_reviews

from ssr_panel.models.local.embedder import LocalEmbedder
from ssr_panel.models.local.tuning import CODING_TUNINGS
from ssr_panel.models.names import parse_name
from ssr_panel.progress import Silent
from ssr_panel.study.language import ENGLISH_CODER, MULTILINGUAL_EMBEDDER
from ssr_panel.themes.reading import HEADS, SHARPNESS

FOLDER = Path(__file__).with_name("codes")
EPOCHS, BATCH, TEXTS_TO_A_PASS, MOST_TOKENS = 4, 36, 20, 40
GENERAL_CLAUSES_TO_A_STEP, OPINIONS_TO_A_STEP, LONGEST_OPINION = 8, 12, 80
LEARNING_RATE, HEAD_LEARNING_RATE, ROLE_PENALTY = 1.5e-3, 1e-2, 0.03
# A frame seldom has a code for everything, so the model must learn to choose none.
SHARE_OF_CODES_KEPT = 0.8
SHARE_OF_FRAMES_WITH_SIDES, SHARE_OF_FRAMES_WITH_VERDICTS = 0.15, 0.35
# Users' frames often have a code for a verdict without a reason.
VERDICT_NAMES = {
    "+": (
        "General praise",
        "Overall positive",
        "Positive comment, no reason given",
        "Thanks and compliments",
        "Good experience overall",
        "General satisfaction & appreciation",
    ),
    "-": (
        "General complaint",
        "Overall negative",
        "Negative comment, no reason given",
        "Bad experience overall",
        "General dissatisfaction",
    ),
}
SIGNS, ROLES = "+-=", ("REASON", "VERDICT", "ASIDE", "ELSEWHERE")


class Clause(NamedTuple):
    text: str
    sign: str
    role: str
    codes: tuple[str, ...] | None
    """None where they were not labelled."""


class Names(NamedTuple):
    neutral: list[str]
    by_sign: dict[str, str]


@dataclass
class Subject:
    codes: dict[str, Names] = field(default_factory=dict)
    clauses: list[Clause] = field(default_factory=list)


def read_subjects(path: Path) -> list[Subject]:
    subjects: list[Subject] = []
    heading = ""
    for line in filter(None, path.read_text("utf-8").splitlines()):
        mark, text = line[0], line[2:].strip()
        if mark == "#":
            subjects.append(Subject())
        elif mark == "@" and "||" in text:
            neutral, praise, complaint = (part.strip() for part in text.split("||"))
            names = [name.strip() for name in neutral.split("|")]
            heading = names[0]
            subjects[-1].codes[heading] = Names(names, {"+": praise, "-": complaint})
        elif mark == "@":
            heading = text
        elif heading == "SEVERAL":
            codes, text = text.split(" > ", 1)
            own = tuple(code.strip() for code in codes.split(";"))
            subjects[-1].clauses.append(Clause(text, mark, "REASON", own))
        elif heading == "BACK":
            subjects[-1].clauses.append(Clause(text, mark, "REASON", None))
        elif heading in ROLES:
            subjects[-1].clauses.append(Clause(text, mark, heading, ()))
        else:
            subjects[-1].clauses.append(Clause(text, mark, "REASON", (heading,)))
    return subjects


def read_opinions(restaurants: Path, *, english_only: bool) -> list[Clause]:
    """Short texts that are clearly for or against. They teach only that."""
    table = pandas.concat([read_reviews(restaurants), read_examples(english_only=english_only)])
    is_clear = (table["position"].abs() >= 0.5) & (table["text"].str.len() <= LONGEST_OPINION)
    return [
        Clause(row.text, "+" if row.position > 0 else "-", "", ())
        for row in table[is_clear].itertuples()
    ]


def draw_frame(subject: Subject, clauses: list[Clause]) -> tuple[list[str], torch.Tensor]:
    """Some names, and each clause's share in each of them and, last, in none."""
    frame: dict[str, list[bool]] = {}
    for code, names in subject.codes.items():
        if random.random() > SHARE_OF_CODES_KEPT:
            continue
        if random.random() < SHARE_OF_FRAMES_WITH_SIDES:
            sign = random.choice("+-")
            frame[names.by_sign[sign]] = [
                code in (it.codes or ()) and it.sign == sign for it in clauses
            ]
        else:
            frame[random.choice(names.neutral)] = [code in (it.codes or ()) for it in clauses]
    for sign, verdict_names in VERDICT_NAMES.items():
        if random.random() < SHARE_OF_FRAMES_WITH_VERDICTS:
            members = [it.role == "VERDICT" and it.sign == sign for it in clauses]
            frame[random.choice(verdict_names)] = members
    belongs = torch.tensor(list(frame.values())).T
    targets = torch.column_stack([belongs, ~belongs.any(dim=1)]).float()
    is_labelled = torch.tensor([it.codes is not None for it in clauses])
    return list(frame), is_labelled[:, None] * targets / targets.sum(dim=1, keepdim=True)


def steps_of(subjects: list[Subject], epochs: int) -> list[tuple[Subject, list[Clause]]]:
    steps = []
    for _ in range(epochs):
        epoch = []
        for subject in subjects:
            clauses = random.sample(subject.clauses, len(subject.clauses))
            parts = np.array_split(range(len(clauses)), max(1, round(len(clauses) / BATCH)))
            epoch += [(subject, [clauses[at] for at in part]) for part in parts]
        steps += random.sample(epoch, len(epoch))
    return steps


def tune(
    name: str, subjects: list[Subject], general: list[Clause], opinions: list[Clause]
) -> dict[str, np.ndarray]:
    torch.manual_seed(0)
    random.seed(0)
    # The multilingual model is twice as deep, so it is trained more cheaply.
    in_bfloat16 = name == MULTILINGUAL_EMBEDDER
    epochs = EPOCHS // 2 if name == MULTILINGUAL_EMBEDDER else EPOCHS
    name = name.removeprefix("local:")
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.BertModel.from_pretrained(name, add_pooling_layer=False).eval()
    adapters = adapt(model)
    heads = torch.nn.Linear(model.config.hidden_size, len(HEADS))

    def embed(texts: list[str]) -> torch.Tensor:
        """In parts of like lengths, so that little goes on padding."""
        order = np.argsort([len(text) for text in texts])
        parts = np.array_split(order, 1 + len(texts) // TEXTS_TO_A_PASS)
        vectors = torch.cat([embed_together([texts[at] for at in part]) for part in parts])
        return vectors[order.argsort()]

    def embed_together(texts: list[str]) -> torch.Tensor:
        tokens = tokenizer(
            texts, padding=True, truncation=True, max_length=MOST_TOKENS, return_tensors="pt"
        )
        with torch.autocast("cpu", torch.bfloat16, enabled=in_bfloat16):
            states = model(**tokens).last_hidden_state
        summed = (states.float() * tokens["attention_mask"][..., None]).sum(1)
        return torch.nn.functional.normalize(summed)

    steps = steps_of(subjects, epochs)
    changes = [each for each in model.parameters() if each.requires_grad]
    optimizer = torch.optim.AdamW([{"params": changes}, {"params": heads.parameters()}])
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer,
        [LEARNING_RATE, HEAD_LEARNING_RATE],
        total_steps=len(steps),
        pct_start=0.1,
        anneal_strategy="linear",
    )
    # Untuned, a clause and its code's name have a cosine of about 0.3.
    heads.bias.data[0] = 0.3 * SHARPNESS / 4
    entropy, losses = torch.nn.functional.cross_entropy, []
    for subject, own_clauses in steps:
        clauses = own_clauses + random.sample(general, GENERAL_CLAUSES_TO_A_STEP)
        with_opinions = clauses + random.sample(opinions, OPINIONS_TO_A_STEP)
        names, targets = draw_frame(subject, clauses)
        vectors, coded = embed([it.text for it in with_opinions]), slice(len(clauses))
        no_code, signs, roles = (4 * heads(vectors)).split([1, len(SIGNS), len(ROLES)], dim=1)
        matches = torch.column_stack([SHARPNESS * vectors @ embed(names).T, no_code])
        parts = [
            entropy(matches[coded], targets),
            entropy(signs, torch.tensor([SIGNS.index(it.sign) for it in with_opinions])),
            0.5 * entropy(roles[coded], torch.tensor([ROLES.index(it.role) for it in clauses])),
        ]
        torch.stack(parts).sum().backward()
        torch.nn.utils.clip_grad_norm_(changes, 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        losses.append([part.item() for part in parts])
        if len(losses) % 50 == 0:
            print(f"{len(losses)} of {len(steps)}: {np.mean(losses[-50:], 0).round(2)}", flush=True)

    weights = 4 * torch.column_stack([heads.weight, heads.bias]).detach().numpy()
    named = {f"scale.{head}": row for head, row in zip(HEADS, weights, strict=True)}
    return changes_of(adapters) | named


def fit_roles(name: str, clauses: list[Clause]) -> dict[str, np.ndarray]:
    """The roles' heads again, on the vectors that the product computes."""
    embedder = LocalEmbedder(parse_name(name), Silent(), CODING_TUNINGS[name])
    vectors = torch.from_numpy(embedder.embed([clause.text for clause in clauses])[0])
    rows = torch.column_stack([vectors, torch.ones(len(vectors))])
    roles = torch.tensor([ROLES.index(clause.role) for clause in clauses])
    heads = torch.zeros(len(ROLES), rows.shape[1], requires_grad=True)
    optimizer = torch.optim.LBFGS([heads], max_iter=300, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        total = torch.nn.functional.cross_entropy(rows @ heads.T, roles, reduction="sum")
        total = total + ROLE_PENALTY * heads[:, :-1].square().sum()
        total.backward()
        return total

    optimizer.step(loss)
    fitted = zip(ROLES, heads.detach().numpy(), strict=True)
    return {f"scale.{role.lower()}": head for role, head in fitted}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("restaurants", type=Path)
    parser.add_argument("--multilingual", action="store_true")
    parser.add_argument("--roles-only", action="store_true", help="keep the tuning that is there")
    options = parser.parse_args()
    name = MULTILINGUAL_EMBEDDER if options.multilingual else ENGLISH_CODER
    files = {path.stem: read_subjects(path) for path in sorted(FOLDER.glob("*.txt"))}
    general = [*files.pop("general")[0].clauses, *files.pop("elsewhere")[0].clauses]
    if not options.multilingual:
        del files["other_languages"]
    # Most of what is coded reads like these.
    files["embedded_panel"] *= 2
    subjects = [subject for of_file in files.values() for subject in of_file]
    path = CODING_TUNINGS[name]
    if not options.roles_only:
        opinions = read_opinions(options.restaurants, english_only=not options.multilingual)
        save_file(tune(name, subjects, general, opinions), path)
    clauses = general + [clause for subject in subjects for clause in subject.clauses]
    save_file(load_file(path) | fit_roles(name, clauses), path)


if __name__ == "__main__":
    main()
