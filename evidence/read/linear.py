"""Linear models over named features. Only a hash of each name is stored."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from classifier.linear_head import Floats, known_rows, softmax

WEIGHTS = Path(__file__).parent / "weights"


def hashed(features: Iterable[str]) -> list[int]:
    return sorted(set(map(crc32, map(str.encode, features))))


def with_pairs(words: Sequence[str], prefix: str = "") -> list[str]:
    """Each word and each pair of neighbours, as features."""
    return [prefix + word for word in words] + [f"{prefix}{a} {b}" for a, b in pairwise(words)]


@dataclass(frozen=True)
class LinearModel:
    keys: NDArray[np.uint32]  # sorted
    weights: Floats  # a row per key, a column per label
    labels: tuple[str, ...]
    transitions: Floats = field(default_factory=lambda: np.zeros((0, 0), np.float32))  # of a chain

    def scores(self, features: Iterable[str]) -> Floats:
        rows = known_rows(self.keys, np.array(hashed(features), dtype=np.uint32))
        scores: Floats = self.weights.take(rows, axis=0).sum(axis=0)
        return scores

    def probabilities(self, features: Iterable[str]) -> dict[str, float]:
        return dict(zip(self.labels, softmax(self.scores(features)).tolist(), strict=True))

    def save(self, name: str) -> None:
        np.savez_compressed(
            WEIGHTS / f"{name}.npz",
            keys=self.keys,
            weights=self.weights.astype(np.float16),
            labels=np.array(self.labels),
            transitions=self.transitions,
        )


@cache
def shipped(name: str) -> LinearModel:
    with np.load(WEIGHTS / f"{name}.npz") as saved:
        return LinearModel(
            saved["keys"], saved["weights"].astype(np.float32), tuple(saved["labels"].tolist()), saved["transitions"]
        )
