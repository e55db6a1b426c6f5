"""Synthetic panels against two surveys of real people, from prompt to score.

DATA holds survey_NAME.csv and survey_NAME_concepts.csv, which docs/benchmarks.md credits. Answers
are kept in RUNS and reused. Each survey's concepts are split once into 20 to develop on and 20 to
report, and only --develop shows the first half.
"""

import argparse
import logging
from pathlib import Path

import numpy as np
import pandas

import ssr_panel as ssr
from ssr_panel.analysis.calibration import fit, forecast
from ssr_panel.study.defaults import DEFAULT_MODEL
from ssr_panel.surveys.results import HumanResults

BASELINE = "local:sentence-transformers/all-MiniLM-L6-v2"
SURVEYS = {
    "cuisines": ("How much do you like this cuisine?", "liking"),
    "app_ideas": ("How creative is this app idea?", Path(__file__).with_name("creativity.yaml")),
}
_OPENING = (
    "You are participating in a consumer research survey. {persona}\n\n"
    "You will be shown a product concept and asked about your {topic}. "
)
PROMPTS = {
    "spec": "spec",
    "habits": "habits",
    "candid": {
        "system": _OPENING + "Answer honestly as this person would, in one or two sentences. It is "
        "fine to be critical or indifferent."
    },
    "verdict": {
        "user": "[Product concept: {concept}]\n\n{question}\n\n"
        "Give your own honest verdict in one short sentence."
    },
    "profile": {
        "system": "You are an ordinary consumer filling in a survey. Age: {age}. Gender: {gender}. "
        "Region: {region}. Household income: {income}.\n\n"
        "Answer in the first person, naturally and briefly."
    },
}


class Survey:
    def __init__(self, name: str, options: argparse.Namespace) -> None:
        self.name, self.options = name, options
        concepts = pandas.read_csv(options.data / f"survey_{name}_concepts.csv")
        drawn = concepts.iloc[np.random.default_rng(0).permutation(len(concepts))[:40]]
        self.halves = drawn[:20], drawn[20:]
        self.people = options.data / f"survey_{name}.csv"

    def run(self, half: int, *, demographics: bool = True, **keys: object) -> ssr.Result:
        text, scale = SURVEYS[self.name]
        study = ssr.Study(
            concepts=self.halves[half][["name", "text"]].to_dict("records"),
            questions=[{"name": "q", "text": text, "topic": "opinion of it", "scale": str(scale)}],
            panel={"size": self.options.personas, "demographics": demographics},
            prompt=PROMPTS[self.options.prompt],
            model=self.options.model,
            samples=1,
            max_tokens=60,
            **keys,
        )
        folder = f"{self.name}-{self.options.prompt}{'' if demographics else '-anon'}"
        return ssr.run(study, self.options.runs / folder, max_cost=self.options.max_cost)

    def score(self, label: str, result: ssr.Result) -> tuple:
        scored = ssr.validate(result, self.people, reverse=False).results
        for each in scored:
            low, high = each.intervals.get("attainment", (np.nan, np.nan))
            figures = [
                each.correlation,
                each.ks_similarity,
                each.ks_constant,
                each.error,
                each.bias,
            ]
            print(
                f"{self.name} | {each.name}{label} | "
                f"{each.attainment or np.nan:.0%} ({low:.0%} to {high:.0%}) | "
                + " | ".join("-" if it is None else f"{it:.3f}" for it in figures)
                + f" | {each.pairs_in_order} of {each.pairs_told_apart}",
                f"| {result.answers.excluded}",
                *(f"| {it.attribute}: {it.verdict}" for it in each.effects),
                flush=True,
            )
        return scored


def arrays(agreement) -> tuple[np.ndarray, HumanResults]:
    synthetic = np.array([each.synthetic_distribution for each in agreement.concepts])
    human = np.array([each.human_distribution for each in agreement.concepts])
    return synthetic, HumanResults.of_counts(np.arange(len(human)), 1, human, None)


def calibrated_draws(name: str, developed, held_out) -> None:
    """Fit on some development concepts, and predict all of the held-out ones."""
    (known, their_people), (new, people) = arrays(developed), arrays(held_out)
    random = np.random.default_rng(0)
    for size in (5, 10, 20):
        found = []
        for _ in range(200):
            chosen = random.permutation(len(known)) < size
            fitted = fit(known[chosen], their_people.only(chosen))
            made = [forecast(fitted, mean, 1) for mean in people.measured(new)]
            low, high = np.array([each.prediction_interval for each in made]).T
            low2, high2 = np.array([each.top2_prediction_interval for each in made]).T
            found.append(
                [
                    ssr.ks_similarity([each.distribution for each in made], people.shares).mean(),
                    ssr.ks_similarity(their_people.shares[chosen].mean(0), people.shares).mean(),
                    np.mean((low <= people.means) & (people.means <= high)),
                    np.mean((low2 <= people.top2) & (people.top2 <= high2)),
                ]
            )
        ks, constant, means, boxes = np.mean(found, axis=0)
        print(
            f"{name}, fitted on {size}: KS {ks:.3f}, constant {constant:.3f}, gain "
            f"{ks - constant:+.3f}; 90% intervals cover {means:.0%} of means, {boxes:.0%} of top 2"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("runs", type=Path)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--prompt", default="spec", choices=PROMPTS)
    parser.add_argument("--personas", type=int, default=16)
    parser.add_argument("--max-cost", type=float, default=2.0, help="for each of four run folders")
    parser.add_argument("--develop", action="store_true", help="SSR on the development half")
    parser.add_argument("--ssr-only", action="store_true", help="with demographics, and no other")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    print("survey | arm | attainment | r | KS | constant | error | bias | pairs | excluded")
    for survey in (Survey(name, options) for name in SURVEYS):
        if options.develop:
            for mapping in ("paper", "ordinal"):
                survey.score(f", {mapping}", survey.run(0, mapping=mapping))
            continue
        calibration = options.runs / f"{survey.name}-{options.prompt}.json"
        (developed,) = ssr.validate(first := survey.run(0), survey.people, reverse=False).results
        ssr.calibrate(first, survey.people, calibration, reverse=False)
        survey.score(", ordinal mapping", survey.run(1, mapping="ordinal"))
        survey.score(", baseline embedder", survey.run(1, embedder=BASELINE))
        methods = ["ssr"] if options.ssr_only else ["ssr", "flr", "dlr"]
        held_out, *_ = survey.score("", survey.run(1, methods=methods, calibration=calibration))
        calibrated_draws(survey.name, developed, held_out)
        if not options.ssr_only:
            survey.score(", no demographics", survey.run(1, methods=methods, demographics=False))


if __name__ == "__main__":
    main()
