"""Rebuilds the network: `python -m evidence.compose.judge.train MODELS_FOLDER`, in about half an hour.

Then `python -m benchmarks.bottom_line --train` fits the weights that go with it.
"""

import sys
from pathlib import Path

from evidence.compose.judge.examples import examples
from evidence.compose.judge.model import FOLDER
from evidence.compose.judge.network import export, fit
from evidence.compose.judge.pairs import Inputs
from medtext.toolkit import Toolkit

BESIDE = 1


def train(models: Path) -> None:
    kept: list[tuple[Inputs, int]] = []
    for question, pairs in examples(Toolkit(models)):
        if not question.is_held_out:
            labelled = list(zip(pairs, question.labels.values(), strict=True))
            # Of a question that nothing answers, one sentence teaches as much as all.
            kept += labelled[:1] if set(question.labels.values()) == {BESIDE} else labelled
    inputs, labels = zip(*kept, strict=True)
    export(fit(inputs, labels), inputs[0], FOLDER / "network.onnx")


if __name__ == "__main__":
    train(Path(sys.argv[1]))
