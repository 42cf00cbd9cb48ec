"""What the sentence encoder makes of a text. One run serves its type, its alarm and its frame, unless it is long."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from medtext.concept import Span
from medtext.encoder import Encoder, Vector

SENTENCE_END = re.compile(r"(?<=[.?!;])\s+|\n")
OPENER = re.compile(
    r"(?:^|, )(?:and |but |so )?"
    r"(?=(?:what|which|why|how|when|where|who|is|are|can|could|should|would|will|do|does|did)\b)",
    re.IGNORECASE,
)
WORD_OR_MARK = re.compile(r"[^\W_]+|\S")  # as the encoder parts a text before it cuts words into pieces
MAX_TOKENS = 64
WINDOW = 100  # pieces of a long text that are read together


def question_clause(text: str) -> str:
    """The part that asks, without the case history before it. Keywords and statements are kept whole."""
    sentences = [sentence for sentence in SENTENCE_END.split(text.strip()) if sentence]
    asked = [sentence for sentence in sentences if sentence.endswith("?") or OPENER.match(sentence)]
    if not asked:
        return text.strip()
    opener = OPENER.search(asked[0])
    return " ".join([asked[0][opener.end() if opener else 0 :], *asked[1:]])


def meaning(text: str, encoder: Encoder) -> Vector:
    """A unit vector for the text, with its question first."""
    mean: Vector = _first_states(_opening(text) + text, encoder).mean(axis=0)
    return mean / np.linalg.norm(mean)


def meanings_within(text: str, spans: Sequence[Span], encoder: Encoder) -> Vector:
    """A row for each span: the mean state of its word pieces, read in their context."""
    starts, sums = _summed_states(text, encoder)
    first, last = (np.searchsorted(starts, [getattr(span, edge) for span in spans]) for edge in ("start", "end"))
    rows: Vector = (sums[last] - sums[first]) / np.maximum(last - first, 1).astype(np.float32)[:, None]
    return rows


def _opening(text: str) -> str:
    asked = question_clause(text)
    return "" if asked == text else f"{asked} "


@lru_cache(maxsize=2)  # a text, and one of its questions
def _first_states(text: str, encoder: Encoder) -> Vector:
    return encoder.token_states(text, MAX_TOKENS)


@lru_cache(maxsize=1)
def _summed_states(text: str, encoder: Encoder) -> tuple[list[int], Vector]:
    """Where each piece's word starts, and the running sum of the pieces' states."""
    opening = _opening(text)
    starts, skipped = _piece_starts(text, encoder), len(_piece_starts(opening, encoder))
    if skipped + len(starts) + 2 <= MAX_TOKENS:
        states = [_rows(_first_states(opening + text, encoder), len(starts), skipped)]
    else:
        windows = -(-len(starts) // WINDOW)
        cuts = [starts[len(starts) * at // windows] for at in range(windows)]
        parts = [text[start:end] for start, end in pairwise([*cuts, len(text)])]
        states = [_rows(encoder.token_states(part), len(_piece_starts(part, encoder))) for part in parts]
    joined = np.concatenate(states)
    return starts, np.cumsum(np.concatenate([np.zeros_like(joined[:1]), joined]), axis=0)


def _piece_starts(text: str, encoder: Encoder) -> list[int]:
    return [word.start() for word in WORD_OR_MARK.finditer(text) for _ in encoder.pieces(word[0])]


def _rows(states: Vector, count: int, skipped: int = 0) -> Vector:
    """Those after the opening mark. In some scripts the encoder finds fewer pieces than the words have alone."""
    return states.take(range(1 + skipped, 1 + skipped + count), axis=0, mode="clip")
