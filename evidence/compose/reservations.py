"""Why a sentence that reads like the answer can be no more than the nearest finding."""

import re
from typing import TYPE_CHECKING

from classifier.question import Task
from evidence.compose.cues import found, says
from evidence.compose.levels import is_small
from evidence.compose.sources import CONDITIONS, TREATMENTS, Source, Statement, wider_than
from evidence.read.cues import Cues, plain
from evidence.reading import Design, Role
from evidence.tried import Line
from medtext.concept import Kind
from medtext.message import Message
from medtext.words import WORD
from retrieval.templates import View

if TYPE_CHECKING:
    from evidence.compose.inquiry import Inquiry

NUMBER = re.compile(r"\d+(?:\.\d+)?")
RATES = Cues("rate_rows")
UNCONTROLLED = frozenset({Design.CASE_REPORT, Design.CASE_SERIES, Design.TRIAL})


def is_reserved(statement: Statement, inquiry: "Inquiry") -> bool:
    source = statement.source
    return (
        bool(inquiry.unmentioned(source) or other_case(statement, inquiry))
        or (statement.sentence.role is Role.RESULTS and statement.says("subgroup"))
        or (inquiry.view in (View.HARMS, View.TESTS) and inquiry.cautions.passes_over(statement))
        or inquiry.cautions.is_of_another_group(statement)
        or _compares_other_amounts(statement, inquiry)
        or _is_slight(source, inquiry)
        or inquiry.breadth.is_of_an_outlier(statement)
        or _is_of_any_line(statement, inquiry)
        or treats_another_condition(statement, inquiry)
        or _tests_something_else(statement, inquiry)
    )


def other_case(statement: Statement, inquiry: "Inquiry") -> Message | None:
    """How its study's case differs from the question's, where that can be put in words."""
    title = statement.source.title
    stage = kind_not_asked(title, inquiry) if inquiry.view is View.FIGURES else ""
    if words := inquiry.case.narrowed_by(statement.source) or stage or _germ_not_asked(title, inquiry):
        return Message("Studied in a special case: “%(words)s”.", {"words": words})
    if inquiry.view is View.OPTIONS and inquiry.frame.problem and statement.says("in_the_healthy"):
        return Message("Studied in a special case: “%(words)s”.", {"words": found("in_the_healthy", statement.text)})
    if denied := next(filter(title.has_as_patients, inquiry.denied_in(title)), None):
        return Message("Studied in people who already had %(words)s.", {"words": denied.of(title.text)})
    if inquiry.line_of(statement.source) is Line.FIRST:
        return Message("Studied as a first treatment, not after another had failed.")
    if _asks_before_onset(statement, inquiry):
        feared = (term for term in inquiry.frame.outcome or inquiry.frame.problem if term.kind in CONDITIONS)
        is_of_survivors = _is_of_survivors(statement.source)
        if had := next((term for term in feared if is_of_survivors or title.names_after("had_already", term)), None):
            return Message("Studied in people who already had %(words)s.", {"words": had.text})
    if _only_prevents(title, inquiry) or _only_makes_flares_fewer(statement, inquiry):
        return Message("A study of prevention, not of treatment.")
    return None


def _germ_not_asked(title: Statement, inquiry: "Inquiry") -> str:
    """What cures Aspergillus endocarditis does not cure endocarditis."""
    starts = {mention.start for mention in title.mentions_of(inquiry.frame.problem)}
    germs = (one for one in inquiry.unasked(title, {Kind.ORGANISM}) if one.end + 1 in starts)
    return next((germ.of(title.text) for germ in germs), "")


def kind_not_asked(statement: Statement, inquiry: "Inquiry") -> str:
    """Survival with early cancer is not survival with cancer, nor is that of stage II or III that of stage II."""
    asked = set(WORD.findall(plain(inquiry.question.english)))
    kinds = (kind[0] for kind in RATES["kind"].finditer(statement.plain))
    return next((kind for kind in kinds if not asked.issuperset(WORD.findall(kind))), "")


def _asks_before_onset(statement: Statement, inquiry: "Inquiry") -> bool:
    """The question is of those who do not have the condition yet, and the sentence does not say that it is too."""
    question = inquiry.question.english
    if inquiry.view is View.CAUSES:
        return says("asks_risk_factors", question) and not says("comes_and_goes", question)
    is_of_attacks = statement.says("comes_and_goes") and not _is_of_survivors(statement.source)
    if is_of_attacks or says("comes_and_goes", question):
        return False
    is_of_prevention = statement.source.title.says("prevents") or statement.says("prevention_of")
    return inquiry.view is View.OPTIONS and says("prevention_of", question) and not is_of_prevention


def _is_of_survivors(source: Source) -> bool:
    return any(one.says("outlives_it") for one in source.summary)


def _only_prevents(title: Statement, inquiry: "Inquiry") -> bool:
    question = inquiry.question.english
    if inquiry.view is not View.OPTIONS or not says("asks_to_treat", question) or says("prevents", question):
        return False
    return not title.says("treatment_of") and any(title.names_after("to_prevent", one) for one in inquiry.frame.problem)


def _only_makes_flares_fewer(statement: Statement, inquiry: "Inquiry") -> bool:
    question = inquiry.question.english
    asks_to_end_one = inquiry.task is Task.THERAPY and says("asks_of_a_flare", question)
    return asks_to_end_one and not says("fewer_events", question) and statement.says("fewer_flares")


def _compares_other_amounts(statement: Statement, inquiry: "Inquiry") -> bool:
    """Ten days against fourteen is not seven against fourteen."""
    asked = set(NUMBER.findall(found("asks_of_amounts", inquiry.question.english)))
    return not asked.issubset(NUMBER.findall(f"{statement.source.title.text} {statement.text}"))


def _is_of_any_line(statement: Statement, inquiry: "Inquiry") -> bool:
    """What to give next is asked, and it does not say that anything was given before."""
    is_untold = inquiry.line_of(statement.source) is Line.UNTOLD and not statement.tells_of_a_later_line
    return bool(inquiry.tried) and not inquiry.asked and is_untold


def _tests_something_else(statement: Statement, inquiry: "Inquiry") -> bool:
    """Its title names neither what was asked about nor its class, and its sentence at most in passing."""
    both, asked = (statement, statement.source.title), inquiry.asked
    if inquiry.view is not View.OPTIONS or not asked or any(map(statement.source.title.names, asked)):
        return False
    wider = wider_than(asked, inquiry.vocabulary)
    if any(mention.id in wider for one in both for mention in one.named(TREATMENTS)):
        return False
    return not any(map(statement.names, asked)) or statement.has_only_after("comparator", asked)


def _is_slight(source: Source, inquiry: "Inquiry") -> bool:
    """A few patients with no controls do not show what the best treatment is."""
    if inquiry.view is not View.OPTIONS or inquiry.asked or source.reading.likely_design not in UNCONTROLLED:
        return False
    return is_small(source) and not says("blinded", source.text) and not says("controlled", source.text)


def treats_another_condition(statement: Statement, inquiry: "Inquiry") -> bool:
    """A trial in constipation also counts abdominal pain, but does not show how to treat it."""
    frame, title = inquiry.frame, statement.source.title
    if inquiry.view is not View.OPTIONS or inquiry.task is Task.PREVENTION or inquiry.asked or not frame.problem:
        return False
    titled = title.named(CONDITIONS)
    wider = wider_than(frame.problem, inquiry.vocabulary)
    is_named = any(map(title.names, (*frame.problem, *frame.outcome)))
    return bool(titled) and not is_named and not any(mention.id in wider for mention in titled)
