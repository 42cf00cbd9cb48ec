"""The trained parts: two guesses from cheap signals, the network, and how they are combined."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from evidence.compose.judge.pairs import Inputs
from medtext.encoder import open_model, side_by_side

FOLDER = Path(__file__).parent / "data"


class Guess(NamedTuple):
    """Log odds, from the signals alone."""

    of_use: float
    misleads: float


class Judgment(NamedTuple):
    """The probability of each label, from 0 to 3."""

    misleads: float
    beside: float
    helps: float
    answers: float

    @property
    def use(self) -> float:
        return self.helps + self.answers


@cache
def weights() -> dict[str, Any]:
    return tomllib.loads((FOLDER / "weights.toml").read_text(encoding="utf-8"))


@cache
def _network() -> Any:
    return open_model(FOLDER / "network.onnx")


def guess(signals: Mapping[str, float]) -> Guess:
    tables = (weights()[name] for name in Guess._fields)
    return Guess(*(table["bias"] + sum(table[name] * value for name, value in signals.items()) for table in tables))


def read(pairs: Iterable[Inputs]) -> list[tuple[float, ...]]:
    """The network's logits. Pairs are never batched: int8 scales would make a result depend on its batch."""
    return side_by_side(partial(_logits, _network()), (pair.tobytes() for pair in pairs))


@lru_cache(maxsize=1000)  # health records put the same few questions for patient after patient
def _logits(network: Any, pair: bytes) -> tuple[float, ...]:
    inputs = np.frombuffer(pair, np.int64).reshape(1, 3, -1)
    return tuple(network.run(None, {"inputs": inputs})[0][0].tolist())


def combine(logits: Sequence[float], guessed: Guess) -> Judgment:
    odds = np.exp(np.array(weights()["combined"]) @ [*logits, *guessed, 1.0])
    return Judgment(*(odds / odds.sum()).tolist())
