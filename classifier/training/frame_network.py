"""The frame tagger's network and its training. Needs PyTorch and the onnx package."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from onnxruntime.quantization import quantize_dynamic
from torch import nn

from classifier.frame.tagger import NETWORK, PIECES, Tag
from classifier.frame.tokens import TRAIT_VALUES
from classifier.linear_head import Floats
from classifier.training.frame_targets import UNKNOWN_JOIN, Example
from medtext.encoder import DIMENSIONS
from medtext.pieces import save_table, word_vectors

WIDTH, MEMORY, EPOCHS, BATCH = 80, 64, 6, 32
MEMBERS = 4  # networks err differently, so their mean is both better and steadier than any one
DROPOUT = 0.25
STATE_SCALE = 2.5  # brings the encoder's states to the size of the word vectors
Batch = tuple[Any, ...]  # tensors of word vectors, states, traits, allowed tags and joins


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self, traits: int) -> None:
        super().__init__()
        self.states = nn.Linear(DIMENSIONS, WIDTH)
        self.traits = nn.Embedding(traits * TRAIT_VALUES, WIDTH)
        nn.init.normal_(self.traits.weight, std=0.15)
        self.layers = nn.ModuleList(
            nn.LSTM(width, MEMORY, batch_first=True, bidirectional=True) for width in (2 * WIDTH, 2 * MEMORY)
        )
        self.out = nn.Linear(2 * MEMORY + 2 * WIDTH, len(Tag) + 1)

    def forward(self, words: Any, states: Any, traits: Any) -> Any:
        known = self._sometimes_hidden(self.traits(traits), 0.05).sum(2)
        read = self._sometimes_hidden(self.states(self._thinned(STATE_SCALE * states)), 0.2)
        tokens = context = self._thinned(torch.cat([self._sometimes_hidden(words, 0.2) + known, read + known], -1))
        for layer in self.layers:
            context = self._thinned(layer(context)[0])
        return self.out(torch.cat([context, tokens], -1))

    def _thinned(self, vectors: Any) -> Any:
        """Dropout with one mask for a whole text."""
        return vectors * nn.functional.dropout(torch.ones_like(vectors[:, :1]), DROPOUT) if self.training else vectors

    def _sometimes_hidden(self, vectors: Any, share: float) -> Any:
        """Hiding whole vectors makes it lean on context, as it must for words that it never saw."""
        return vectors * (torch.rand(*vectors.shape[:-1], 1) > share) / (1 - share) if self.training else vectors


class Committee(nn.Module):  # type: ignore[misc]
    """What the product runs. The members share a projection of the word vectors, which is folded into the table."""

    def __init__(self, traits: int) -> None:
        super().__init__()
        self.members = nn.ModuleList(Network(traits) for _ in range(MEMBERS))

    def forward(self, words: Any, states: Any, traits: Any) -> Any:
        scores = torch.stack([member(words, states, traits) for member in self.members])
        return scores[..., :-1].softmax(-1).mean(0), scores[..., -1].sigmoid().mean(0)


def train(examples: Sequence[Example], table: Floats, folder: Path) -> None:
    torch.manual_seed(0)
    order, data = random.Random(0), [_tensors(example, table) for example in examples]
    committee, project = Committee(data[0][2].shape[1]), nn.Linear(DIMENSIONS, WIDTH, bias=False)
    projections = [project.weight, *(member.states.weight for member in committee.members)]
    others = [weights for name, weights in committee.named_parameters() if not name.endswith("states.weight")]
    groups = [{"params": others}, {"params": projections, "weight_decay": 1.0}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.15, fused=True)
    steps = EPOCHS * len(range(0, len(data), BATCH))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [8e-3, 1.5e-3], steps, pct_start=0.15)
    for _ in range(EPOCHS):
        for batches in zip(*(_batches(data, order) for _ in committee.members), strict=True):
            optimiser.zero_grad()
            for member, (words, states, traits, allowed, joins) in zip(committee.members, batches, strict=True):
                with torch.autocast("cpu", torch.bfloat16):
                    scores = member(project(words), states, traits)
                _loss(scores.float(), allowed, joins).backward()
                nn.utils.clip_grad_norm_(member.parameters(), 1)
            optimiser.step()
            schedule.step()
    save_table(table @ project.weight.detach().numpy().T, folder / PIECES)
    _save(committee.eval(), data[0], folder / NETWORK)


def _tensors(example: Example, table: Floats) -> Batch:
    inputs = example.inputs
    arrays = (word_vectors(inputs.pieces, table), inputs.states, inputs.traits, example.allowed, example.joins)
    return tuple(map(torch.from_numpy, arrays))


def _batches(data: Sequence[Batch], order: random.Random) -> Iterator[Batch]:
    by_length = sorted(order.sample(data, len(data)), key=lambda example: len(example[0]))
    batches = [by_length[at : at + BATCH] for at in range(0, len(data), BATCH)]
    return map(_padded, order.sample(batches, len(batches)))


def _padded(batch: Sequence[Batch]) -> Batch:
    columns = zip(zip(*batch, strict=True), (0, 0, 0, True, UNKNOWN_JOIN), strict=True)
    return tuple(nn.utils.rnn.pad_sequence(column, True, filling) for column, filling in columns)


def _loss(scores: Any, allowed: Any, joins: Any) -> Any:
    """Any of a token's allowed tags is right."""
    right = scores[..., :-1].log_softmax(-1).masked_fill(~allowed, -1e4).logsumexp(-1)
    known = joins != UNKNOWN_JOIN
    joining = nn.functional.binary_cross_entropy_with_logits(scores[..., -1][known], joins[known], reduction="sum")
    return (joining / 2 - right.sum()) / BATCH


def _save(committee: Committee, sample: Batch, path: Path) -> None:
    inputs = (torch.zeros(1, len(sample[0]), WIDTH), sample[1][None], sample[2][None])
    axes = {name: {1: "tokens"} for name in ("words", "states", "traits")}
    torch.onnx.export(committee, inputs, str(path), input_names=list(axes), dynamic_axes=axes, dynamo=False)
    quantize_dynamic(path, path, op_types_to_quantize=["LSTM", "MatMul"], per_channel=True)
