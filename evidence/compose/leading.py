"""A sentence may not lead if it could be read as advice to give what this patient must not have, or may not bear."""

from typing import TYPE_CHECKING

from classifier.question import Group, Task
from evidence.compose.cautions import leans_on_title
from evidence.compose.sources import Source, Statement, Verdict, wider_than
from evidence.tried import Line
from medtext.concept import Kind, Mention
from retrieval.templates import View

if TYPE_CHECKING:
    from evidence.compose.inquiry import Inquiry

# Patients to whom a treatment that was studied in others may do harm.
AT_RISK = frozenset(Group) - {Group.ADOLESCENT, Group.OLDER}


def may_lead(statement: Statement, inquiry: "Inquiry") -> bool:
    checks = (is_untried_in_the_patient, _offers_a_barred_drug, _offers_what_has_failed)
    return not any(check(statement, inquiry) for check in checks)


def is_untried_in_the_patient(statement: Statement, inquiry: "Inquiry") -> bool:
    if inquiry.named_records:
        return False
    if inquiry.cautions.is_of_others(statement.source):
        return True
    uncovered = AT_RISK.intersection(inquiry.cautions.uncovered(statement.source))
    if inquiry.task is Task.PREVENTION and Group.PREGNANCY in statement.source.reading.groups:
        uncovered -= {Group.INFANT}  # much is prevented in the newborn by way of the mother
    return bool(uncovered) and inquiry.view is View.OPTIONS


def is_of_a_barred_drug(source: Source, inquiry: "Inquiry") -> bool:
    """Its title says so, and does not say that it is about what to do instead."""
    return inquiry.view is View.OPTIONS and _offers_a_barred_drug(source.title, inquiry)


def _offers_what_has_failed(statement: Statement, inquiry: "Inquiry") -> bool:
    """That anticholinergics come first is no news once oxybutynin has failed, nor what the patient takes already."""
    if inquiry.view is not View.OPTIONS or inquiry.line_of(statement.source) >= Line.LATER:
        return False
    taken = () if inquiry.asked else inquiry.cautions.question.patient.drugs
    if not (inquiry.tried or taken) or statement.tells_of_a_later_line:
        return False
    if any(statement.names(term) for term in inquiry.tried if not term.concept_id):
        return True
    offered = {one.id for one in statement.treatments or statement.source.title.treatments}
    return bool(offered) and offered <= wider_than(inquiry.tried, inquiry.vocabulary) | {t.concept_id for t in taken}


def _implied_by(named: list[Mention], source: Source, inquiry: "Inquiry") -> list[Mention]:
    """In a trial of penicillin alone, "treatment" and "antibiotic prophylaxis" mean penicillin."""
    vocabulary = inquiry.vocabulary
    given = [drug for statement in source.summary for drug in statement.named({Kind.DRUG})]
    if any(not (inquiry.cautions.bars(drug.id) or vocabulary.is_class(drug.id)) for drug in given):
        return []
    families = {wider for drug in given for wider in vocabulary.broader(drug.id)}
    families.update(*map(vocabulary.equivalents, families))
    return given if all(one.id in families for one in named) else []


def _offers_a_barred_drug(statement: Statement, inquiry: "Inquiry") -> bool:
    drugs, bars = inquiry.cautions.offered_in(statement), inquiry.cautions.bars
    if leans_on_title(statement):
        drugs = drugs + inquiry.cautions.offered_in(statement.source.title)
    if inquiry.view is View.OPTIONS:
        drugs = drugs + _implied_by(drugs, statement.source, inquiry)
    if not inquiry.asks_of_a_barred_drug and not any(bars(drug.id) for drug in drugs):
        return False
    if inquiry.view is View.HARMS:
        return not statement.warns
    if inquiry.asks_of_a_barred_drug and statement.verdict is Verdict.NO_BENEFIT and not statement.says("mixed"):
        return False
    offered = statement.treatments[:1]
    is_instead = statement.says("instead") or inquiry.line_of(statement.source) is Line.AFTER_THE_SAME
    return not is_instead or not offered or bars(offered[0].id)
