"""A site's retraining: from existing weights and the site's own labels, without the original training set.

The new head is the old one plus a penalised correction. The correction is fitted to the site's labels and, so that
nothing is forgotten, held near zero on the built-in example questions, which cover every type.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np
from msgspec import Struct

from classifier.ely import load_head
from classifier.ely.features import features_of
from classifier.linear_head import Features, Floats, Keys, LinearHead, softmax
from classifier.taxonomy import CODES, TAXONOMY
from classifier.training.ely_data import written_examples
from medtext.errors import CurbsideError

if TYPE_CHECKING:
    from medtext.toolkit import Toolkit

Progress = Callable[[int, int], None]  # steps done, steps in all

# Prior variances of the correction. Cues are freer, since a change to one touches only the questions that have it.
_CUE_FREEDOM, _VECTOR_FREEDOM = 9.0, 3.0
_REHEARSAL_WEIGHT = 0.67
_ROUNDS = 20
_BATCH = 1500  # bounds the kernel, so that time and memory grow in step with the labels


class Labelled(Struct, frozen=True):
    text: str  # in English: the gloss of a French or Italian question
    code: str


class Score(Struct, frozen=True):
    top_1: float
    top_3: float
    confusion: dict[str, dict[str, int]]  # the label, then the head's first choice, then how often


class Comparison(Struct, frozen=True):
    count: int
    current: Score
    candidate: Score
    fixed: int  # wrong before and right now
    broken: int


def retrain(
    toolkit: "Toolkit", labelled: Sequence[Labelled], head: bytes | None = None, progress: Progress | None = None
) -> bytes:
    """Bytes for `ElyClassifier(toolkit, head=...)`. Give all the site's labels each time, and no `head`."""
    _check(labelled)
    labelled = sorted(labelled, key=lambda row: (row.text, row.code))
    texts = [row.text for row in labelled] + [example.text for example in written_examples()]
    report = progress or (lambda done, total: None)
    rows = []
    for text in texts:
        rows.append(_features(toolkit, text))
        if len(rows) % 50 == 0:
            report(len(rows), len(texts) + 1)
    site, rehearsal = rows[: len(labelled)], rows[len(labelled) :]
    corrected = corrected_head(load_head(head), site, [row.code for row in labelled], rehearsal)
    report(len(texts) + 1, len(texts) + 1)
    return corrected.to_bytes()


def compare(
    toolkit: "Toolkit", held_back: Sequence[Labelled], current: bytes | None, candidate: bytes | None
) -> Comparison:
    """Two heads on labels that neither was fitted to. None is the shipped head."""
    _check(held_back)
    rows, codes = [_features(toolkit, row.text) for row in held_back], [row.code for row in held_back]
    before, after = (_top_three(load_head(head), rows) for head in (current, candidate))
    changes = Counter((old[0] == code, new[0] == code) for old, new, code in zip(before, after, codes, strict=True))
    return Comparison(
        len(rows), _score(before, codes), _score(after, codes), changes[False, True], changes[True, False]
    )


def corrected_head(
    head: LinearHead, site: Sequence[Features], codes: Sequence[str], rehearsal: Sequence[Features]
) -> LinearHead:
    batches = -(-len(site) // _BATCH)
    for batch in range(batches):
        head = _corrected_once(head, site[batch::batches], codes[batch::batches], rehearsal)
    return head


def _corrected_once(
    head: LinearHead, site: Sequence[Features], codes: Sequence[str], rehearsal: Sequence[Features]
) -> LinearHead:
    """Logistic regression with the old scores as an offset, by repeated ridge regression (Böhning's bound)."""
    from sklearn.kernel_ridge import KernelRidge

    from classifier.training.fitting import common_keys, cue_matrix, vector_matrix

    rows = [*site, *rehearsal]
    keys = common_keys(rows, at_least=1)
    cues, vectors = cue_matrix(rows, keys), vector_matrix(rows)
    centre = vectors[len(site) :].mean(axis=0)
    vectors -= centre
    kernel = _CUE_FREEDOM * (cues @ cues.T).toarray() + _VECTOR_FREEDOM * vectors @ vectors.T
    weights = np.array([1.0] * len(site) + [_REHEARSAL_WEIGHT] * len(rehearsal), dtype=np.float32)
    old_scores = np.stack([head.scores(row) for row in site])
    labels = np.eye(len(CODES), dtype=np.float32)[[CODES.index(code) for code in codes]]
    ridge = KernelRidge(alpha=2, kernel="precomputed")
    change, no_change = np.zeros_like(old_scores), np.zeros((len(rehearsal), len(CODES)), np.float32)
    for _ in range(_ROUNDS):
        wanted = change + 2 * (labels - softmax(old_scores + change))
        change = ridge.fit(kernel, np.vstack([wanted, no_change]), weights).predict(kernel[: len(site)])
    vector_change = _VECTOR_FREEDOM * vectors.T @ ridge.dual_coef_
    return _added(head, keys, _CUE_FREEDOM * cues.T @ ridge.dual_coef_, vector_change, -centre @ vector_change)


def _added(head: LinearHead, keys: Keys, cue_change: Floats, vector_change: Floats, bias_change: Floats) -> LinearHead:
    all_keys = np.union1d(head.keys, keys)
    cue_weights = np.zeros((len(all_keys), len(head.labels)), np.float16)
    cue_weights[np.searchsorted(all_keys, head.keys)] = head.cue_weights
    cue_weights[np.searchsorted(all_keys, keys)] += cue_change.astype(np.float16)
    vector_weights, bias = head.vector_weights + vector_change, head.bias + bias_change
    return LinearHead(head.labels, all_keys, cue_weights, vector_weights.astype(np.float32), bias.astype(np.float32))


def _check(labelled: Sequence[Labelled]) -> None:
    if not labelled:
        raise CurbsideError("There are no labelled questions to use.")
    if unknown := sorted({row.code for row in labelled} - TAXONOMY.keys()):
        raise CurbsideError(f"These are not Ely codes: {', '.join(unknown)}.")


def _features(toolkit: "Toolkit", text: str) -> Features:
    return features_of(text, toolkit.find_concepts(text), toolkit.encoder)


def _top_three(head: LinearHead, rows: Sequence[Features]) -> list[list[str]]:
    return [[head.labels[at] for at in np.argsort(-head.scores(row), kind="stable")[:3]] for row in rows]


def _score(guesses: Sequence[list[str]], codes: Sequence[str]) -> Score:
    confusion: dict[str, Counter[str]] = {code: Counter() for code in CODES if code in codes}
    for top, code in zip(guesses, codes, strict=True):
        confusion[code][top[0]] += 1
    top_1 = sum(counts[code] for code, counts in confusion.items()) / len(codes)
    top_3 = sum(code in top for top, code in zip(guesses, codes, strict=True)) / len(codes)
    return Score(top_1, top_3, {code: dict(counts.most_common()) for code, counts in confusion.items()})
