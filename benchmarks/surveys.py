"""The six surveys of real people, each as a study's keys and people's results.

Each survey's concepts are split once, into a half to develop on and a half to report.
"""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas

DEVELOPMENT, HELD_OUT = 0, 1
# The development half, and the concepts that are in neither half.
OUTSIDE_HELD_OUT = -1
_CONCEPTS_TO_A_HALF = 20
_PERCENTS_OF_USUAL_PRICE = [40, 80, 120, 160, 200]
_PRODUCTS_TO_DEVELOP_ON = 2
# A proposal that few people saw has too noisy a mean.
_FEWEST_VOTES = 100
_STORED_ANSWERS = ["gpt41mini_demographics", "gpt41_full_persona", "gemini25flash_full_persona"]


@dataclass(frozen=True)
class Survey:
    name: str
    keys: dict[str, Any]
    """Of a study: its concepts and its question."""
    counts: pandas.DataFrame
    """How many people chose each point, with a row for each concept's label."""
    baselines: dict[str, pandas.Series] = field(default_factory=dict)
    """Other predictions of each concept, of which only the order and spacing count."""

    @property
    def shares(self) -> pandas.DataFrame:
        return self.counts.div(self.counts.sum(axis=1), axis=0)

    @property
    def means(self) -> pandas.Series:
        return self.shares @ np.arange(1, self.counts.shape[1] + 1)


def _half(concepts: pandas.DataFrame, half: int) -> pandas.DataFrame:
    shuffled = concepts.iloc[np.random.default_rng(0).permutation(len(concepts))]
    if half == OUTSIDE_HELD_OUT:
        return shuffled.drop(_half(concepts, HELD_OUT).index)
    return shuffled[half * _CONCEPTS_TO_A_HALF : (half + 1) * _CONCEPTS_TO_A_HALF]


def _rated(
    name: str, concepts: pandas.DataFrame, counts: pandas.DataFrame, **question: str
) -> Survey:
    keys = {
        "concepts": concepts[["name", "text"]].to_dict("records"),
        "questions": [{"name": "q", "topic": "opinion of it", **question}],
    }
    return Survey(name, keys, counts.loc[concepts["name"]])


def _by_respondent(data: Path, name: str, half: int, **question: str) -> Survey:
    people = pandas.read_csv(data / f"survey_{name}.csv")
    concepts = _half(pandas.read_csv(data / f"survey_{name}_concepts.csv"), half)
    return _rated(name, concepts, pandas.crosstab(people["concept"], people["rating"]), **question)


def _by_count(data: Path, name: str, half: int, **question: str) -> Survey:
    counts = pandas.read_csv(data / f"survey_{name}.csv", index_col="concept")
    concepts = pandas.read_csv(data / f"survey_{name}_concepts.csv")
    has_enough_votes = concepts["name"].map(counts.sum(axis=1)) >= _FEWEST_VOTES
    return _rated(name, _half(concepts[has_enough_votes], half), counts, **question)


def _groceries(data: Path, half: int) -> Survey:
    """People saw random prices around the usual one, which is the one that the panel sees."""
    people = pandas.read_csv(data / "survey_groceries.csv")
    products = _half(pandas.read_csv(data / "survey_groceries_concepts.csv"), half)
    concepts = [
        {"name": row.name, "text": f"{row.text}\nPrice: ${row.regular_price:.2f}"}
        for row in products.itertuples()
    ]
    names = products["name"]
    baselines = {"the cheaper the better": -np.log(products.set_index("name")["regular_price"])}
    for column in _STORED_ANSWERS:
        baselines[column] = people.groupby("concept")[column].mean().loc[names]
    counts = pandas.crosstab(people["concept"], people["bought"]).loc[names]
    return Survey("groceries", {"concepts": concepts}, counts, baselines)


def _grocery_prices(data: Path, half: int) -> Survey:
    cells = pandas.read_csv(data / "survey_grocery_prices.csv")
    products = np.random.default_rng(0).permutation(cells["product"].unique())
    chosen = np.split(products, [_PRODUCTS_TO_DEVELOP_ON])[max(half, DEVELOPMENT)]
    cells = cells[cells["product"].isin(chosen) & cells["price_pct"].isin(_PERCENTS_OF_USUAL_PRICE)]
    cells = cells.assign(shown=cells["price"].map("${:.2f}".format))
    cells.index = cells["product"] + " at " + cells["shown"]
    concepts = [
        {"name": product, "text": product, "prices": list(rows["shown"])}
        for product, rows in cells.groupby("product", sort=False)
    ]
    buyers = (cells["bought"] * cells["base"]).round().astype(int)
    counts = pandas.DataFrame({0: cells["base"] - buyers, 1: buyers})
    baselines = {"the cheaper the better": -np.log(cells["price"])}
    return Survey("grocery_prices", {"concepts": concepts}, counts, baselines)


def load_surveys(data: Path, half: int) -> list[Survey]:
    creativity = str(Path(__file__).with_name("creativity.yaml"))
    return [
        _grocery_prices(data, half),
        _groceries(data, half),
        _by_count(data, "candy", half, text="How much would you like to get this?", scale="liking"),
        _by_count(
            data,
            "town_proposals",
            half,
            text="How much do you agree or disagree with this proposal for your town?",
            scale="agreement",
        ),
        _by_respondent(
            data, "cuisines", half, text="How much do you like this cuisine?", scale="liking"
        ),
        _by_respondent(
            data, "app_ideas", half, text="How creative is this app idea?", scale=creativity
        ),
    ]
