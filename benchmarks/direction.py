"""Direction of effect, on Evidence Inference's prompts with evidence in the abstract.

`python -m benchmarks.direction [test|validation]`. The reader gets the abstract and the prompt, and must find the
sentence itself. The baseline is TF-IDF and logistic regression on that same sentence.
"""

import sys

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline

from benchmarks.data import rows
from benchmarks.readings import NO_VECTOR, row, shown, toolkit
from evidence.read import Reader
from evidence.read.direction import evidence_scores, reported_direction
from evidence.read.linear import shipped
from evidence.read.train.corpora import prepared, trial_citation
from evidence.read.train.direction import comparison, label


def main() -> None:
    split = sys.argv[1] if len(sys.argv) > 1 else "test"
    every = rows("abstracts/effect_direction.jsonl.gz")
    trials = {trial["pmcid"]: trial for trial in rows("abstracts/trials.jsonl.gz")}
    training = [prompt for prompt in every if prompt["split"] == "train" and prompt["evidence"]]
    baseline = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), min_df=2), LogisticRegression(C=10, max_iter=500))
    baseline.fit([prompt["evidence"][0]["text"] for prompt in training], [label(prompt).value for prompt in training])
    prompts = [p for p in every if p["split"] == split and any(evidence["in_abstract"] for evidence in p["evidence"])]
    reader, ours, theirs, displayed = Reader(toolkit()), [], [], []
    for prompt in prompts:
        citation = trial_citation(trials[prompt["pmcid"]])
        lines = prepared(citation)
        line = lines[np.argmax(evidence_scores(lines, comparison(prompt)))]
        ours.append(reported_direction(lines, comparison(prompt), shipped("direction")).value)
        theirs.append(baseline.predict([line.text])[0])
        # A page knows no prompt: it labels a sentence, here the one that the doctors marked.
        marked = [evidence["text"].strip() for evidence in prompt["evidence"] if evidence["in_abstract"]]
        sentences = reader.read(citation, NO_VECTOR).reading.sentences
        displayed.append(
            next((s.direction for s in sentences for text in marked if text[:60] in s.of(citation.text)), None)
        )
    truth = [label(prompt).value for prompt in prompts]
    row(f"{len(prompts)} prompts", ["macro F1"])
    row("Curbside", [f1_score(truth, ours, average="macro")])
    row("TF-IDF", [f1_score(truth, theirs, average="macro")])
    shown("A sentence's own label", displayed, [said == true for said, true in zip(displayed, truth, strict=True)])


if __name__ == "__main__":
    main()
