"""The model as PyTorch trains it, and its export. `train` runs this in another Python, which lacks Curbside."""

import json
import random
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model
from torch import nn
from transformers import AutoModelForSequenceClassification

BASE = "cross-encoder/ms-marco-MiniLM-L6-v2"
EPOCHS, BATCH, RATE = 3, 24, 1.2e-4


class Network(nn.Module):  # type: ignore[misc]
    """Gives three logits: that the sentence is of use, that it fully answers, and that it could mislead."""

    def __init__(self, marks: int) -> None:
        super().__init__()
        base = AutoModelForSequenceClassification.from_pretrained(BASE)
        self.bert, width = base.bert, base.config.hidden_size
        self.bert.embeddings.word_embeddings.requires_grad_(False)
        self.marks, self.out = nn.Embedding(marks, width), nn.Linear(width, 3)
        nn.init.zeros_(self.marks.weight)
        with torch.no_grad():  # the base's own sense of relevance is the starting point
            self.out.weight.copy_(base.classifier.weight * torch.tensor([[0.3], [0.3], [0.0]]))
            self.out.bias.copy_(torch.tensor([-1.0, -2.0, -1.5]))

    def forward(self, inputs: Any, mask: Any = None) -> Any:
        pieces, sides, marks = inputs.unbind(1)
        embed = self.bert.embeddings
        places = embed.position_embeddings.weight[: pieces.shape[1]]
        summed = embed.word_embeddings(pieces) + embed.token_type_embeddings(sides) + places + self.marks(marks)
        states = embed.dropout(embed.LayerNorm(summed))
        *layers, last = self.bert.encoder.layer
        for layer in layers:
            states = _attend(layer, states, states, mask)
        return self.out(self.bert.pooler(_attend(last, states[:, :1], states, mask)))


def _attend(layer: Any, asking: Any, states: Any, mask: Any) -> Any:
    """One BERT layer, worked out only for the `asking` positions: the last layer needs just the first."""
    own = layer.attention.self
    shape = (own.num_attention_heads, own.attention_head_size)
    query, key, value = (
        one.unflatten(-1, shape).transpose(1, 2) for one in (own.query(asking), own.key(states), own.value(states))
    )
    scores = query @ key.transpose(2, 3) / shape[1] ** 0.5  # on a CPU this trains faster than the fused kernel
    weights = (scores if mask is None else scores.masked_fill(~mask, -1e4)).softmax(-1)
    mixed = (weights @ value).transpose(1, 2).flatten(2)
    attended = layer.attention.output(mixed, asking)
    return layer.output(layer.intermediate(attended), attended)


def fit(inputs: Sequence[Any], labels: Sequence[int], marks: int) -> Network:
    torch.manual_seed(0)
    order, network = random.Random(0), Network(marks)
    groups = [
        {"params": [weight for weight in network.bert.parameters() if weight.requires_grad]},
        {"params": [*network.marks.parameters(), *network.out.parameters()]},
    ]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.01, fused=True)
    steps = EPOCHS * -(-len(inputs) // BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, [RATE, 8 * RATE], steps, pct_start=0.08, anneal_strategy="linear", cycle_momentum=False
    )
    targets = torch.tensor([[label >= 2, label == 3, label == 0] for label in labels], dtype=torch.float32)
    network.train()
    for _ in range(EPOCHS):
        by_length = sorted(range(len(inputs)), key=lambda row: inputs[row].shape[1] + 8 * order.random())
        batches = [by_length[at : at + BATCH] for at in range(0, len(inputs), BATCH)]
        for rows in order.sample(batches, len(batches)):
            batch = nn.utils.rnn.pad_sequence([inputs[row].T for row in rows], True).transpose(1, 2)
            with torch.autocast("cpu"):
                logits = network(batch, batch[:, None, None, 0] > 0)
            optimiser.zero_grad()
            nn.functional.binary_cross_entropy_with_logits(logits.float(), targets[rows]).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            optimiser.step()
            schedule.step()
    network.eval()
    return network


def export(network: Network, sample: Any, path: Path) -> None:
    with TemporaryDirectory() as folder:
        plain = str(Path(folder) / "plain.onnx")
        example, axes = (sample[None],), {"inputs": {2: "pieces"}}
        torch.onnx.export(network, example, plain, input_names=["inputs"], dynamic_axes=axes, dynamo=False)
        optimize_model(plain, opt_level=0).save_model_to_file(plain)
        quantize_dynamic(
            plain,
            path,
            ["MatMul", "Gather"],
            per_channel=True,
            reduce_range=True,
            extra_options={"DefaultTensorType": 1},
        )


if __name__ == "__main__":
    given = json.load(sys.stdin)
    tensors = [torch.tensor(one) for one in given["inputs"]]
    export(fit(tensors, given["labels"], given["marks"]), tensors[0], Path(sys.argv[1]))
