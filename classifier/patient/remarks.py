"""Whether a remark speaks against a drug: "X wrecks his gut" does, and "X is drawn up" does not.

A linear model weighs its words and its meaning. It is not told which drug it is, so it holds no view of any.
"""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path

from classifier.linear_head import Features, LinearHead
from medtext.encoder import Encoder

WEIGHTS = Path(__file__).with_name("remarks.npz")
AGAINST = -0.4  # log odds; on the wary side, since to miss an allergy costs more than to pass over a drug
STEM_LETTERS = 5


def speaks_against(before: str, after: str, encoder: Encoder) -> bool:
    """The remark's words on each side of the drug."""
    return bool(_shipped_head().scores(remark_features(before, after, encoder))[0] > AGAINST)


def remark_features(before: str, after: str, encoder: Encoder) -> Features:
    stems = [*_stems(before), "DRUG", *_stems(after)]
    pairs = (" ".join(pair) for pair in pairwise(["^", *stems, "$"]))
    return Features.of([*stems, *pairs], encoder.encode(f"{before}medicine{after}"))


def _stems(text: str) -> list[str]:
    return [word[:STEM_LETTERS] for word in re.findall(r"[a-z']+|0", re.sub(r"[\d.]*\d", "0", text.lower()))]


@cache
def _shipped_head() -> LinearHead:
    return LinearHead.from_bytes(WEIGHTS.read_bytes())
