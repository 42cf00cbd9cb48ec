"""The answer to one question."""

from collections.abc import Iterable, Mapping

from evidence.answer import Drug, Notice, Part, Status
from evidence.compose import notices, stances
from evidence.compose.bottom_line import BottomLine, choose
from evidence.compose.broader import broader_question
from evidence.compose.cautions import asked_drugs, label_url, unique
from evidence.compose.guidelines import guidelines
from evidence.compose.inquiry import Inquiry
from evidence.compose.leading import is_untried_in_the_patient
from evidence.compose.quoting import quote
from evidence.compose.sources import Statement
from evidence.compose.views import table
from evidence.compose.views.plot import effects
from medtext.concept import Kind
from medtext.message import Message
from retrieval.templates import Template, View, is_elsewhere


def compose_part(inquiry: Inquiry, templates: Mapping[str, Template], limit: int, this_year: int) -> Part:
    question, findings = inquiry.question, inquiry.findings
    if question.needs_detail and not inquiry.sources:
        message = Message("The question does not say what it is about. Describe the finding, drug or condition.")
        return Part(question, Status.NEEDS_DETAIL, inquiry.view, notices=(Notice("needs_detail", message),))
    if is_elsewhere(question, templates) and not inquiry.sources:
        template = templates[question.types[0].code]
        pointer = Notice("pointer", Message(template.pointer.replace("%", "%%")), template.pointer_url)
        said = [pointer, *_on_drugs_asked(inquiry)]
        return Part(question, Status.NOT_FOR_LITERATURE, View.ELSEWHERE, (), tuple(said), drugs=_drugs(inquiry, []))

    sides = stances.take_sides(inquiry) if inquiry.is_yes_or_no and inquiry.view is not View.DOSE else None
    both_sides = stances.good_on_both_sides(inquiry, sides) if sides else []
    chosen, disagree = BottomLine() if inquiry.view is View.DOSE else choose(inquiry, both_sides)
    drugs = _drugs(inquiry, chosen)
    years = [source.citation.year or 0 for source in inquiry.relevant]
    newest = max(years) if years and all(years) else None  # an undated study may be newer
    answered = bool(chosen or (inquiry.view is View.DOSE and drugs and not question.unknown))
    failed = findings.pubmed_failed or findings.library_failed
    status = Status.ANSWERED if answered else Status.UNAVAILABLE if failed else Status.NO_EVIDENCE

    is_weak = bool(chosen) and inquiry.selection.is_indirect
    said = [*_on_drugs_asked(inquiry), *notices.on_search(inquiry), *_on_outcome(inquiry, status, disagree, is_weak)]
    if chosen and inquiry.view in (View.OPTIONS, View.HARMS):
        said += notices.on_the_rest_of_the_case(inquiry)
    if not is_weak and (caveat := inquiry.breadth.caveat(chosen)):
        said.append(Notice("partial", caveat))
    return Part(
        question=question,
        status=status,
        view=inquiry.view,
        bottom_line=tuple(quote(one, inquiry, titled=True, disputed=disagree) for one in chosen),
        notices=(*said, *notices.on_age(newest, this_year)),
        dropped=tuple(term.text for term in findings.dropped),
        drugs=drugs,
        definition=_definition(inquiry),
        rows=table(inquiry, chosen),
        stances=stances.quoted(inquiry, sides, chosen) if sides else None,
        effects=tuple(effects(inquiry)),
        guidelines=guidelines(inquiry),
        studies=tuple(source.citation.pmid for source in inquiry.sources[:limit]),
        newest_year=newest,
        broader=broader_question(inquiry) if status is Status.NO_EVIDENCE else "",
        searches=findings.searches,
    )


def _on_outcome(inquiry: Inquiry, status: Status, disagree: bool, is_weak: bool) -> list[Notice]:
    if disagree:
        return [Notice("disagreement", Message("Good studies disagree. Both sides are quoted."))]
    if inquiry.view is View.DOSE and status is Status.ANSWERED:
        message = Message("Take the dose from the drug's label. Doses studied are not recommendations.")
        is_unstudied = inquiry.frame.problem and not inquiry.relevant and not inquiry.findings.pubmed_failed
        unfound = [Notice("not_found", notices.NO_STUDY)] if is_unstudied else []
        return [] if inquiry.asks_of_a_barred_drug else [Notice("dose", message), *unfound]
    if is_weak:
        return [Notice("indirect", Message("These studies are on the topic, but may not answer the question itself."))]
    if status is not Status.NO_EVIDENCE or inquiry.question.unknown:
        return []
    fitting = [*inquiry.selection.quotable, *inquiry.selection.answering]
    if fitting and all(is_untried_in_the_patient(statement, inquiry) for statement in fitting):
        text = Message("The studies found do not say that they covered such patients, so none is given as the answer.")
    elif inquiry.selection.quotable:
        text = Message("The studies found are about drugs that are excluded or warned against, so none is quoted here.")
    elif any(source.ranked.relevant for source in inquiry.sources):
        text = notices.NONE_ANSWERS
    else:
        text = notices.NO_STUDY
    return [Notice("no_evidence", text)]


def _on_drugs_asked(inquiry: Inquiry) -> list[Notice]:
    known = ((term.concept_id, term.name) for term in inquiry.asked if term.concept_id)
    return unique(notice for treatment in known for notice in inquiry.cautions.on_drug(*treatment))


def _drugs(inquiry: Inquiry, quoted: Iterable[Statement]) -> tuple[Drug, ...]:
    """Those that have a label. A class has none, but a search for it is the best that a dose question can get."""
    named = dict(asked_drugs(term for term in inquiry.asked if term.outgoing))
    if inquiry.view is not View.CAUSES:  # where a drug is named as a cause, and may be heroin
        named |= {mention.id: mention.name for statement in quoted for mention in statement.named({Kind.DRUG})}
    if inquiry.view is not View.DOSE:
        named = {one: name for one, name in named.items() if not inquiry.vocabulary.is_class(one)}
    unlisted = [
        term.text for term in inquiry.asked if term.kind is Kind.DRUG and not term.concept_id and term.sent is None
    ]
    known = (inquiry.cautions.drug(concept_id, name) for concept_id, name in named.items())
    return (*known, *(Drug(name, label_url(name)) for name in unlisted))


def _definition(inquiry: Inquiry) -> str:
    terms = (inquiry.asked or inquiry.frame.problem) if inquiry.view is View.OVERVIEW else ()
    concept = inquiry.vocabulary.concept(terms[0].concept_id or "") if terms else None
    return concept.scope_note if concept else ""
