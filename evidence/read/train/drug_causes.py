"""Drug causes disease, learnt from BioCreative V CDR, and from trials, whose titles pair a drug with what it treats."""

from collections.abc import Sequence

from evidence.read.drug_causes import candidate_pairs
from evidence.read.linear import LinearModel
from evidence.read.predications import CUES, stated_predications
from evidence.read.train.corpora import Row, prepared, trial_citation
from evidence.read.train.fitting import fit_classes
from medtext.toolkit import Toolkit
from retrieval.citation import Citation


def train(rows: Sequence[Row], trials: Sequence[Row], toolkit: Toolkit) -> LinearModel:
    examples, labels = [], []
    for row in rows:
        lines = prepared(Citation(row["pmid"], row["title"], row["abstract"]), toolkit)
        causes = {(relation["a"], relation["b"]) for relation in row["relations"]}
        for pair in candidate_pairs(lines, stated_predications(lines), toolkit.vocabulary):
            examples.append(pair.features)
            labels.append("causes" if (pair.chemical, pair.disease) in causes else "other")
    for row in trials:
        lines = prepared(trial_citation(row), toolkit)
        treated = set() if CUES.has("causal", lines[0].plain) else {mention.id for mention in lines[0].mentions}
        for pair in candidate_pairs(lines, stated_predications(lines), toolkit.vocabulary):
            if pair.disease in treated:
                examples.append(pair.features)
                labels.append("other")
    return fit_classes(examples, labels, penalty=6)
