"""Yes, no or maybe where the rules are unsure, learnt from PubMedQA."""

from collections.abc import Sequence

from evidence.read.linear import LinearModel
from evidence.read.stance import stance_features
from evidence.read.train.corpora import Row
from evidence.read.train.fitting import fit_classes
from medtext.sentences import split_sentences


def conclusion(row: Row) -> list[str]:
    return [span.of(row["conclusion"]) for span in split_sentences(row["conclusion"])]


def train(rows: Sequence[Row]) -> LinearModel:
    examples = [stance_features(row["question"], conclusion(row)) for row in rows]
    return fit_classes(examples, [row["answer"] for row in rows], penalty=30, min_count=3)
