"""The final order: by score, with kin grouped, a newer review above what it reviews, and near misses last."""

from collections.abc import Collection, Iterable

from evidence.findings import Ranked
from evidence.rank import kinship, reasons
from evidence.rank.need import Need
from evidence.rank.pool import Pool, unit_vectors
from evidence.rank.relevance import Flags, missing_terms, relevant
from evidence.rank.scoring import all_signals, first_signals, score, weigh
from evidence.rank.weights import Weights, single_rankers
from evidence.reading import Reading, Study
from medtext.message import Message
from retrieval.citation import Citation

EXAMPLES = 4


def skim(need: Need, citations: Iterable[Citation]) -> list[Citation]:
    """Unread records, the most promising first, by their words and headings alone."""
    pool = Pool(need, (Study(citation, Reading(), b"") for citation in citations))
    scores = weigh(first_signals(pool), single_rankers()["skim"])
    return [pool.studies[row].citation for row in (-scores).argsort(kind="stable")]


def closest(need: Need, studies: Collection[Study]) -> list[Study]:
    """The few nearest to the question in meaning, as examples for another search."""
    target = need.vectors[:3].sum(axis=0)
    by_pmid = sorted(studies, key=lambda study: -int(study.citation.pmid))
    return [by_pmid[row] for row in (-unit_vectors(by_pmid) @ target).round(9).argsort(kind="stable")[:EXAMPLES]]


def rank(
    need: Need, studies: Collection[Study], ranker: str, fusion: Weights, asked_for: Collection[str] = ()
) -> tuple[Ranked, ...]:
    """Ties go to the higher PMID. Records that were `asked_for` by number lead."""
    if not studies:
        return ()
    pool = Pool(need, studies)
    signals = all_signals(pool)
    scores, shares = score(pool, signals, ranker, fusion)
    flags, missing = relevant(pool, signals), missing_terms(pool)
    is_asked = [study.citation.pmid in asked_for for study in pool.studies]
    if not need.plan.essentials and not need.question.unknown:
        flags |= is_asked
    keys = list(zip(flags.tolist(), is_asked, scores.tolist(), strict=True))
    order = sorted(range(len(pool)), key=keys.__getitem__, reverse=True)
    order, other_reports = _group(pool, order, flags, is_asked)
    covered = kinship.newer_reviews(pool, order, flags, missing)
    if ranker == "fusion":
        order = _lift_reviews(order, {row: review for row, review in covered.items() if not is_asked[row]})
    explain = reasons.explainer(pool, shares)

    def ranked(row: int) -> Ranked:
        superseded = row in covered or kinship.is_updated(pool.studies[row])
        why = [reasons.ASKED_FOR] * is_asked[row] + explain(row) + [reasons.SUPERSEDED] * (row in covered)
        if missing[row]:
            why.append(Message("It does not mention %(terms)s", {"terms": reasons.listed(missing[row])}))
        elif not flags[row]:
            why.append(reasons.IN_PASSING if need.plan.essentials and not need.question.unknown else reasons.UNMATCHED)
        return Ranked(
            study=pool.studies[row],
            score=keys[row][2],
            relevant=keys[row][0],
            closeness=float(pool.closeness[row]),
            why=tuple(why) or (reasons.WEAKER,),
            missing=missing[row],
            other_reports=other_reports.get(row, ()),
            superseded=superseded,
        )

    return tuple(map(ranked, order))


def _group(
    pool: Pool, order: list[int], flags: Flags, is_asked: list[bool]
) -> tuple[list[int], dict[int, tuple[str, ...]]]:
    """A trial is shown by its best-ranked report, and a review by its newest version."""
    studies, place = pool.studies, {row: place for place, row in enumerate(order)}
    hidden, other_reports = set[int](), {}
    for family in kinship.families(studies):
        head = best = min(family, key=place.__getitem__)
        if all(kinship.is_review(studies[row]) for row in family) or kinship.is_updated(studies[head]):
            head = max(family, key=lambda row: (not kinship.is_updated(studies[row]), studies[row].citation.year or 0))
        if flags[head] == flags[best]:
            place[head] = place[best]
        others = [row for row in family if row != head and not is_asked[row]]
        hidden.update(others)
        other_reports[head] = tuple(studies[row].citation.pmid for row in others)
    return sorted((row for row in order if row not in hidden), key=place.__getitem__), other_reports


def _lift_reviews(order: list[int], covered: dict[int, int]) -> list[int]:
    lifted: dict[int, None] = {}
    for row in order:
        chain = [row]
        while chain[-1] in covered:  # each is newer than the last, so this ends
            chain.append(covered[chain[-1]])
        lifted.update(dict.fromkeys(reversed(chain)))
    return list(lifted)
