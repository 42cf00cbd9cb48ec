"""A small BiLSTM that gives each token's probability of naming the population, an intervention or an outcome."""

from collections import Counter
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
_PLACES = (Role.TITLE, Role.AIM, Role.METHODS, Role.RESULTS, Role.CONCLUSION)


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
    keys = [[_key(word) for word in line.words] for line in lines]
    uses = Counter(key for row in keys for key in row)
    places = {
        role: {key for line, row in zip(lines, keys, strict=True) if line.role is role for key in row}
        for role in _PLACES
    }
    spread = {key: (min(uses[key], 6), *(1 + (key in places[role]) for role in _PLACES)) for key in uses}
    spread[""] = (0,) * (len(_PLACES) + 1)
    rows = []
    for line, row in zip(lines, keys, strict=True):
        kinds = {at: _KINDS[mention.kind] for mention in line.mentions for at in line.positions(mention)}
        depth, role = 0, _ROLES[line.role]
        for at, (word, (start, end)) in enumerate(zip(line.words, line.spans, strict=True)):
            typed = line.text[start - line.start : end - line.start]
            depth = max(depth + (word in "([") - (word in ")]"), 0)
            case = 3 if at == 0 else 0 if typed == word else 1 + typed.istitle()
            rows.append((case, kinds.get(at, 0), role, min(depth, 1), *spread[row[at]]))
    traits = np.array(rows, dtype=np.int64)
    return traits + TRAIT_VALUES * np.arange(traits.shape[1])


@lru_cache(maxsize=30_000)
def _key(word: str) -> str:
    return stem(word) if word[0].isalpha() and not is_stop_word(word) else ""
