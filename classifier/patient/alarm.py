"""Emergencies told in words that no cue foresees: "dad is grey and clutching his chest"."""

from functools import cache
from pathlib import Path

from classifier.ely.features import meaning, word_cues
from classifier.linear_head import Features, LinearHead
from medtext.encoder import Encoder

WEIGHTS = Path(__file__).with_name("alarm.npz")
CALM = "none"
ALARMING = 0.5


@cache
def shipped_head() -> LinearHead:
    return LinearHead.from_bytes(WEIGHTS.read_bytes())


def alarm_features(text: str, encoder: Encoder) -> Features:
    return Features.of(word_cues(text), meaning(text, encoder))


def sounds_like(features: Features, head: LinearHead) -> str | None:
    """ "poisoning", "emergency" or None."""
    kinds = head.probabilities(features)
    is_alarming = 1 - kinds.pop(CALM) >= ALARMING
    return max(kinds, key=kinds.__getitem__) if is_alarming else None
