"""Emergencies told in words that no cue foresees: "dad is grey and clutching his chest".

A support vector machine weighs a text's words, its signs (`words/alarm.toml`) and how near its meaning is to the
examples'. Meaning alone hears the topic and misses the urgency: it takes any small child for a poisoned one.
"""

from functools import cache, cached_property
from pathlib import Path

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from classifier.ely.features import word_cues
from classifier.linear_head import Features, Floats, LinearHead
from classifier.meaning import meaning
from classifier.words import cue, cue_before, cues_named
from medtext.encoder import DIMENSIONS, Encoder

WEIGHTS = Path(__file__).with_name("alarm.npz")
LANDMARKS = Path(__file__).with_name("alarm_landmarks.npy")
CALM = "none"
ALARMING = -0.25  # a little on the calm side of the boundary, since a miss costs more than a false alarm
MOST_OF_A_SIGN = 3
SHORT_TEXT = 14  # words; a longer text has more signs by chance


class Alarm(Struct, frozen=True, dict=True):
    head: LinearHead  # scores "alarming" and "poisoning"; its vector is the nearness to each landmark, then the signs
    landmarks: NDArray[np.int8]  # the meanings of the support vectors

    @cached_property
    def _points(self) -> Floats:
        return unit_rows(self.landmarks)

    def sounds_like(self, features: Features) -> str | None:
        """ "poisoning", "emergency" or None."""
        meant, signs = np.split(features.vector, [DIMENSIONS])
        vector = np.concatenate([nearness(meant, self._points), signs])
        alarming, poisoning = self.head.scores(Features(features.keys, vector))
        if alarming < ALARMING:
            return None
        return "poisoning" if poisoning > 0 else "emergency"


@cache
def shipped_alarm() -> Alarm:
    return Alarm(LinearHead.from_bytes(WEIGHTS.read_bytes()), np.load(LANDMARKS))


def alarm_features(text: str, encoder: Encoder) -> Features:
    return Features.of(word_cues(text), np.concatenate([meaning(text, encoder), _signs(text)]))


def unit_rows(landmarks: NDArray[np.int8]) -> Floats:
    points = landmarks.astype(np.float32)
    unit: Floats = points / np.linalg.norm(points, axis=1, keepdims=True)
    return unit


def nearness(meanings: Floats, points: Floats) -> Floats:
    """A Gaussian kernel on unit vectors."""
    near: Floats = np.exp(2 * (meanings @ points.T - 1))
    return near


def _signs(text: str) -> Floats:
    counts = [
        sum(not cue_before("denied", text, sign.start()) for sign in cue(name).finditer(text))
        for name in cues_named("sign_of_")
    ]
    signs: Floats = np.sqrt(np.minimum(counts, MOST_OF_A_SIGN) / max(1, len(text.split()) / SHORT_TEXT), dtype="f")
    return signs
