"""Whether a sentence states something that a clinician could use, or only talks about studies and needs."""

from functools import cache
from pathlib import Path

import numpy as np

from evidence.read.linear import hashed, with_pairs
from medtext.encoder import Vector
from medtext.words import WORD, stem

WEIGHTS = Path(__file__).parent / "data" / "usefulness.npz"
SENTENCE_TOKENS = 64


def wording(sentence: str) -> list[int]:
    words = ["0" if word[0].isdigit() else word.lower() for word in WORD.findall(sentence)]
    return hashed([*with_pairs(["^", *words]), *(f"stem {stem(word)}" for word in words)])


@cache
def _weights() -> tuple[dict[int, float], Vector, float]:
    with np.load(WEIGHTS) as saved:
        words = dict(zip(saved["keys"].tolist(), saved["words"].tolist(), strict=True))
        return words, saved["meaning"], float(saved["bias"])


def usefulness(sentence: str, vector: Vector) -> float:
    """A probability. `python -m evidence.compose.train_usefulness` rebuilds the weights."""
    words, meaning, bias = _weights()
    score = bias + float(vector @ meaning) + sum(words.get(key, 0.0) for key in wording(sentence))
    return float(1 / (1 + np.exp(-score)))
