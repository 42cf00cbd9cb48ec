"""Rebuilds the network: `python -m evidence.compose.judge.train MODELS_FOLDER TORCH_PYTHON`.

It takes half an hour. The other Python needs torch, transformers, onnx and onnxruntime: transformers cannot share
Curbside's version of tokenizers. Then `python -m benchmarks.bottom_line --train` fits the weights that go with it.
"""

import json
import subprocess
import sys
from pathlib import Path

from evidence.compose.judge.examples import examples
from evidence.compose.judge.model import FOLDER
from evidence.compose.judge.pairs import MARKS, Inputs
from medtext.toolkit import Toolkit

BESIDE = 1


def train(models: Path, torch_python: str) -> None:
    kept: list[tuple[Inputs, int]] = []
    for question, pairs in examples(Toolkit(models)):
        if not question.is_held_out:
            labelled = list(zip(pairs, question.labels.values(), strict=True))
            # Of a question that nothing answers, one sentence teaches as much as all.
            kept += labelled[:1] if set(question.labels.values()) == {BESIDE} else labelled
    inputs, labels = zip(*kept, strict=True)
    given = json.dumps({"inputs": [one.tolist() for one in inputs], "labels": labels, "marks": MARKS})
    command = [torch_python, str(FOLDER.parent / "network.py"), str(FOLDER / "network.onnx")]
    subprocess.run(command, input=given, text=True, check=True)


if __name__ == "__main__":
    train(Path(sys.argv[1]), sys.argv[2])
