"""Design from the title and abstract alone, against publication types: `python -m benchmarks.design [dev]`.

The model and the rules saw only records with even PMIDs, so odd ones are reported.
"""

import re
import sys

from benchmarks.readings import indexed, row, scores, shown, toolkit
from evidence.read import Reader
from evidence.read.design import SYNTHESES, TRIALS
from evidence.read.train.design import is_held_out
from evidence.reading import Design
from retrieval import publication_types as types

ANY_TRIAL = {types.RANDOMIZED_TRIAL, types.CLINICAL_TRIAL, types.CONTROLLED_TRIAL}
REVIEWS = {types.META_ANALYSIS, types.REVIEW}
GUIDELINES = {types.GUIDELINE, types.PRACTICE_GUIDELINE, types.CONSENSUS, types.CONSENSUS_NIH}
# The types that bear a design out. An observational study is borne out by having none of them.
BORNE_OUT = {
    Design.RANDOMIZED_TRIAL: {types.RANDOMIZED_TRIAL},
    Design.TRIAL: ANY_TRIAL,
    Design.GUIDELINE: GUIDELINES,
    Design.CASE_REPORT: {types.CASE_REPORTS},
    **dict.fromkeys((*SYNTHESES, Design.REVIEW), REVIEWS),
}


def is_borne_out(design: Design | None, indexed_types: set[str]) -> bool:
    if design in BORNE_OUT:
        return bool(indexed_types & BORNE_OUT[design])
    return not indexed_types & (ANY_TRIAL | REVIEWS | GUIDELINES)


def main() -> None:
    reader = Reader(toolkit())
    records = [c for c in indexed() if c.abstract and is_held_out(c) != ("dev" in sys.argv)]
    readings = [reader.read_text(record.text) for record in records]
    truths = [set(record.types) for record in records]
    by_word = [bool(re.search(r"(?i)random", record.text)) for record in records]
    row(f"{len(records)} records", ["precision", "recall", "F1"])
    for name, designs, wanted in (
        ("randomized trial", TRIALS[:1], {types.RANDOMIZED_TRIAL}),
        ("any trial", TRIALS, ANY_TRIAL),
    ):
        true = [bool(truth & wanted) for truth in truths]
        row(f"{name}: Curbside", scores(zip((r.likely_design in designs for r in readings), true, strict=True)))
        row(f'{name}: the word "random"', scores(zip(by_word, true, strict=True)))
    designs_shown = [reading.design for reading in readings]
    shown("Any design shown", designs_shown, list(map(is_borne_out, designs_shown, truths)))
    dropped = sum(design in (Design.PROTOCOL, Design.LABORATORY) for design in designs_shown)
    print(f"Cited papers taken for a protocol or a laboratory study: {dropped}")


if __name__ == "__main__":
    main()
