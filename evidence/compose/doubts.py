"""Signs that a sentence is of a neighbouring case, is a side result, or cannot stand alone.

Among the labelled sentences each of these misleads more often than the rest, or answers less often, yet many such
sentences are of use. So one may lead when nothing plainer is as good, and never follows.
"""

from typing import TYPE_CHECKING

from classifier.question import Task
from evidence.compose.cues import says
from evidence.compose.sources import CONDITIONS, TREATMENTS, Statement, Verdict, content_stems
from evidence.read.finding import CUES
from evidence.reading import Role
from medtext.concept import Kind
from retrieval.templates import View

if TYPE_CHECKING:
    from evidence.compose.inquiry import Inquiry


def is_in_doubt(statement: Statement, inquiry: "Inquiry") -> bool:
    return (
        is_wide_of_the_mark(statement, inquiry)
        or statement.says("coded_arms")
        or statement.says("goes_on")
        or inquiry.breadth.only_rules_one_out(statement)
        or _is_overruled(statement, inquiry)
        or _is_of_other_patients(statement, inquiry)
        or _is_of_another_condition(statement, inquiry)
        or _is_of_one_kind(statement, inquiry)
        or _is_of_a_subgroup(statement, inquiry)
        or _is_of_a_later_line(statement, inquiry)
        or _is_of_another_treatment(statement, inquiry)
        or _leaves_the_test_unnamed(statement, inquiry)
        or _compares_it_with_itself(statement, inquiry)
        or _is_of_another_outcome(statement, inquiry)
    )


def is_wide_of_the_mark(statement: Statement, inquiry: "Inquiry") -> bool:
    """It lacks the rate or the name that was asked for, only guesses, or is of the opposite condition."""
    is_lacking = not inquiry.has_what_is_expected(statement)
    return is_lacking or statement.says("speculates") or inquiry.case.is_reversed_in(statement.text)


def _is_overruled(statement: Statement, inquiry: "Inquiry") -> bool:
    """A good result, from a study whose conclusion is against that same treatment."""
    is_good_news = statement.sentence.role is Role.RESULTS and statement.verdict is Verdict.BENEFIT
    if inquiry.view is not View.OPTIONS or not is_good_news:
        return False
    praised = {mention.id for mention in statement.treatments}
    conclusions = (one for one in statement.source.summary if one.sentence.role is Role.CONCLUSION)
    against = (one for one in conclusions if one.verdict is Verdict.NO_BENEFIT or one.says("advises_against"))
    return any(mention.id in praised for one in against for mention in one.treatments[:1])


def _is_of_other_patients(statement: Statement, inquiry: "Inquiry") -> bool:
    """Reflux "in patients with hypospadias". A drug's harms are studied in those who need it, whatever they have."""
    frame, title = inquiry.frame, statement.source.title
    if not frame.problem or inquiry.view is View.HARMS:
        return False
    others = inquiry.unasked(title, CONDITIONS)
    is_named = any(one.names(term) for one in (title, statement) for term in (*frame.problem, *frame.outcome))
    return bool(others) and (not is_named or any(map(title.has_as_patients, others)))


def _is_of_another_condition(statement: Statement, inquiry: "Inquiry") -> bool:
    """A review of migraine also says what works "for alternating hemiplegia". An open question is stricter."""
    problems, outcomes = inquiry.frame.problem, inquiry.frame.outcome
    if inquiry.view is not View.OPTIONS or not problems or any(map(statement.names, problems + outcomes)):
        return False
    others = inquiry.unasked(statement, {Kind.DISEASE})
    return any(not inquiry.asked or statement.follows("is_for", other) for other in others)


def _is_of_one_kind(statement: Statement, inquiry: "Inquiry") -> bool:
    """With its title it names only one kind of the condition, as panic is of anxiety, or not the kind asked about."""
    both, problems = (statement, statement.source.title), inquiry.frame.problem
    if not all(any(one.names(detail) for one in both) for term in problems for detail in term.narrowed_by):
        return True
    named = {mention.id for one in both for mention in one.mentions_of(problems)}
    own = {same for term in problems for same in (term.concept_id, *inquiry.vocabulary.equivalents(term.concept_id))}
    return bool(named) and named.isdisjoint(own)


