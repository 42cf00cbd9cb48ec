"""The guidelines to name beside the bottom line. Only its title is shown, so a guideline is judged mostly by that."""

from collections.abc import Sequence

from classifier.question import Task, Term
from evidence.compose.cues import says, too_general
from evidence.compose.inquiry import Inquiry
from evidence.compose.leading import AT_RISK
from evidence.compose.naming import places_of
from evidence.compose.sources import CONDITIONS, Source, content_stems, wider_than
from evidence.compose.views.rows import grouped
from evidence.compose.views.scope import is_of_a_minority
from evidence.read import groups
from evidence.read.cues import Cues
from evidence.read.groups import YOUNG
from evidence.reading import Design
from medtext.concept import Kind, Mention
from retrieval.publication_types import GUIDELINE, PRACTICE_GUIDELINE

CUES = Cues("guidelines")
MOST_GUIDELINES = 3
# The share of the question's studies that name a condition, if it is the usual kind of theirs, or another name for it.
USUAL_KIND, USUAL_NAME = 0.3, 0.6
REACH = 40  # characters before a condition's name


def guidelines(inquiry: Inquiry) -> tuple[str, ...]:
    """Those on the question's own condition, patients and task, newest first, each in its latest edition."""
    found = [source for source in inquiry.sources if source.ranked.relevant and _guides(source)]
    fits = (_is_of_the_condition, _is_of_the_patients, _is_of_the_task)
    found = [source for source in found if inquiry.case.takes_in(source) and all(fit(source, inquiry) for fit in fits)]
    found.sort(key=lambda source: (len(source.ranked.missing), -(source.citation.year or 0)))
    return tuple(editions[0].citation.pmid for editions in grouped(found, _work)[:MOST_GUIDELINES])


def _work(source: Source) -> tuple[frozenset[str], str]:
    """What its editions share."""
    subject = CUES["issued_by"].sub("", source.title.plain)
    return content_stems(CUES["edition"].sub("", subject)), source.citation.journal


def _guides(source: Source) -> bool:
    """NLM also files a conference's ordinary papers as its consensus."""
    is_typed = not {GUIDELINE, PRACTICE_GUIDELINE}.isdisjoint(source.citation.types)
    return source.reading.design is Design.GUIDELINE and (is_typed or CUES.has("guidance", source.title.plain))


def _is_of_the_condition(source: Source, inquiry: Inquiry) -> bool:
    title, problems = source.title, (*inquiry.frame.problem, *inquiry.frame.outcome)
    places = places_of(problems, title)
    if places and all(_is_a_special_kind(title.plain[max(start - REACH, 0) : end], inquiry) for start, end in places):
        return False
    issuer = CUES["issuer"].search(title.plain)
    titled = [one for one in title.mentions if one.kind in CONDITIONS and (not issuer or one.start < issuer.start())]
    titled = [one for one in titled if one.name not in too_general()]
    if not titled:
        return True
    if not inquiry.frame.problem:
        is_named = any(map(title.names, (*inquiry.asked, *problems)))
        return is_named or any(_share_naming(one, inquiry) >= USUAL_KIND for one in titled)
    if own := [mention for mention in titled if title.place(mention) in places]:
        return any(_is_the_same(mention, inquiry) for mention in own)
    return _is_indexed_under(problems, source) or any(_takes_in(one, problems, inquiry) for one in titled)


def _is_indexed_under(problems: Sequence[Term], source: Source) -> bool:
    major = {one.id or source.vocabulary.heading_id(one.name) for one in source.citation.headings if one.major}
    return any(term.concept_id in major if term.concept_id else source.title.names(term) for term in problems)


def _takes_in(condition: Mention, problems: Sequence[Term], inquiry: Inquiry) -> bool:
    is_wider = condition.id in wider_than(problems, inquiry.vocabulary)
    return is_wider or _share_naming(condition, inquiry) >= USUAL_NAME


def _is_a_special_kind(name: str, inquiry: Inquiry) -> bool:
    """One that the question does not name: white-coat hypertension, steroid-induced osteoporosis."""
    kind = CUES["special"].search(name)
    return kind is not None and content_stems(kind["kind"]).isdisjoint(content_stems(inquiry.question.english))


def _is_the_same(mention: Mention, inquiry: Inquiry) -> bool:
    ids = {term.concept_id for term in (*inquiry.frame.problem, *inquiry.frame.outcome)}
    if mention.id in ids or any(mention.id in inquiry.vocabulary.equivalents(one) for one in ids):
        return True
    # A guideline on type 2 answers for "diabetes". One on effusion does not for "acute otitis media", itself a kind.
    is_a_kind = any(content_stems(term.text) > content_stems(term.name) for term in inquiry.frame.problem if term.name)
    return not is_a_kind and _share_naming(mention, inquiry) >= USUAL_KIND


def _share_naming(condition: Mention, inquiry: Inquiry) -> float:
    studies = (source for source in inquiry.relevant if source.reading.design is not Design.GUIDELINE)
    naming = [any(one.id == condition.id for one in source.reading.concepts) for source in studies]
    return sum(naming) / max(len(naming), 1)


def _is_of_the_patients(source: Source, inquiry: Inquiry) -> bool:
    cautions, title = inquiry.cautions, source.title.plain
    is_for_the_young, is_for_adults = _is_for_the_young(title), groups.CUES.has("adult", title)
    if YOUNG.intersection(cautions.groups):
        is_unknown = not source.citation.abstract and not source.citation.headings
        return is_for_the_young or (not is_for_adults and (is_unknown or _is_for_the_young(_all_words(source))))
    if cautions.is_of_others(source) or AT_RISK.intersection(cautions.uncovered(source)):
        return False
    if is_for_adults or not is_for_the_young:
        return not (source.title.says("of_pregnancy") and is_of_a_minority(source, inquiry))
    # With no age given, a children's guideline suits a condition that is studied in children.
    young = sum(not YOUNG.isdisjoint(one.reading.groups) and not one.reading.adults for one in inquiry.relevant)
    is_of_adults = cautions.groups or groups.CUES.has("adult", inquiry.question.english.lower())
    return not is_of_adults and 2 * young > len(inquiry.relevant)


def _all_words(source: Source) -> str:
    return " ".join([source.text, *(heading.name for heading in source.citation.headings)]).lower()


def _is_for_the_young(text: str) -> bool:
    return any(groups.CUES.has(group, text) for group in YOUNG)


def _is_of_the_task(source: Source, inquiry: Inquiry) -> bool:
    title = source.title
    if inquiry.task is Task.THERAPY and CUES.has("finds", title.plain) and not CUES.has("treats", title.plain):
        return False
    only_treats = CUES.has("manages", title.plain) and not title.says("prevents")
    if says("prevention_of", inquiry.question.english) and only_treats and not says("prevention_of", source.text):
        return False
    drugs = title.named({Kind.DRUG})
    if not drugs or any(map(title.names, inquiry.asked)):
        return True
    if not inquiry.asked:
        return inquiry.task is not Task.DIAGNOSIS and not says("asks_no_drug", inquiry.question.english)
    return not wider_than(inquiry.asked, inquiry.vocabulary).isdisjoint(drug.id for drug in drugs)
