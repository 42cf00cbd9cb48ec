"""Every ranker but two is a weighted sum of signals. The fusion's weights are learned; see training.py."""

from functools import cache
from pathlib import Path

import msgspec

Weights = dict[str, float]

FOLDER = Path(__file__).parent / "data"
FUSION_FILE = FOLDER / "fusion.toml"


@cache
def shipped_fusion() -> Weights:
    return msgspec.toml.decode(FUSION_FILE.read_bytes(), type=Weights)


@cache
def single_rankers() -> dict[str, Weights]:
    return msgspec.toml.decode((FOLDER / "rankers.toml").read_bytes(), type=dict[str, Weights])
