"""A linear classifier over hashed cues and a dense vector: trained with scikit-learn, applied with NumPy."""

import io
import zipfile
import zlib
from collections.abc import Iterable

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from medtext.errors import CurbsideError

Floats = NDArray[np.float32]
Keys = NDArray[np.uint32]


class Features(Struct, frozen=True):
    keys: Keys  # hashes of the cues that are present, sorted; weights therefore hold no text
    vector: Floats

    @classmethod
    def of(cls, cues: Iterable[str], vector: Floats | None = None) -> "Features":
        keys = sorted({zlib.crc32(cue.encode(errors="replace")) for cue in cues})
        return cls(np.array(keys, dtype=np.uint32), np.zeros(0, np.float32) if vector is None else vector)

    @property
    def cue_value(self) -> float:
        """Scales the cues to unit length, so that long and short texts weigh the same."""
        return float(max(len(self.keys), 1) ** -0.5)


class LinearHead(Struct, frozen=True):
    labels: tuple[str, ...]
    keys: Keys  # sorted
    cue_weights: NDArray[np.float16]  # a row for each key, a column for each label
    vector_weights: Floats
    bias: Floats

    def scores(self, features: Features) -> Floats:
        cues = self.cue_weights[known_rows(self.keys, features.keys)].sum(axis=0, dtype=np.float32)
        scores: Floats = cues * features.cue_value + features.vector @ self.vector_weights + self.bias
        return scores

    def probabilities(self, features: Features) -> dict[str, float]:
        return dict(zip(self.labels, softmax(self.scores(features)).tolist(), strict=True))

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        np.savez_compressed(buffer, **{name: getattr(self, name) for name in self.__struct_fields__})
        return buffer.getvalue()

    @classmethod
    def from_bytes(cls, stored: bytes) -> "LinearHead":
        try:
            with np.load(io.BytesIO(stored), allow_pickle=False) as arrays:
                labels, *weights = (arrays[name] for name in cls.__struct_fields__)
        except (ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise CurbsideError("The stored classifier is damaged. Go back to an earlier one, or retrain.") from error
        return cls(tuple(labels.tolist()), *weights)


def known_rows(known: Keys, keys: Keys) -> NDArray[np.intp]:
    """The positions in `known` of those `keys` that it holds."""
    rows = known.searchsorted(keys)
    found: NDArray[np.intp] = rows[known.take(rows, mode="clip") == keys]
    return found


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Floats = powers / powers.sum(axis=-1, keepdims=True)
    return shares
