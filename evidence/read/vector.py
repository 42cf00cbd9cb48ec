"""The one vector that stands for a record."""

from collections.abc import Sequence

import numpy as np

from evidence.reading import Role, Sentence
from medtext.encoder import Encoder

# A third of the cost of a whole abstract.
MAX_TOKENS = 96
MAX_CHARACTERS = 8 * MAX_TOKENS


def vector_text(text: str, sentences: Sequence[Sentence]) -> str:
    """The title and the conclusion, or the closing sentences where there is no conclusion."""
    title = [s for s in sentences if s.role is Role.TITLE]
    body = [s for s in sentences if s.role not in (Role.TITLE, Role.OTHER)]
    closing = [s for s in body if s.role is Role.CONCLUSION] or body[-2:]
    return " ".join(s.of(text) for s in (*title, *closing))[:MAX_CHARACTERS]


def study_vector(encoder: Encoder, text: str, sentences: Sequence[Sentence]) -> bytes:
    """384 int8 values, scaled to use the whole range."""
    vector = encoder.encode(vector_text(text, sentences), MAX_TOKENS)
    return np.round(vector * (127 / np.abs(vector).max())).astype(np.int8).tobytes()
