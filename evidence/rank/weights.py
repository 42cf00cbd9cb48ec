"""Every ranker but two is a weighted sum of signals. The fusion's weights are learned; see training.py."""

from functools import cache
from importlib.resources import files

import msgspec

Weights = dict[str, float]


class Fusion(msgspec.Struct, frozen=True):
    first: Weights  # picks the best hits, for feedback; and the unread records that are worth reading
    final: Weights
    credit: str = ""


@cache
def shipped_fusion() -> Fusion:
    return msgspec.json.decode(files("evidence.rank").joinpath("data/fusion.json").read_bytes(), type=Fusion)


@cache
def single_rankers() -> dict[str, Weights]:
    source = files("evidence.rank").joinpath("data/rankers.toml").read_bytes()
    return msgspec.toml.decode(source, type=dict[str, Weights])
