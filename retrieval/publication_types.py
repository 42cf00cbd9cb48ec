"""Publication types as MeSH ids, which outlive NLM's renamings."""

from functools import cache
from pathlib import Path

CASE_REPORTS = "D002363"
CLINICAL_TRIAL = "D016430"
COMMENT = "D016420"
CONSENSUS = "D016446"
CONSENSUS_NIH = "D016447"
CONTROLLED_TRIAL = "D018848"
EDITORIAL = "D016421"
ERRATUM = "D016425"
EXPRESSION_OF_CONCERN = "D000075742"
GUIDELINE = "D016431"
JOURNAL_ARTICLE = "D016428"
LETTER = "D016422"
META_ANALYSIS = "D017418"
PRACTICE_GUIDELINE = "D017065"
PREPRINT = "D000076942"
RANDOMIZED_TRIAL = "D016449"
RETRACTED = "D016441"
RETRACTION_NOTICE = "D016440"
REVIEW = "D016454"
SYSTEMATIC_REVIEW = "D000078182"
TRIAL_PROTOCOL = "D000078325"


@cache
def _ids_by_name() -> dict[str, str]:
    lines = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
    return {name.lower(): id for id, name in (line.split("\t") for line in lines if not line.startswith("#"))}


def id_of(name: str) -> str | None:
    """The id of a type that a source only names."""
    return _ids_by_name().get(name.strip().lower())
