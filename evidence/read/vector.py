"""The one vector that stands for a record."""

from collections.abc import Sequence

import numpy as np

from evidence.reading import Role, Sentence
from medtext.encoder import Encoder

# Half the cost of a whole abstract, and it ranks a little better.
MAX_TOKENS = 128
OPENING_CHARACTERS = 250
MAX_CHARACTERS = 8 * MAX_TOKENS


def vector_text(text: str, sentences: Sequence[Sentence]) -> str:
    """The title, the opening sentence, which tends to name the topic in everyday words, and the last two."""
    title = [s.of(text) for s in sentences if s.role is Role.TITLE]
    body = [s.of(text) for s in sentences if s.role not in (Role.TITLE, Role.OTHER)]
    opening = [sentence[:OPENING_CHARACTERS] for sentence in body[:1]]
    return " ".join([*title, *opening, *body[1:][-2:]])[:MAX_CHARACTERS]


def study_vector(encoder: Encoder, text: str, sentences: Sequence[Sentence]) -> bytes:
    """384 int8 values, scaled to use the whole range."""
    vector = encoder.encode(vector_text(text, sentences), MAX_TOKENS)
    return bytes(np.round(vector * (127 / np.abs(vector).max())).astype(np.int8).tobytes())
