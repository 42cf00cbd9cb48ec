"""Rebuilds the weights that hear an emergency: `python -m classifier.training.alarm MODELS_FOLDER QUESTIONS_FOLDER`.

The alarming examples are model-written. Most calm ones are real: the NLM ClinicalQuestions Collection (Ely and
colleagues), medication questions (Ben Abacha and colleagues) and GARD requests (Roberts and colleagues).
"""

import json
import re
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.svm import SVC

from classifier.linear_head import Features, Floats, LinearHead
from classifier.patient.alarm import CALM, LANDMARKS, WEIGHTS, Alarm, alarm_features, nearness, unit_rows
from classifier.patient.emergencies import find_emergency
from classifier.shorthand import spelt_out
from classifier.training.fitting import common_keys, cue_matrix, vector_matrix
from medtext.datafiles import lines, table
from medtext.encoder import DIMENSIONS
from medtext.toolkit import Toolkit

REAL = {"ely": "original", "unlabelled": "original", "medication": "text", "gard_requests": "text"}  # and their fields
WRITTEN_WEIGHT = 3.0  # against a real question's 1
WORDS_WEIGHT, SIGNS_WEIGHT = 0.5, 0.15  # in the kernel, against the meaning's 1


def labelled(path: Path) -> list[tuple[str, str]]:
    return [(text, kind) for kind, text in table(path)]


def real_questions(folder: Path, *, held_out: bool) -> list[str]:
    """Three in five are trained on, and another is kept for the benchmarks."""
    return [
        json.loads(line)[field]
        for name, field in REAL.items()
        for at, line in enumerate((folder / f"{name}.jsonl").read_text("utf-8").splitlines())
        if at % 5 in ((2,) if held_out else (0, 1, 3))
    ]


def written_texts(name: str) -> list[str]:
    """The texts of a file of examples, without the marks of their slots."""
    texts = [text for line in lines(Path(__file__).with_name(name)) for text in line.split(" | ")]
    return [re.sub(r"\[\w |\]", "", text) for text in texts]


def fit_alarm(rows: Sequence[Features], kinds: Sequence[str], weights: Floats) -> Alarm:
    keys = common_keys(rows, at_least=2)
    words, (meanings, signs) = cue_matrix(rows, keys), np.hsplit(vector_matrix(rows), [DIMENSIONS])
    landmarks = np.round(meanings * 127 / np.abs(meanings).max(axis=1, keepdims=True)).astype(np.int8)
    kernel = (
        nearness(meanings, unit_rows(landmarks))
        + WORDS_WEIGHT * (words @ words.T).toarray()
        + SIGNS_WEIGHT * signs @ signs.T
    )
    is_alarming, is_poisoning = np.array(kinds) != CALM, np.array(kinds) == "poisoning"
    fitted = (_fit(kernel, is_alarming, weights), _fit(kernel, is_poisoning, weights * is_alarming))
    duals, bias = np.stack([dual for dual, _ in fitted], axis=1), np.array([bias for _, bias in fitted], np.float32)
    supports = duals.any(axis=1)
    of_words = (WORDS_WEIGHT * words.T @ duals).astype(np.float16)
    of_vector = np.vstack([duals[supports], SIGNS_WEIGHT * signs.T @ duals])
    used = of_words.any(axis=1)
    return Alarm(
        LinearHead(("alarming", "poisoning"), keys[used], of_words[used], of_vector, bias), landmarks[supports]
    )


def _fit(kernel: Floats, wanted: NDArray[np.bool_], weights: Floats) -> tuple[Floats, float]:
    """Each example's part in the decision, and the bias. Examples of no weight are left out."""
    taught, duals = np.flatnonzero(weights), np.zeros(len(kernel), np.float32)
    machine = SVC(kernel="precomputed").fit(kernel[np.ix_(taught, taught)], wanted[taught], weights[taught])
    duals[taught[machine.support_]] = machine.dual_coef_[0]
    return duals, machine.intercept_[0]


def main(models: Path, questions: Path) -> None:
    toolkit, written = Toolkit(models), labelled(Path(__file__).with_name("alarm_examples.tsv"))
    ordinary = [*real_questions(questions, held_out=False), *written_texts("frame_everyday_examples.txt")]
    labels = dict(written)
    calm = [(text, CALM) for text in ordinary if text not in labels and not find_emergency(text)]
    texts, kinds = zip(*written, *calm, strict=True)
    rows = [alarm_features(spelt_out(text, toolkit.vocabulary).text, toolkit.encoder) for text in texts]
    weights = np.where(np.arange(len(rows)) < len(written), WRITTEN_WEIGHT, 1).astype(np.float32)
    alarm = fit_alarm(rows, kinds, weights)
    WEIGHTS.write_bytes(alarm.head.to_bytes())
    np.save(LANDMARKS, alarm.landmarks)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
