"""Which number is the total of participants, learnt from Mutinda and colleagues' PICO corpus."""

from collections.abc import Sequence

from evidence.read.linear import LinearModel
from evidence.read.lines import line_of
from evidence.read.numbers import counts
from evidence.read.size import size_candidates
from evidence.read.train.corpora import Row, prepared
from evidence.read.train.fitting import fit_choice


def totals(row: Row) -> list[int]:
    """The totals that the annotators marked, in order."""
    spans = sorted((span["start"], span["text"]) for span in row["spans"] if span["label"] == "total-participants")
    return [count.value for _, text in spans for count in list(counts(line_of(text)))[:1]]


def train(rows: Sequence[Row]) -> LinearModel:
    groups = []
    for row in rows:
        # Later totals are those left after drop-outs.
        total = next(iter(totals(row)), None)
        group = [(features, value == total) for value, features in size_candidates(prepared(row["text"]))]
        if any(is_right for _, is_right in group):
            groups.append(group)
    return fit_choice(groups, penalty=3)
