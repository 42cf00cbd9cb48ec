"""What the answer says in its own words. None of it is a clinical claim."""

from collections.abc import Iterator

from classifier.patient.qualifiers import group_named
from classifier.question import Exclusion, ExclusionReason, Question
from evidence.answer import Notice
from evidence.compose.inquiry import Inquiry
from evidence.policy import Policy
from medtext.concept import Kind
from medtext.message import Message

OLD_AFTER_YEARS = 5
NO_STUDY = Message("The search found no study that matches. That does not show that there is no effect.")
NOT_RECOGNISED = Message("Not recognised: %(words)s. Correct or confirm it.")
HELD_BACK = Message("PubMed was not searched for: %(words)s. If that is nobody’s name, confirm it.")
NONE_ANSWERS = Message("Some studies are on the topic, but none clearly answers this question.")


def on_text(question: Question, policy: Policy) -> Iterator[Notice]:
    if question.emergency:
        yield Notice("emergency", _emergency(question.emergency, policy))
    for exclusion in question.patient.exclusions:
        yield Notice("exclusion", _on_exclusion(exclusion))
    if question.questions_left_out:
        counts: dict[str, str | int] = {"count": len(question.questions)}
        yield Notice("needs_detail", Message("Only the first %(count)s questions are answered here.", counts))
    if question.held_back:
        words = ", ".join(word.text for word in question.held_back)
        yield Notice("held_back", Message("Not sent to PubMed: %(words)s.", {"words": words}))


def _on_exclusion(exclusion: Exclusion) -> Message:
    values: dict[str, str | int] = {"drug": exclusion.term.text}
    match exclusion.reason:
        case ExclusionReason.UNWANTED:
            return Message("Looking for something other than %(drug)s.", values)
        case ExclusionReason.FAILED:
            return Message("Already tried, so not suggested: %(drug)s.", values)
        case ExclusionReason.MENTIONED:
            return Message("Mentioned, so not suggested: %(drug)s. To ask about it, name it in the question.", values)
    return Message("Excluded for this patient: %(drug)s. Check any other drug for cross-reaction.", values)


def _emergency(kind: str, policy: Policy) -> Message:
    poisoning = kind == "poisoning"
    if contact := (poisoning and policy.poison_contact) or policy.emergency_contact:
        if poisoning:
            return Message("Possible poisoning or overdose. Do not wait for a search: call %(at)s.", {"at": contact})
        return Message("This may be an emergency. Do not wait for a search: call %(at)s.", {"at": contact})
    if poisoning:
        return Message(
            "Possible poisoning or overdose. Do not wait for a search: call your poison centre or emergency number."
        )
    return Message("This may be an emergency. Do not wait for a search: call your emergency number.")


def on_search(inquiry: Inquiry) -> Iterator[Notice]:
    findings = inquiry.findings
    if findings.pubmed_failed:
        yield Notice(
            "unavailable",
            Message("PubMed could not be searched. This comes from the local library alone, and may be incomplete.")
            if inquiry.relevant
            else Message("PubMed could not be searched, so evidence may exist that is not shown. Try again shortly."),
        )
    if findings.library_failed:
        yield Notice("unavailable", Message("The local library could not be searched, so evidence may be missing."))
    if findings.question.unknown:
        said = NOT_RECOGNISED if findings.question.is_misspelt else HELD_BACK
        yield Notice("not_found", Message(said.text, {"words": ", ".join(findings.question.unknown)}))
    if findings.not_found:
        yield Notice("not_found", Message("PubMed does not know: %(words)s.", {"words": ", ".join(findings.not_found)}))
    if findings.dropped and inquiry.relevant:
        words = ", ".join(term.text for term in findings.dropped)
        kind = "population" if set(findings.dropped) & set(inquiry.frame.population) else "dropped"
        yield Notice(
            kind, Message("The search had to leave out “%(words)s”, so what follows may not apply.", {"words": words})
        )
    for record in findings.set_aside:
        yield Notice("not_evidence", record.reason)


def on_the_rest_of_the_case(inquiry: Inquiry) -> Iterator[Notice]:
    """The patient's diseases and drugs that are in no search, so that no study was chosen or passed over for them."""
    frame, patient = inquiry.frame, inquiry.cautions.question.patient
    heeded = (*frame.subjects, *frame.population, *(one.term for one in patient.exclusions))
    known = {term.concept_id or term.text for term in heeded}
    diseases = (term for term in patient.conditions if term.kind is Kind.DISEASE and not group_named(term.text))
    others = (term.text for term in (*diseases, *patient.drugs) if (term.concept_id or term.text) not in known)
    if words := ", ".join(others):
        text = Message(
            "The search did not allow for: %(words)s. Check that any treatment suits this patient.", {"words": words}
        )
        yield Notice("population", text)


def on_age(newest_year: int | None, this_year: int) -> Iterator[Notice]:
    if newest_year and this_year - newest_year > OLD_AFTER_YEARS:
        yield Notice(
            "old_evidence",
            Message("The newest study found is from %(year)s. Practice may have changed.", {"year": newest_year}),
        )
