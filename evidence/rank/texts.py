"""The candidates' words in a few arrays, so that a word is found in all of them at once.

Scores are worked out from these, not taken from the index, whose own drift as records are rewritten.
"""

import math
import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from medtext.words import base_form, fold, stem
from retrieval.facets import content_words

Numbers = NDArray[np.float64]
Places = NDArray[np.intp]

PLAIN = bytes(ord(chr(code).lower()) if code < 128 and chr(code).isalnum() else 32 for code in range(256))
BRITISH = ((b"ae", b"e"), (b"oe", b"e"), (b"our", b"or"))
ACCENTS = re.compile("[\u0300-\u036f]")
GAP = b" 0000000" * 3 + b" "  # keeps a phrase from running on into the next text
KEY_BYTES = 8
SHORTEST_ROOT = 4
LONGEST_ENDING = 5


def plain(text: str) -> bytes:
    if not text.isascii():
        text = ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    letters = text.encode("ascii", "replace").translate(PLAIN)
    for british, american in BRITISH:
        letters = letters.replace(british, american)
    return letters


class Word(Struct, frozen=True):
    """Matches the words that start with `root` and are no longer than `longest`."""

    root: bytes
    longest: int

    @property
    def rarity(self) -> float:
        """Inverse document frequency in clinical abstracts. A fixed table, so that no library shifts it."""
        counts = word_counts()
        return math.log(counts[b""] / (counts.get(self.root, 0) + 2))


@lru_cache(1 << 14)
def word_of(text: str) -> Word:
    typed, single = plain(fold(text)).replace(b" ", b"")[: 4 * KEY_BYTES], plain(base_form(text)).strip()
    stemmed = plain(stem(text))
    root = next(typed[:size] for size in range(len(typed), -1, -1) if stemmed.startswith(typed[:size]))
    if len(root) > SHORTEST_ROOT and root.endswith(b"y"):
        root = root[:-1]
    if len(root) >= SHORTEST_ROOT and root.isalpha():
        ending = LONGEST_ENDING if len(root) > SHORTEST_ROOT else 3
        return Word(root, max(len(typed) + 1, len(root) + ending))
    root = single if typed.startswith(single) else typed
    return Word(root, len(root) + (len(root) > 2 and root.isalpha()))


def word_set(text: str) -> set[Word]:
    return set(map(word_of, content_words(text)))


@cache
def word_counts() -> dict[bytes, int]:
    """In how many abstracts each root occurs; the empty root counts them all."""
    lines = files("evidence.rank").joinpath("data/word_counts.tsv").read_bytes().splitlines()
    return {root: int(count) for root, _, count in (line.partition(b"\t") for line in lines if line[:1] != b"#")}


class Texts:
    """Each candidate has the same number of fields. Counts come as one row a candidate and one column a field."""

    def __init__(self, fields: Sequence[Sequence[str]], width: int) -> None:
        self._shape = (len(fields), width)
        pieces = [plain(text) for row in fields for text in row]
        self._bytes = b" " + GAP.join(pieces) + b" " * 2 * KEY_BYTES
        letters = np.frombuffer(self._bytes, np.uint8) != 32
        edges = np.flatnonzero(letters[1:] != letters[:-1]) + 1
        self._starts, self._lengths = edges[::2], edges[1::2] - edges[::2]
        self._windows: NDArray[np.uint64] = np.ndarray(
            len(self._bytes) - KEY_BYTES + 1, "<u8", self._bytes, strides=(1,)
        )
        self._keys = self._windows[self._starts]
        self._firsts = np.searchsorted(self._starts, np.cumsum([0, *(len(piece) + len(GAP) for piece in pieces)]))
        self.lengths = np.diff(self._firsts).reshape(self._shape).astype(np.float64)
        self._found: dict[Word, Places] = {}

    def places(self, word: Word) -> Places:
        """Where it stands, counting words from the start of the first text."""
        if word not in self._found:
            head, tail = word.root[:KEY_BYTES], word.root[KEY_BYTES : 2 * KEY_BYTES]
            places = np.flatnonzero(_starts_with(self._keys, head))
            places = places[self._lengths[places] <= word.longest]
            if tail:
                places = places[_starts_with(self._windows[self._starts[places] + KEY_BYTES], tail)]
            self._found[word] = places
        return self._found[word]

    def together(self, words: Sequence[Word], reach: int) -> Places:
        """The places of the last word that have all the others within `reach` words, on either side."""
        places = self.places(words[-1])
        for others in map(self.places, words[:-1]):
            places = places[np.searchsorted(others, places - reach) < np.searchsorted(others, places + reach, "right")]
        return places

    def count(self, places: Places) -> Numbers:
        return np.diff(np.searchsorted(places, self._firsts)).reshape(self._shape).astype(np.float64)


def _starts_with(keys: NDArray[np.uint64], root: bytes) -> NDArray[np.bool_]:
    found: NDArray[np.bool_] = keys & np.uint64(256 ** len(root) - 1) == np.uint64(int.from_bytes(root, "little"))
    return found