def _is_of_a_later_line(statement: Statement, inquiry: "Inquiry") -> bool:
    """What is given when all else has failed is not what to start with."""
    has_failed = inquiry.cautions.question.patient.exclusions or says("asks_of_a_later_line", inquiry.question.english)
    return inquiry.view is View.OPTIONS and statement.says("of_a_later_line") and not has_failed


def _is_of_a_subgroup(statement: Statement, inquiry: "Inquiry") -> bool:
    """It is confined to some of its study's patients, whom neither the question nor the title singles out."""
    whom = statement.confined_to
    return bool(whom) and whom.isdisjoint(inquiry.stems | statement.source.title.stems)


def _is_of_another_treatment(statement: Statement, inquiry: "Inquiry") -> bool:
    """What was asked about is only the control, or the base that something else was added to."""
    asked, title = inquiry.asked, statement.source.title
    is_combined = statement.says("adds_a_drug") and not says("asks_of_adding", inquiry.question.english)
    is_combined = is_combined and not inquiry.frame.together
    if is_combined and statement.has_only_after("setting", asked):
        return True
    if not asked or not inquiry.unasked(statement, TREATMENTS):
        return False
    if statement.has_only_after("comparator", asked) or title.has_only_after("comparator", asked):
        return True
    return is_combined and bool(inquiry.unasked(statement, {Kind.DRUG}))


def _leaves_the_test_unnamed(statement: Statement, inquiry: "Inquiry") -> bool:
    """A test that is only in the methods was the yardstick for another."""
    named = (one.names(term) for one in (statement, statement.source.title) for term in inquiry.asked)
    return inquiry.view is View.TESTS and bool(inquiry.asked) and not any(named)


def _compares_it_with_itself(statement: Statement, inquiry: "Inquiry") -> bool:
    """That five days of a drug are no worse than ten does not say whether it works."""
    if inquiry.view is not View.OPTIONS or not inquiry.is_yes_or_no or inquiry.frame.comparison:
        return False
    title, asks_how = statement.source.title, says("of_how_to_give", inquiry.question.english)
    if not inquiry.asked or statement.says("against_nothing") or title.says("against_nothing"):
        return False
    return (title.says("of_how_to_give") and not asks_how) or any(
        one.names_after("comparator", term) and not one.has_only_after("comparator", [term])
        for one in (statement, title)
        for term in inquiry.asked
    )


def _is_of_another_outcome(statement: Statement, inquiry: "Inquiry") -> bool:
    """Of cost, of a laboratory value, or of another illness when its study also reports the one asked about."""
    source, frame = statement.source, inquiry.frame
    if statement.says("of_cost") and source.title.says("of_cost") and not says("asks_cost", inquiry.question.english):
        return True
    wanted = frame.outcome or (frame.problem if inquiry.task is Task.PREVENTION else ())
    if any(one.names(term) for one in (statement, source.title) for term in wanted):
        return False
    is_reported = any(one.names(term) for one in source.findings for term in wanted)
    return bool(inquiry.unasked(statement, CONDITIONS)) if is_reported else is_of_a_surrogate(statement, inquiry)


def is_of_a_surrogate(statement: Statement, inquiry: "Inquiry") -> bool:
    """Its study measured what patients feel, but this sentence tells only of their blood tests or the like."""
    if inquiry.view is not View.OPTIONS or not statement.source.reading.patient_oriented:
        return False
    measures = content_stems(" ".join(CUES["surrogate"].findall(statement.plain)))
    is_a_result = statement.sentence.role is Role.RESULTS and not CUES.has("patient_outcome", statement.plain)
    return is_a_result and bool(measures) and measures.isdisjoint(inquiry.stems)
