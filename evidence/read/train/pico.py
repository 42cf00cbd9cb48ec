"""The PICO tagger, learnt from EBM-NLP's crowd labels. Needs PyTorch and the onnx package."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import nn

from classifier.linear_head import Floats
from evidence.read.pico import tagged_lines
from evidence.read.tagger import LABELS, TRAIT_VALUES, token_traits
from evidence.read.train.corpora import Row, gold_tokens, prepared
from medtext.pieces import save_table, word_vectors
from medtext.toolkit import Toolkit

WIDTH, MEMORY, EPOCHS, BATCH = 96, 80, 12, 12
Example = tuple[Any, Any, Any]  # tensors of word vectors, traits and labels


class Network(nn.Module):  # type: ignore[misc]
    """What the product runs. The projection of the word vectors is folded into their table instead."""

    def __init__(self, traits: int) -> None:
        super().__init__()
        self.traits = nn.Embedding(traits * TRAIT_VALUES, WIDTH)
        nn.init.normal_(self.traits.weight, std=0.1)
        self.lstm = nn.LSTM(WIDTH, MEMORY, batch_first=True, bidirectional=True)
        self.drop = nn.Dropout(0.25)
        self.out = nn.Linear(2 * MEMORY, len(LABELS) + 1)

    def scores(self, words: Any, traits: Any) -> Any:
        return self.out(self.drop(self.lstm(self.drop(words + self.traits(traits).sum(2)))[0]))

    def forward(self, words: Any, traits: Any) -> Any:
        return self.scores(words, traits).softmax(-1)[..., :-1]


def examples(rows: Sequence[Row], toolkit: Toolkit, table: Floats) -> list[Example]:
    pieces, made = toolkit.encoder.pieces, []
    for row in rows:
        lines = tagged_lines(prepared(" ".join(row["tokens"]), toolkit))
        gold = {at: LABELS.index(label) for start, end, label in gold_tokens(row) if label for at in range(start, end)}
        labels = [gold.get(start, len(LABELS)) for line in lines for start, _ in line.spans]
        words = word_vectors([pieces(word) for line in lines for word in line.shapes], table)
        made.append((torch.from_numpy(words), torch.from_numpy(token_traits(lines)), torch.tensor(labels)))
    return made


def train(data: Sequence[Example], table: Floats, folder: Path) -> None:
    torch.manual_seed(0)
    order = random.Random(0)
    network, project = Network(data[0][1].shape[1]), nn.Linear(table.shape[1], WIDTH, bias=False)
    by_length = sorted(data, key=lambda example: len(example[2]))
    batches = [_padded(by_length[at : at + BATCH]) for at in range(0, len(data), BATCH)]
    groups = [{"params": network.parameters()}, {"params": project.parameters(), "weight_decay": 1.0}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [8e-3, 2e-3], EPOCHS * len(batches), pct_start=0.15)
    for _ in range(EPOCHS):
        for words, traits, labels in order.sample(batches, len(batches)):
            # Hiding whole words makes it lean on context, as it must for words that it never saw.
            shown = torch.rand(*labels.shape, 1) > 0.15
            scores = network.scores(project(words) * shown / 0.85, traits)
            optimiser.zero_grad()
            nn.functional.cross_entropy(scores.flatten(0, 1), labels.flatten()).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
            schedule.step()
    _save(network.eval(), table @ project.weight.detach().numpy().T, data[0], folder)


def _padded(batch: Sequence[Example]) -> Example:
    words, traits, labels = zip(*batch, strict=True)
    pad = nn.utils.rnn.pad_sequence
    return pad(words, True), pad(traits, True), pad(labels, True, -100)


def _save(network: Network, table: Floats, sample: Example, folder: Path) -> None:
    save_table(table, folder / "pico_pieces.npz")
    inputs = (torch.zeros(1, len(sample[1]), WIDTH), sample[1][None])
    names, axes = ["words", "traits"], {"words": {1: "tokens"}, "traits": {1: "tokens"}}
    torch.onnx.export(network, inputs, str(folder / "pico.onnx"), input_names=names, dynamic_axes=axes, dynamo=False)
