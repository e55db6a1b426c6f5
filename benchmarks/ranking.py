"""Does the embedded default put a plainly good concept above a plainly bad one?

The pairs were written after the prompts were fixed, and nothing is tuned on them.
"""

import argparse
import sys
import tempfile

import ssr_panel as ssr
from ssr_panel.study.defaults import DEFAULT_MODEL

PAIRS = {
    "Umbrella": (
        "A windproof umbrella that folds to pocket size and has a lifetime warranty. $15.",
        "An umbrella made of tissue paper that must be kept dry. $90.",
    ),
    "Coffee": (
        "Freshly roasted coffee, smooth and rich, delivered free. $8 a pound.",
        "Dried coffee grounds that were already brewed once in a hotel. $25 a pound.",
    ),
    "Phone charger": (
        "A phone charger that fills any phone in twenty minutes and never frays. $12.",
        "A phone charger that takes two days to fill a phone and beeps the whole time. $70.",
    ),
    "Pillow": (
        "A soft, washable pillow that stays cool all night, with a 100-night trial. $20.",
        "A pillow filled with gravel that can't be washed or returned. $150.",
    ),
    "Bank account": (
        "A checking account with no fees, free ATMs everywhere and 4% interest.",
        "A checking account with a $45 monthly fee that lets you withdraw only on Tuesdays.",
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--personas", type=int, default=3)
    options = parser.parse_args()
    concepts = [
        {"name": f"{name} {at}", "text": text}
        for name, pair in PAIRS.items()
        for at, text in enumerate(pair)
    ]
    study = ssr.Study(
        concepts=concepts, panel={"size": options.personas}, samples=1, model=options.model
    )
    with tempfile.TemporaryDirectory() as folder:
        means = [row.mean or 0.0 for row in ssr.run(study, folder).results]
    pairs = list(zip(PAIRS, means[::2], means[1::2], strict=True))
    for name, good, bad in pairs:
        print(f"{name}: good {good:.2f}, bad {bad:.2f}")
    right = sum(good > bad for _, good, bad in pairs)
    print(f"{right} of {len(pairs)} pairs in the right order")
    sys.exit(right < len(pairs))


if __name__ == "__main__":
    main()
