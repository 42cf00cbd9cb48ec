"""A relevant study also reports other things: whether one of its sentences is about what was asked."""

from typing import TYPE_CHECKING

from classifier.question import INTERACTION, Task
from evidence.compose.cues import found, says
from evidence.compose.sources import CONDITIONS, TREATMENTS, Statement, Verdict, wider_than
from evidence.reading import Design
from medtext.concept import Kind, Mention
from retrieval.templates import View

if TYPE_CHECKING:
    from evidence.compose.inquiry import Inquiry

SAME_SUBJECT = 0.6  # closeness at which "anemia" is taken to be the iron deficiency that was asked about
EXPERIMENTS = frozenset({Design.RANDOMIZED_TRIAL, Design.TRIAL})


def stands_in(statement: Statement, inquiry: "Inquiry") -> bool:
    """The least that a quote must do: say something, and not about another drug than the one asked about."""
    if statement.text[0] in ":~" or statement.says("about_the_study") or statement.says("rest_of_a_list"):
        return False
    if (statement.says("describes_itself") or statement.says("calls_for_research")) and statement.verdict is None:
        return False
    if inquiry.case.is_opposed_by(statement.text):
        return False
    if not inquiry.asked and says("asks_no_drug", inquiry.question.english) and _leads_with_a_drug(statement):
        return False
    if inquiry.asks_of_stopping and not statement.says("stopping"):  # what taking a drug does is not what stopping does
        return False
    if inquiry.asks_of_safety and not _bears_on_safety(statement, inquiry):
        return False
    if _compares_something_else(statement, inquiry) or (inquiry.view is View.CAUSES and inquiry.denied_in(statement)):
        return False
    if _is_of_a_drug_given_around_it(statement, inquiry) or _is_of_a_consequence(statement, inquiry):
        return False
    if not inquiry.asked or any(map(statement.names, inquiry.asked)):
        return True
    return not _rivals(statement, inquiry) and not _measures_another_test(statement, inquiry)


def _is_of_a_drug_given_around_it(statement: Statement, inquiry: "Inquiry") -> bool:
    """What a drug does "in patients undergoing surgery" does not say whether to operate."""
    if inquiry.view is not View.OPTIONS or not statement.has_only_after("undergone", inquiry.asked):
        return False
    operation = statement.mentions_of(inquiry.asked)[0]
    return any(drug.start < operation.start for drug in inquiry.unasked(statement, {Kind.DRUG}))


def _is_of_a_consequence(statement: Statement, inquiry: "Inquiry") -> bool:
    """What diabetes puts people at risk of is no risk factor for diabetes."""
    if inquiry.view is not View.CAUSES or inquiry.asked or inquiry.frame.outcome:
        return False
    ends = [statement.place(mention)[1] for mention in statement.mentions_of(inquiry.frame.problem)]
    return bool(ends) and all(says("leads_on_to", statement.text[end - 1 :]) for end in ends)


def _measures_another_test(statement: Statement, inquiry: "Inquiry") -> bool:
    """MeSH lacks most tests, but a study gives its own an abbreviation: "the sensitivity of SML"."""
    measured = found("accuracy_of", statement.text) if inquiry.view is View.TESTS else ""
    return measured in map(str.lower, statement.abbreviations)


def _compares_something_else(statement: Statement, inquiry: "Inquiry") -> bool:
    """Surgery against splints does not say how injections compare with them, nor does both against one."""
    sides, title = (inquiry.frame.intervention, inquiry.frame.comparison), statement.source.title
    if not all(sides):
        return False
    is_added = statement.says("added_to_the_other") or title.says("added_to_the_other")
    if is_added and not says("asks_of_adding", inquiry.question.english):
        return True
    if all(any(one.names(term) for one in (statement, title) for term in side) for side in sides):
        return False
    return bool(inquiry.unasked(statement, TREATMENTS))


def _leads_with_a_drug(statement: Statement) -> bool:
    return any(mention.kind is Kind.DRUG for mention in (*statement.source.title.treatments, *statement.treatments[:1]))


def _bears_on_safety(statement: Statement, inquiry: "Inquiry") -> bool:
    """Neither working, nor being safe in other patients, shows that a drug is safe for this one."""
    if inquiry.question.types[0].code == INTERACTION and not _is_of_a_combination(statement, inquiry):
        return False
    if says("asks_contraindication", inquiry.question.english):
        circumstances = (*inquiry.frame.problem, *inquiry.frame.population, *inquiry.frame.modifiers)
        if not statement.says("forbids") and not any(map(statement.names, circumstances)):
            return False
    if not statement.sentence.is_finding and statement.says("denies_a_risk"):
        return False  # a reviewer's opinion is no ground for reassurance
    is_comforting = statement.says("reassures") or statement.says("denies_a_risk")
    if inquiry.asks_which_harms and is_comforting and not inquiry.has_what_is_expected(statement):
        return False  # "safe and well tolerated" reads as "none"
    if statement.tells_of_ill_effect:
        return True
    is_of_others = inquiry.cautions.misses_the_patient(statement.source) or inquiry.cautions.passes_over(statement)
    is_of_others = is_of_others or _all_took_it(statement.source.title, inquiry)
    if is_of_others or inquiry.cautions.is_of_another_group(statement) or inquiry.unmentioned(statement.source):
        return statement.warns
    is_of_harms = _tells_of_harm(statement) or statement.says("of_harms")
    return any(map(statement.names, inquiry.frame.outcome)) or (is_of_harms and not _praises(statement))


