"""Sentence roles, learnt from headings, NICTA-PIBOSO's labels, and narrative reviews, which report no results."""

from collections.abc import Iterator, Sequence

from benchmarks.data import rows
from evidence.read import design_cues
from evidence.read.cues import plain
from evidence.read.linear import LinearModel
from evidence.read.lines import Line, line_of, record_lines
from evidence.read.roles import CUES, ORDER, REPORTING, is_boilerplate, role_features
from evidence.read.train.corpora import trial_citation
from evidence.read.train.fitting import fit_chain
from evidence.reading import Role
from retrieval.citation import Citation
from retrieval.publication_types import CASE_REPORTS, META_ANALYSIS, REVIEW, SYSTEMATIC_REVIEW

Labelled = list[tuple[Line, set[Role]]]
_OPENING = {Role.BACKGROUND, Role.AIM}
_PIBOSO = {"background": _OPENING, "outcome": set(REPORTING), "other": set(ORDER[1:])}


def train(medline: Sequence[Citation]) -> LinearModel:
    trials = [trial_citation(row) for row in rows("abstracts/trials.jsonl.gz")[::2]]
    records = [*filter(None, map(_by_headings, [*trials, *medline])), *_narratives(medline), *_piboso()]
    chains = []
    for number, record in enumerate(records):
        # Pasted abstracts often have no title.
        kept = record[1:] if number % 3 == 0 and record[0][1] == {Role.TITLE} else record
        allowed = [[role in roles for role in ORDER] for _, roles in kept]
        lines = [line for line, _ in kept]
        chains.append(([role_features(lines, place) for place in range(len(lines))], allowed))
    return fit_chain(chains, ORDER, penalty=3, min_count=6)


def _by_headings(citation: Citation) -> Labelled:
    if sum(bool(section.label) for section in citation.sections) < 3 or CASE_REPORTS in citation.types:
        return []
    lines = [line for line in record_lines(citation) if not is_boilerplate(line)]
    if not all(line.announced for line in lines) or Role.CONCLUSION not in lines[-1].announced:
        return []
    is_divided = {role for line in lines if len(line.announced) == 1 for role in line.announced} >= _OPENING
    return [
        (
            line,
            set(line.announced | _OPENING if line.announced & _OPENING and not is_divided else line.announced)
            - {Role.OTHER},
        )
        for line in lines
    ]


def _narratives(medline: Sequence[Citation]) -> Iterator[Labelled]:
    reviews = [
        c for c in medline if REVIEW in c.types and not {META_ANALYSIS, SYSTEMATIC_REVIEW, CASE_REPORTS} & set(c.types)
    ]
    for citation in reviews:
        title, *body = [line for line in record_lines(citation) if not is_boilerplate(line)]
        is_systematic = any(design_cues.CUES.has(cue, plain(citation.text)) for cue in ("databases", "systematic"))
        if len(body) > 3 and not any(line.announced for line in body) and not is_systematic:
            labelled = [(title, {Role.TITLE})]
            for place, line in enumerate(body):
                roles = {Role.AIM} if CUES.has("announces", line.plain) else {Role.BACKGROUND, Role.AIM}
                labelled.append(
                    (line, roles | {Role.CONCLUSION} if place >= len(body) - 2 and len(roles) > 1 else roles)
                )
            yield labelled


def _piboso() -> Iterator[Labelled]:
    for row in rows("abstracts/sentence_roles.jsonl.gz"):
        if row["split"] != "test":
            study = {Role.AIM, Role.METHODS, Role.RESULTS}
            yield [(line_of(s["text"]), _PIBOSO.get(s["label"], study)) for s in row["sentences"]]
