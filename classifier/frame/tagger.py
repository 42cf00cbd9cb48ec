"""A small BiLSTM that gives each token's chance of filling each slot."""

from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from classifier.frame.tokens import TRAIT_VALUES, Setting, Token, spelling, traits
from classifier.linear_head import Floats
from classifier.meaning import meanings_within
from medtext.encoder import Encoder, open_model
from medtext.pieces import PieceTable

FOLDER = Path(__file__).parent
NETWORK, PIECES = "tagger.onnx", "tagger_pieces.npz"


class Tag(IntEnum):
    NONE = 0
    PROBLEM = 1
    EITHER_PROBLEM = 2
    INTERVENTION = 3
    TOGETHER = 4  # one of several interventions that are all required
    COMPARISON = 5
    OUTCOME = 6
    POPULATION = 7


class Tagging(Struct, frozen=True):
    chances: Floats  # a row for each token, a column for each tag
    joins: Floats  # the chance that a token belongs to the same term as the one before


class Inputs(Struct, frozen=True):
    """For each token."""

    pieces: list[list[int]]
    states: Floats  # the encoder's, which know the context but blur the word itself
    traits: NDArray[np.int64]  # rows of the network's table of traits


class Tagger:
    def __init__(self, encoder: Encoder, folder: Path = FOLDER) -> None:
        self._encoder, self._session, self._table = encoder, open_model(folder / NETWORK), PieceTable(folder / PIECES)

    def tag(self, tokens: Sequence[Token], setting: Setting) -> Tagging:
        if not tokens:
            return Tagging(np.zeros((0, len(Tag)), np.float32), np.zeros(0, np.float32))
        inputs = inputs_of(tokens, setting, self._encoder)
        words = self._table.vectors(inputs.pieces)
        arrays = {"words": words[None], "states": inputs.states[None], "traits": inputs.traits[None]}
        chances, joins = self._session.run(None, arrays)
        return Tagging(chances[0], joins[0])


def inputs_of(tokens: Sequence[Token], setting: Setting, encoder: Encoder) -> Inputs:
    values = np.array(traits(tokens, setting), dtype=np.int64)
    return Inputs(
        [encoder.pieces(spelling(token)) for token in tokens],
        meanings_within(setting.whole.text, tokens, encoder),
        values + TRAIT_VALUES * np.arange(values.shape[1]),
    )
