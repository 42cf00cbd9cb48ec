"""A record's design: from its indexing first, then from what it says of itself, then from a model of its words."""

import tomllib
from collections.abc import Sequence

from evidence.read.cues import DATA, plain
from evidence.read.design_cues import CUES, Statements, statements
from evidence.read.linear import LinearModel, with_pairs
from evidence.read.lines import Line
from evidence.reading import Design, Role
from retrieval.citation import Citation
from retrieval.publication_types import LETTER

SURE = 0.85
SURELY_LABORATORY = 0.97
TRIALS = (Design.RANDOMIZED_TRIAL, Design.TRIAL)
SYNTHESES = (Design.META_ANALYSIS, Design.SYSTEMATIC_REVIEW)
SECONDARY = (*SYNTHESES, Design.REVIEW, Design.GUIDELINE, Design.BOOK, Design.OPINION)

_TYPES = {
    Design(name): set(ids) for name, ids in tomllib.loads((DATA / "design_types.toml").read_text("utf-8")).items()
}
_OBSERVATIONAL = {
    "case_control": Design.CASE_CONTROL,
    "accuracy": Design.ACCURACY,
    "cohort": Design.COHORT,
    "cross_sectional": Design.CROSS_SECTIONAL,
    "case_series": Design.CASE_SERIES,
}


def read_design(citation: Citation, lines: Sequence[Line], model: LinearModel) -> tuple[Design | None, bool]:
    """The likeliest design, and whether it is sure enough to show."""
    said = statements(lines)
    if indexed := indexed_design(citation, said):
        return indexed, True
    if not any(line.words for line in lines):
        return None, False
    shares = {Design(name): share for name, share in model.probabilities(design_features(lines, said)).items()}
    indexed_human = _has_heading(citation, "human_heading")
    if _is_laboratory(lines, said, shares[Design.LABORATORY], indexed_human):
        return Design.LABORATORY, True
    if stated := _stated_design(said, shares):
        # NLM's indexers read the whole paper: where they saw no trial, it is often a later analysis of one.
        return stated, not (stated in TRIALS and indexed_human and "randomized" not in said.in_title)
    if by_heading := heading_design(citation, said):
        return by_heading, by_heading is not Design.COHORT or _has_heading(citation, "cohort_heading")
    # A doubtful guess must not drop a record as no evidence.
    del shares[Design.LABORATORY]
    best = max(shares, key=shares.__getitem__)
    if shares[best] < 0.3:
        return None, False
    return best, shares[best] >= SURE and best in (Design.REVIEW, Design.CASE_REPORT, Design.GUIDELINE)


def indexed_design(citation: Citation, said: Statements) -> Design | None:
    typed = [design for design, ids in _TYPES.items() if ids.intersection(citation.types)]
    first = typed[0] if typed else None
    if citation.is_book:
        return _synthesis(said) or (Design.GUIDELINE if first is Design.GUIDELINE else Design.BOOK)
    if first is Design.PROTOCOL or (first is not Design.GUIDELINE and said.is_protocol):
        return Design.PROTOCOL
    is_animal = first is Design.LABORATORY or any(heading.name == "Animals" for heading in citation.headings)
    if is_animal and not _has_heading(citation, "human_heading") and not said.has_people:
        return Design.LABORATORY
    if first not in (Design.META_ANALYSIS, Design.OPINION) and CUES.has("cochrane_journal", plain(citation.journal)):
        return Design.SYSTEMATIC_REVIEW
    if first in (Design.REVIEW, Design.SYSTEMATIC_REVIEW):
        return _synthesis(said) or first
    if first in TRIALS:
        return _typed_trial(first, said, Design.REVIEW in typed)
    if first is None and LETTER in citation.types and not citation.abstract and not said.in_title:
        return Design.OPINION
    return None if first is Design.LABORATORY else first