def _all_took_it(title: Statement, inquiry: "Inquiry") -> bool:
    """A trial of alendronate "in patients using PPIs" has nobody to compare PPIs with."""
    return title.has_only_after("setting", inquiry.asked) and bool(inquiry.unasked(title, {Kind.DRUG}))


def is_a_warning(statement: Statement, inquiry: "Inquiry") -> bool:
    """It tells of a danger, and one was asked about."""
    forbids = statement.says("forbids") and not statement.says("reassures")
    return (inquiry.asks_of_safety or inquiry.asks_of_stopping) and (forbids or statement.tells_of_ill_effect)


def states_a_contraindication(statement: Statement, inquiry: "Inquiry") -> bool:
    """Of the very drug whose contraindications were asked for."""
    is_asked = says("asks_contraindication", inquiry.question.english) and inquiry.is_named_in(statement)
    return is_asked and statement.says("forbids") and is_a_warning(statement, inquiry)


def _is_of_a_combination(statement: Statement, inquiry: "Inquiry") -> bool:
    """Of these drugs together, not of one of them with a third, nor of one in place of the other."""
    title, is_a_pair = statement.source.title, len({term.concept_id or term.text for term in inquiry.asked}) > 1
    is_combined = statement.says("combines") or title.says("combines")
    if is_a_pair and all(map(statement.names, inquiry.asked)):
        are_rivals = any(one.names_after("or_else", term) for one in (statement, title) for term in inquiry.asked)
        return is_combined or not are_rivals
    return is_combined and not (is_a_pair and _rivals(statement, inquiry))


def _rivals(statement: Statement, inquiry: "Inquiry") -> list[Mention]:
    """The treatments or tests that it names in place of those asked about. Their own class is no rival."""
    wider = wider_than(inquiry.asked, inquiry.vocabulary)
    named = statement.named(TREATMENTS | {term.kind for term in inquiry.asked})
    return [mention for mention in named if mention.id not in wider]


def speaks_to(statement: Statement, inquiry: "Inquiry") -> bool:
    """It, or its title, names the question's drug and condition, unless neither names any condition."""
    title, asked, problems = statement.source.title, inquiry.asked, inquiry.frame.problem
    if not stands_in(statement, inquiry):
        return False
    is_same_subject = statement.source.ranked.closeness >= SAME_SUBJECT
    is_named = not asked or any(statement.names(term) or title.names(term) for term in asked)
    is_its_own_finding = statement.sentence.is_finding and not statement.sentence.refers_back
    if not is_named and (_rivals(title, inquiry) or not is_same_subject or not is_its_own_finding):
        return False
    if not problems or any(statement.names(term) or title.names(term) for term in problems):
        return True
    others = statement.named(CONDITIONS) + title.named(CONDITIONS)
    return not others or is_same_subject


def does_the_task(statement: Statement, inquiry: "Inquiry") -> bool:
    """A trial of treatment names the condition too, but does not tell how to diagnose or prevent it."""
    view, outcomes = inquiry.view, inquiry.frame.outcome
    if not inquiry.has_what_is_expected(statement):
        return False
    if view is View.OPTIONS:
        return _helps_to_choose(statement, inquiry)
    if view not in (View.TESTS, View.CAUSES, View.HARMS, View.FIGURES) or any(map(statement.names, outcomes)):
        return True
    if view is View.HARMS:
        is_other_harm = bool(outcomes) and not any(map(statement.source.title.names, outcomes))
        return _tells_of_harm(statement) and not is_other_harm
    is_about_treating = statement.verdict is not None and bool(statement.named({Kind.DRUG})) and not inquiry.asked
    names_a_test = view is View.TESTS and bool(statement.named({Kind.TEST}))
    return (statement.says(view) or names_a_test) and not (is_about_treating and statement.says("treats"))


def _tells_of_harm(statement: Statement) -> bool:
    return statement.sentence.states_harm or statement.says("harms") or statement.says("ill_effect")


def _praises(statement: Statement) -> bool:
    is_of_harms = statement.says("of_harms") and not statement.says("averts_complications")
    is_of_harms = is_of_harms or statement.says("ill_effect")
    return (statement.says("praises") or statement.verdict is Verdict.BENEFIT) and not is_of_harms


def _helps_to_choose(statement: Statement, inquiry: "Inquiry") -> bool:
    title, question = statement.source.title, inquiry.question.english
    is_setting = statement.has_only_after("setting", inquiry.asked) and not inquiry.frame.together
    if is_setting and inquiry.unasked(statement, TREATMENTS):
        return False
    if not inquiry.asked and not _is_of_a_treatment(statement):
        return False
    if inquiry.task is Task.PREVENTION:
        return statement.says("prevents") or title.says("prevents")
    return bool(inquiry.asked) or says("prevents", question) or not title.says("prevention_of")


def _is_of_a_treatment(statement: Statement) -> bool:
    """Not of a risk factor, such as the meat that goes with gout."""
    is_experiment = statement.source.reading.likely_design in EXPERIMENTS
    if statement.says("manages") or (is_experiment and (statement.says("treats") or bool(statement.treatments))):
        return True
    is_named = statement.named({Kind.DRUG, Kind.PROCEDURE, Kind.DEVICE}) or statement.source.title.says("manages")
    return bool(is_named) and statement.says("treats")
