"""Direction of effect, on Evidence Inference's prompts with evidence in the abstract.

`python -m benchmarks.direction [test|validation]`. The reader gets the abstract and the prompt, and must find the
sentence itself. The baseline is TF-IDF and logistic regression on that same sentence. The label that a sentence
is shown with is cross-validated over every split, less the half of the training papers that its rules were written on.
"""

import sys
from collections.abc import Iterator

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline

from benchmarks.data import rows
from benchmarks.readings import NO_VECTOR, row, shown, toolkit, with_model
from evidence.read import Reader
from evidence.read.direction import evidence_scores, reported_direction
from evidence.read.linear import shipped
from evidence.read.train.corpora import Row, prepared, trial_citation
from evidence.read.train.direction import comparison, label, train
from evidence.read.train.fitting import folds
from evidence.reading import Direction


def is_for_development(prompt: Row) -> bool:
    return bool(prompt["split"] == "train" and int(prompt["pmcid"]) % 2 == 0)


def sentence_labels(every: list[Row], trials: dict[str, Row]) -> Iterator[tuple[Direction | None, Row]]:
    """A page knows no prompt: it labels a sentence, here the one that the doctors marked. Five folds, by paper."""
    for _, papers in folds(sorted({prompt["pmcid"] for prompt in every})):
        model = train([prompt for prompt in every if prompt["pmcid"] not in papers])
        reader = Reader(toolkit(), with_model("direction", model))
        for prompt in (prompt for prompt in every if prompt["pmcid"] in papers):
            if marked := [one["text"].strip()[:60] for one in prompt["evidence"] if one["in_abstract"]]:
                citation = trial_citation(trials[prompt["pmcid"]])
                sentences = reader.read(citation, NO_VECTOR).reading.sentences
                yield (
                    next((s.direction for s in sentences for text in marked if text in s.of(citation.text)), None),
                    prompt,
                )


def main() -> None:
    split = sys.argv[1] if len(sys.argv) > 1 else "test"
    every = rows("abstracts/effect_direction.jsonl.gz")
    trials = {trial["pmcid"]: trial for trial in rows("abstracts/trials.jsonl.gz")}
    training = [prompt for prompt in every if prompt["split"] == "train" and prompt["evidence"]]
    baseline = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), min_df=2), LogisticRegression(C=10, max_iter=500))
    baseline.fit([prompt["evidence"][0]["text"] for prompt in training], [label(prompt).value for prompt in training])
    prompts = [p for p in every if p["split"] == split and any(evidence["in_abstract"] for evidence in p["evidence"])]
    ours, theirs = [], []
    for prompt in prompts:
        lines = prepared(trial_citation(trials[prompt["pmcid"]]))
        line = lines[np.argmax(evidence_scores(lines, comparison(prompt)))]
        ours.append(reported_direction(lines, comparison(prompt), shipped("direction")).value)
        theirs.append(baseline.predict([line.text])[0])
    truth = [label(prompt).value for prompt in prompts]
    row(f"{len(prompts)} prompts", ["macro F1"])
    row("Curbside", [f1_score(truth, ours, average="macro")])
    row("TF-IDF", [f1_score(truth, theirs, average="macro")])
    labels = [pair for pair in sentence_labels(every, trials) if not is_for_development(pair[1])]
    shown("A sentence's own label", [said for said, _ in labels], [said is label(prompt) for said, prompt in labels])


if __name__ == "__main__":
    main()