def heading_design(citation: Citation, said: Statements) -> Design | None:
    for cue in ("case_control", "cross_sectional", "cohort"):
        if _has_heading(citation, f"{cue}_heading"):
            return _OBSERVATIONAL[cue]
    return Design.COHORT if _has_heading(citation, "followed_heading") and not said.says("trial") else None


def observational_design(said: Statements) -> Design | None:
    for cues in (said.in_title, said.in_own):
        if design := next((design for cue, design in _OBSERVATIONAL.items() if cue in cues), None):
            return design
    return None


def design_features(lines: Sequence[Line], said: Statements) -> list[str]:
    features = ["always", f"sentences={min(len(lines) // 2, 6)}"]
    for line in lines[:30]:
        words = line.shapes[:100]
        features += with_pairs(words, "title ") if line.role is Role.TITLE else words
        features.append(f"role={line.role}")
    # Repeated, so that the penalty on their weights is lighter than on a word's.
    cues = [*(f"title cue={cue}" for cue in said.in_title), *(f"cue={cue}" for cue in said.in_own)]
    return [*features, *(f"{cue} {copy}" for cue in cues for copy in range(4))]


def _has_heading(citation: Citation, key: str) -> bool:
    return any(CUES[key].fullmatch(heading.name.lower()) for heading in citation.headings)


def _synthesis(said: Statements) -> Design | None:
    if "meta_analysis" in said.in_title:
        return Design.META_ANALYSIS
    searched = "databases" in said.in_own and (said.says("selection") or said.says("meta_analysis"))
    return Design.SYSTEMATIC_REVIEW if searched or said.says("systematic") else None


def _typed_trial(typed: Design, said: Statements, is_review: bool) -> Design:
    if "randomized" not in said.in_title and (synthesis := _synthesis(said)):
        return synthesis
    if said.says("randomized") and "not_randomized" not in said.in_title:
        return Design.RANDOMIZED_TRIAL
    if is_review and not said.says("blinded"):
        return Design.REVIEW
    return Design.TRIAL if said.says("not_randomized") else typed


def _is_laboratory(lines: Sequence[Line], said: Statements, share: float, indexed_human: bool) -> bool:
    """Human cells are indexed as human too, so that heading raises the bar and does not settle it."""
    if not indexed_human and said.is_in_animals:
        return True
    if share < 0.5 or said.has_people:
        return False
    if not indexed_human and len(CUES["animals"].findall(said.own)) > 1:
        return True
    at_bench = share >= SURELY_LABORATORY or (not indexed_human and CUES.has("bench", f"{said.title} {said.own}"))
    return at_bench and not any(CUES.has("clinical", line.plain) for line in lines[:30])


def _stated_design(said: Statements, shares: dict[Design, float]) -> Design | None:
    secondary = sum(shares.get(design, 0) for design in SECONDARY)
    if "guideline" in said.in_title and secondary > 0.5 and not CUES.has("about_guidelines", said.title):
        return Design.GUIDELINE
    if "randomized" in said.in_title and not said.in_title & {"meta_analysis", "systematic", "review"}:
        return Design.RANDOMIZED_TRIAL
    if synthesis := _synthesis(said):
        return synthesis
    if "meta_analysis" in said.in_own and secondary > 0.5:
        return Design.META_ANALYSIS
    if secondary > 0.6 or (said.says("many_trials") and secondary > 0.3):
        return None
    if (
        said.says("randomized")
        and "not_randomized" not in said.in_title
        and not said.in_title & set(_OBSERVATIONAL) - {"accuracy"}
    ):
        return Design.RANDOMIZED_TRIAL
    if "economic" in said.in_title:
        return Design.ECONOMIC
    if said.says("case_report") and shares[Design.CASE_REPORT] > 0.3:
        return Design.CASE_REPORT
    if observed := observational_design(said):
        return observed
    in_trial = sum(shares[design] for design in TRIALS)
    return (
        Design.TRIAL if (said.says("blinded") and in_trial > 0.3) or (said.says("trial") and in_trial > 0.5) else None
    )
