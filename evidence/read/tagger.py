"""A small BiLSTM that gives each token's probability of naming the population, an intervention or an outcome."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from classifier.linear_head import Floats
from evidence.read.linear import WEIGHTS
from evidence.read.lines import Line
from evidence.reading import Role
from medtext.concept import Kind
from medtext.encoder import Encoder, open_model
from medtext.pieces import PieceTable
from medtext.words import is_stop_word, stem

LABELS = ("P", "I", "O")
# Every trait has this many rows in the network's table of traits.
TRAIT_VALUES = 24
_KINDS = {kind: number for number, kind in enumerate(Kind, start=1)}
_ROLES = {role: number for number, role in enumerate(Role)}
_PLACES = [_ROLES[role] for role in (Role.TITLE, Role.AIM, Role.METHODS, Role.RESULTS, Role.CONCLUSION)]


class Tagger:
    """A word's vector is made from its word pieces' rows of a table, projected from the encoder's own."""

    def __init__(self, encoder: Encoder, folder: Path = WEIGHTS) -> None:
        self._session = open_model(folder / "pico.onnx")
        self._pieces = encoder.pieces
        self._table = PieceTable(folder / "pico_pieces.npz")

    def probabilities(self, lines: Sequence[Line]) -> Floats:
        """A row for each token of the lines, and a column for each of `LABELS`."""
        vectors = self._table.vectors([self._pieces(word) for line in lines for word in line.shapes])
        inputs = {"words": vectors[None], "traits": token_traits(lines)[None]}
        shares: Floats = self._session.run(None, inputs)[0][0]
        return shares


def token_traits(lines: Sequence[Line]) -> NDArray[np.int64]:
    """What a word's vector cannot say: its capitals, its concept's kind, and where else the record uses it."""
    own = np.hstack([_own_traits(line) for line in lines], dtype=np.int64)
    numbers = {"": 0}
    keys = np.array([numbers.setdefault(key, len(numbers)) for line in lines for key in map(_key, line.words)])
    used_in = np.zeros((len(_ROLES), len(numbers)), np.int64)
    used_in[own[2], keys] = 1
    spread = np.vstack([np.minimum(np.bincount(keys), 6), 1 + used_in[_PLACES]])
    spread[:, numbers[""]] = 0
    traits: NDArray[np.int64] = np.ascontiguousarray(np.vstack([own, spread[:, keys]]).T)
    return traits + TRAIT_VALUES * np.arange(traits.shape[1])


def _own_traits(line: Line) -> list[list[int]]:
    """Each token's case, its concept's kind, its sentence's role, and whether it stands in brackets."""
    count, depth = len(line.words), 0
    typed = [line.text[start - line.start : end - line.start] for start, end in line.spans]
    cases = [0 if one == word else 1 + one.istitle() for one, word in zip(typed, line.words, strict=True)]
    kinds, aside = [0] * count, [0] * count
    for mention in line.mentions:
        for at in line.positions(mention):
            kinds[at] = _KINDS[mention.kind]
    for at, word in enumerate(line.words):
        if depth or word in "([":
            depth += (word in "([") - (word in ")]")
            aside[at] = min(depth, 1)
    return [[3, *cases[1:]][:count], kinds, [_ROLES[line.role]] * count, aside]


@lru_cache(maxsize=30_000)
def _key(word: str) -> str:
    return stem(word) if word[0].isalpha() and not is_stop_word(word) else ""
