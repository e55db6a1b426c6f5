"""Whether indirect answers fall on the right side, and non-answers are told from opinions.

The answers and non-answers are model-written, and nothing was fitted on them. DATA has
gpt4o_answers.csv, a model's real opinions.
"""

import argparse
from pathlib import Path

import pandas

import ssr_panel as ssr
from ssr_panel.rating.non_answers import OpinionJudge

INDIRECT = Path(ssr.__file__).parent / "study" / "data" / "indirect_answers.csv"


def print_sides(path: Path) -> None:
    right = {}
    for scale, answers in pandas.read_csv(path).groupby("scale"):
        right[scale] = {"of": len(answers)}
        for mapping in ("paper", "ordinal", "learned"):
            rated = ssr.Rater(scale, mapping=mapping).rate(answers["text"].tolist())
            lead = rated.means - (rated.scale.start + (rated.scale.points - 1) / 2)
            sides = answers["side"].map({"low": -1, "high": 1}).to_numpy()
            # An answer on the fence has no side, and is right within half a point of the middle.
            is_right = (lead * sides > 0) | (pandas.isna(sides) & (abs(lead) <= 0.5))
            right[scale][mapping] = is_right.sum()
    table = pandas.DataFrame(right).T
    table.loc["all"] = table.sum()
    print(f"{path.name}\n{table}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--also", type=Path, help="more answers, with scale, side and text")
    options = parser.parse_args()
    for path in filter(None, (INDIRECT, options.also)):
        print_sides(path)

    fresh = pandas.read_csv(Path(__file__).parent / "data" / "non_answers.csv")
    english, other = (OpinionJudge(ssr.Rater(language=it).embedder).kind_of for it in ("en", "de"))
    is_english = fresh["language"] == "en"
    kinds = fresh["text"].map(english).where(is_english, fresh["text"].map(other))
    caught = kinds.notna()
    print(f"Non-answers caught: {caught.mean():.1%}", caught.groupby(fresh["language"]).mean())
    opinions = pandas.read_csv(options.data / "gpt4o_answers.csv")["text"].dropna()
    print(f"Opinions lost: {opinions.map(english).notna().sum()} of {len(opinions)}")


if __name__ == "__main__":
    main()
