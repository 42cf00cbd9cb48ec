"""Design from words alone, learnt from how NLM indexed other records."""

from collections import Counter
from collections.abc import Sequence

from evidence.read.design import design_features, heading_design, indexed_design, observational_design
from evidence.read.design_cues import Statements, statements
from evidence.read.linear import LinearModel
from evidence.read.train.corpora import prepared
from evidence.read.train.fitting import fit_classes
from evidence.reading import Design
from retrieval.citation import Citation

MOST_OF_A_DESIGN = 1200
_MERGED = {Design.META_ANALYSIS: Design.SYSTEMATIC_REVIEW, Design.CASE_SERIES: Design.COHORT}


def train(medline: Sequence[Citation]) -> LinearModel:
    examples, labels = [], []
    seen: Counter[Design] = Counter()
    for number, citation in enumerate(medline):
        if not citation.abstract:
            continue
        lines = prepared(citation)
        said = statements(lines)
        design = indexed_design(citation, said)
        if design is None and any(heading.name == "Humans" for heading in citation.headings):
            design = observational_design(said) or heading_design(citation, said)
        elif design is None and citation.headings and not said.has_people:
            design = Design.LABORATORY
        elif design is None and not citation.headings:
            design = _by_title(said)
        if design is None or design in (Design.PROTOCOL, Design.BOOK):
            continue
        design = _MERGED.get(design, design)
        seen[design] += 1
        if seen[design] <= MOST_OF_A_DESIGN:
            # One in ten loses its abstract, as many records have none.
            kept = lines if number % 10 else lines[:1]
            examples.append(design_features(kept, statements(kept)))
            labels.append(design.value)
    return fit_classes(examples, labels, penalty=8, min_count=5)


def is_held_out(citation: Citation) -> bool:
    """Half of the inquiries' records are kept from training, and from whoever writes a rule."""
    return int(citation.pmid) % 2 == 1


def _by_title(said: Statements) -> Design | None:
    """Recent records are not indexed yet, but often name their design."""
    if said.is_in_animals:
        return Design.LABORATORY
    if said.in_title & {"systematic", "meta_analysis"}:
        return Design.SYSTEMATIC_REVIEW
    if "randomized" in said.in_title:
        return Design.RANDOMIZED_TRIAL
    return None if said.says("randomized") else observational_design(said)
