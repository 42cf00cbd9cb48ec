"""Word vectors that cost no run of the encoder: sums of rows of its table of word pieces, or of a projection of it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


class PieceTable:
    """A projection that was learnt with some network, stored as int8 with a scale for each column."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as saved:
            self._table, self._scale = saved["table"], saved["scale"]

    def vectors(self, words: Sequence[list[int]]) -> Floats:
        scaled: Floats = word_vectors(words, self._table) * self._scale
        return scaled


def word_vectors(words: Sequence[list[int]], table: NDArray[np.generic]) -> Floats:
    lengths = np.array([len(pieces) for pieces in words])
    rows = table.take([piece for pieces in words for piece in pieces], axis=0).astype(np.float32)
    firsts = np.cumsum(lengths) - lengths
    sums = rows[firsts]
    for place in range(1, lengths.max()):  # most words are one piece, so this is quicker than `reduceat`
        longer = np.flatnonzero(lengths > place)
        sums[longer] += rows[firsts[longer] + place]
    vectors: Floats = sums / np.sqrt(lengths, dtype=np.float32)[:, None]
    return vectors


def encoder_table(models_folder: Path) -> Floats:
    """The encoder's own table, standardised. For training: it needs the onnx package."""
    import onnx

    graph = onnx.load(models_folder / "encoder" / "model.onnx").graph
    stored = next(tensor for tensor in graph.initializer if tensor.name.endswith("word_embeddings.weight_quantized"))
    table = onnx.numpy_helper.to_array(stored).astype(np.float32)
    standard: Floats = (table - table.mean(axis=0)) / table.std(axis=0)
    return standard


def save_table(table: Floats, path: Path) -> None:
    scale = (np.abs(table).max(axis=0) / 127).astype(np.float32)
    np.savez(path, table=np.round(table / scale).astype(np.int8), scale=scale)
