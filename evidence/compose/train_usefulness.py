"""Fit the weights of `usefulness`, and print their cross-validated score.

python -m evidence.compose.train_usefulness MODELS_FOLDER inquiries/indexed.xml.gz
"""

import sys
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict

from evidence.compose.usefulness import SENTENCE_TOKENS, WEIGHTS, wording
from medtext.encoder import Encoder
from retrieval.citation import Citation
from retrieval.readers import read_file

MEANING_SCALE = 5  # lightens the penalty on the vector, whose values are small


def train(models: Path, records: Path) -> None:
    texts = {one.pmid: one.text for one in read_file(records) if isinstance(one, Citation)}
    rows = [line.split("\t") for line in WEIGHTS.with_suffix(".tsv").read_text().splitlines()[1:]]
    sentences = [texts[pmid][int(start) : int(end)] for pmid, start, end, _ in rows]
    labels = [int(row[3]) for row in rows]
    counter = CountVectorizer(analyzer=wording, binary=True, min_df=2)
    words = counter.fit_transform(sentences).toarray()
    vectors = Encoder(models / "encoder").encode_all(sentences, SENTENCE_TOKENS)
    features = np.hstack([words, MEANING_SCALE * vectors])
    model = LogisticRegression(C=0.15, solver="liblinear", random_state=0)
    folds = GroupKFold(5).split(features, groups=[row[0] for row in rows])
    scores = cross_val_predict(model, features, labels, cv=folds, method="decision_function")
    print(f"{len(labels)} sentences; area under the ROC curve {roc_auc_score(labels, scores):.3f}")
    weights = model.fit(features, labels).coef_[0].astype(np.float32)
    np.savez_compressed(
        WEIGHTS,
        keys=counter.get_feature_names_out().astype(np.uint32),
        words=weights[: words.shape[1]],
        meaning=MEANING_SCALE * weights[words.shape[1] :],
        bias=model.intercept_[0],
    )


if __name__ == "__main__":
    train(*map(Path, sys.argv[1:]))
