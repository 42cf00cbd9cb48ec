"""TREC's qrels and run files."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from cds.curation.exchange.files import read_bytes
from evidence.evaluation import Judgments, Run
from medtext.errors import CurbsideError
from medtext.saved_text import decoded

LARGEST_MEGABYTES = 200
LETTERS = {"A": "2", "B": "1", "C": "0"}


def written_qrels(qrels: Judgments) -> str:
    return "".join(f"{topic} 0 {pmid} {grade}\n" for topic, pool in qrels.items() for pmid, grade in pool.items())


def written_runs(runs: Mapping[str, Run]) -> str:
    return "".join(
        f"{topic} Q0 {pmid} {place} {len(pmids) + 1 - place} {ranker}\n"
        for ranker, run in runs.items()
        for topic, pmids in run.items()
        for place, pmid in enumerate(pmids, start=1)
    )


def read_qrels(path: Path) -> dict[str, dict[str, int]]:
    qrels: dict[str, dict[str, int]] = defaultdict(dict)
    for where, (topic, _, pmid, written) in _lines(path, "QUESTION 0 PMID GRADE"):
        grade = _number(LETTERS.get(written.upper(), written), where)
        if not grade.is_integer():
            raise CurbsideError(f"{where}: the grade “{written}” is neither a whole number nor A, B or C.")
        if qrels[topic].setdefault(pmid, int(grade)) != grade:
            raise CurbsideError(f"{where}: {pmid} already has another grade for question {topic}.")
    return dict(qrels)


def read_runs(paths: Sequence[Path]) -> dict[str, Run]:
    """A file may hold several runs. Where two files use one tag, their paths tell the runs apart."""
    found = [(path, tag, run) for path in dict.fromkeys(paths) for tag, run in _runs(path).items()]
    tags = [tag for _, tag, _ in found]
    return {tag if tags.count(tag) == 1 else f"{tag} ({path})": run for path, tag, run in found}


def _runs(path: Path) -> dict[str, Run]:
    """In trec_eval's order: by score, not by the stated rank, and ties to the later id."""
    scored: dict[str, dict[str, dict[str, float]]] = defaultdict(lambda: defaultdict(dict))
    for where, (topic, _, pmid, _, score, tag) in _lines(path, "QUESTION Q0 PMID RANK SCORE TAG"):
        if pmid in scored[tag][topic]:
            raise CurbsideError(f"{where}: {pmid} is ranked twice for question {topic}.")
        scored[tag][topic][pmid] = _number(score, where)
    return {tag: {topic: _ordered(scores) for topic, scores in run.items()} for tag, run in scored.items()}


def _ordered(scores: dict[str, float]) -> list[str]:
    return sorted(scores, key=lambda pmid: (scores[pmid], pmid), reverse=True)


def _lines(path: Path, layout: str) -> Iterator[tuple[str, list[str]]]:
    is_empty = True
    for number, line in enumerate(decoded(read_bytes(path, LARGEST_MEGABYTES)).splitlines(), start=1):
        if (fields := line.split()) and not fields[0].startswith("#"):
            if len(fields) != len(layout.split()):
                raise CurbsideError(f"{path}, line {number}: expected “{layout}”, parted by spaces or tabs.")
            is_empty = False
            yield f"{path}, line {number}", fields
    if is_empty:
        raise CurbsideError(f"{path} is empty.")


def _number(written: str, where: str) -> float:
    try:
        if math.isfinite(number := float(written)):
            return number
    except ValueError:
        pass
    raise CurbsideError(f"{where}: “{written[:40]}” is not a number.")
