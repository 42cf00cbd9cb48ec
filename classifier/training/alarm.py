"""Rebuilds the weights that hear an emergency: `python -m classifier.training.alarm MODELS_FOLDER QUESTIONS_FOLDER`.

The alarming examples are model-written. Most calm ones are real: the NLM ClinicalQuestions Collection (Ely and
colleagues), medication questions (Ben Abacha and colleagues) and GARD requests (Roberts and colleagues).
"""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from classifier.linear_head import Features, LinearHead
from classifier.patient.alarm import CALM, WEIGHTS, alarm_features
from classifier.patient.emergencies import find_emergency
from classifier.training.fitting import common_keys, cue_matrix, vector_matrix
from medtext.datafiles import table
from medtext.toolkit import Toolkit

WRITTEN_WEIGHT = 5.0  # against a real question's 1


def written_examples() -> list[tuple[str, str]]:
    return [(text, kind) for kind, text in table(Path(__file__).with_name("alarm_examples.tsv"))]


def calm_examples(questions: Path) -> list[tuple[str, str]]:
    """Real questions, but for the few in which a cue finds an emergency."""
    texts = [
        json.loads(line)[field]
        for name, field in (("ely.jsonl", "original"), ("medication.jsonl", "text"), ("gard_requests.jsonl", "text"))
        for line in (questions / name).read_text("utf-8").splitlines()
    ]
    return [(text, CALM) for text in texts if not find_emergency(text)]


def fit_alarm(rows: Sequence[Features], kinds: Sequence[str], is_written: Sequence[bool]) -> LinearHead:
    keys = common_keys(rows, at_least=3)
    matrix = sparse.hstack([cue_matrix(rows, keys), vector_matrix(rows)]).tocsr()
    model = LogisticRegression(C=5, max_iter=1000).fit(matrix, kinds, np.where(is_written, WRITTEN_WEIGHT, 1.0))
    cues, vector = np.split(model.coef_.T.astype(np.float32), [len(keys)])
    labels = tuple(model.classes_.tolist())
    return LinearHead(labels, keys, cues.astype(np.float16), vector, model.intercept_.astype(np.float32))


def main(models: Path, questions: Path) -> None:
    encoder, written = Toolkit(models).encoder, written_examples()
    texts, kinds = zip(*written, *calm_examples(questions), strict=True)
    rows = [alarm_features(text, encoder) for text in texts]
    WEIGHTS.write_bytes(fit_alarm(rows, kinds, [at < len(written) for at in range(len(rows))]).to_bytes())


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
