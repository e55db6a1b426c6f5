"""Tune a default embedder to read the built-in scales, and write the difference that ships.

RESTAURANTS is CEBaB as a table, with `text`, `split` and `votes_1` to `votes_5`. The model card in
docs/rater.md describes the result. On two cores, each embedder takes about ten minutes.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas
import torch
import transformers
from safetensors.numpy import save_file

from ssr_panel.models.catalog import open_embedder
from ssr_panel.models.local.tuning import TUNINGS
from ssr_panel.progress import Silent
from ssr_panel.study.examples import listed
from ssr_panel.study.language import ENGLISH_EMBEDDER, MULTILINGUAL_EMBEDDER
from ssr_panel.study.scales import built_in_scales

RANK, BATCH, EPOCHS, MOST_TOKENS = 16, 24, 2, 96
LEARNING_RATE, RIDGE = 1.5e-3, 1.0
# Each epoch takes other reviews, so that they don't outweigh the examples.
REVIEWS_TO_AN_EPOCH = 1500


class Adapted(torch.nn.Module):
    """A frozen layer plus a change of low rank. Reference: Hu et al. (2021), arXiv:2106.09685."""

    def __init__(self, layer: torch.nn.Linear) -> None:
        super().__init__()
        self.layer = layer
        self.down = torch.nn.Parameter(
            torch.randn(RANK, layer.in_features) / layer.in_features**0.5
        )
        self.up = torch.nn.Parameter(torch.zeros(layer.out_features, RANK))

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        return self.layer(rows) + rows @ self.down.T @ self.up.T


def adapt(model: torch.nn.Module) -> dict[str, Adapted]:
    model.requires_grad_(False)
    adapters = {}
    for name, layer in list(model.named_modules()):
        if isinstance(layer, torch.nn.Linear):
            adapters[name] = Adapted(layer)
            model.set_submodule(name, adapters[name])
    return adapters


def changes_of(adapters: dict[str, Adapted]) -> dict[str, np.ndarray]:
    tensors = {}
    for layer, adapter in adapters.items():
        tensors[f"{layer}.weight.up"] = adapter.up.detach().half().numpy()
        tensors[f"{layer}.weight.down"] = adapter.down.detach().half().numpy()
    return tensors


def read_examples(*, english_only: bool) -> pandas.DataFrame:
    """With each one's scale by number, and its position from -1 to 1."""
    tables = [
        pandas.DataFrame(listed(name, english_only=english_only)).assign(scale=number)
        for number, name in enumerate(built_in_scales())
    ]
    return pandas.concat(tables, ignore_index=True)


def read_reviews(path: Path) -> pandas.DataFrame:
    table = pandas.read_csv(path).query("split != 'test'")
    votes = table.filter(like="votes_")
    position = votes @ np.linspace(-1, 1, 5) / votes.sum(axis=1)
    return table.assign(scale=built_in_scales().index("satisfaction"), position=position)


def first_heads(vectors: np.ndarray, examples: pandas.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Ridge regressions. Starting from random heads would wreck what the embedder knows."""
    weights, biases = [], []
    for scale in range(len(built_in_scales())):
        is_own = (examples["scale"] == scale).to_numpy()
        rows, positions = vectors[is_own], examples["position"].to_numpy()[is_own]
        centred = rows - rows.mean(axis=0)
        penalty = RIDGE * 4 * rows.shape[1] * np.eye(rows.shape[1])
        weights.append(np.linalg.solve(centred.T @ centred + penalty, centred.T @ positions))
        biases.append(positions.mean() - rows.mean(axis=0) @ weights[-1])
    return np.array(weights, np.float32), np.array(biases, np.float32)


def batches(table: pandas.DataFrame, random: np.random.Generator) -> list[pandas.DataFrame]:
    """Of like lengths, so that little goes on padding."""
    lengths = table["text"].str.len().to_numpy() * random.uniform(0.9, 1.1, len(table))
    ordered = table.iloc[lengths.argsort()]
    return [ordered[at : at + BATCH] for at in random.permutation(range(0, len(table), BATCH))]


def tune(name: str, reviews: pandas.DataFrame) -> dict[str, np.ndarray]:
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    examples = read_examples(english_only=name == ENGLISH_EMBEDDER)
    embedder = open_embedder(name, base_url=None, watcher=Silent())
    vectors, _ = embedder.embed(examples["text"].tolist())
    # Texts differ in only a sliver of their vectors, so the heads read them standardised.
    centre, spread = vectors.mean(axis=0), float(vectors.std(axis=0).mean())
    first = first_heads((vectors - centre) / spread, examples)
    weights, biases = (torch.nn.Parameter(torch.from_numpy(each)) for each in first)

    tokenizer = transformers.AutoTokenizer.from_pretrained(name.removeprefix("local:"))
    model = transformers.BertModel.from_pretrained(
        name.removeprefix("local:"), add_pooling_layer=False
    ).eval()
    adapters = adapt(model)
    steps = []
    for epoch in range(EPOCHS):
        some_reviews = reviews.sample(REVIEWS_TO_AN_EPOCH, random_state=epoch)
        steps += batches(pandas.concat([examples, some_reviews]), random)
    changes = [each for each in model.parameters() if each.requires_grad]
    optimizer = torch.optim.AdamW([{"params": changes}, {"params": [weights, biases]}])
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer,
        [LEARNING_RATE, LEARNING_RATE / 20],
        total_steps=len(steps),
        pct_start=0.1,
        anneal_strategy="linear",
    )
    losses = []
    for batch in steps:
        texts = [embedder.prefix + text for text in batch["text"]]
        tokens = tokenizer(
            texts, padding=True, truncation=True, max_length=MOST_TOKENS, return_tensors="pt"
        )
        summed = (model(**tokens).last_hidden_state * tokens["attention_mask"][..., None]).sum(1)
        standard = (torch.nn.functional.normalize(summed) - torch.from_numpy(centre)) / spread
        scales = torch.tensor(batch["scale"].tolist())
        read = (standard * weights[scales]).sum(1) + biases[scales]
        loss = torch.nn.functional.mse_loss(read, torch.tensor(batch["position"].tolist()))
        loss.backward()
        torch.nn.utils.clip_grad_norm_(changes, 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if len(losses) % 50 == 0:
            print(f"{len(losses)} of {len(steps)}: {np.mean(losses[-50:]):.3f}", flush=True)

    tensors = changes_of(adapters)
    for number, scale in enumerate(built_in_scales()):
        head = weights[number].detach().numpy() / spread
        bias = biases[number].item() - centre @ head
        tensors[f"scale.{scale}"] = np.append(head, bias).astype(np.float32)
    return tensors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("restaurants", type=Path)
    parser.add_argument("--multilingual", action="store_true")
    options = parser.parse_args()
    name = MULTILINGUAL_EMBEDDER if options.multilingual else ENGLISH_EMBEDDER
    path = TUNINGS[name]
    path.parent.mkdir(exist_ok=True)
    save_file(tune(name, read_reviews(options.restaurants)), path)


if __name__ == "__main__":
    main()
