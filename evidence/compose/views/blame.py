"""Whose harms a sentence reports: the treatment's that was asked about, another's, or a whole regimen's."""

from evidence.compose.inquiry import Inquiry
from evidence.compose.leading import AT_RISK
from evidence.compose.naming import places_of
from evidence.compose.sources import CONDITIONS, Source, Statement, wider_than
from evidence.compose.views.scope import all_studies, of_the_whole_question
from evidence.read.cues import Cues, plain
from evidence.read.places import Place, any_begins_in
from evidence.read.side_effects import Named, may_list_harms, stated_side_effects
from evidence.reading import Role
from medtext.concept import Kind, Mention

CUES = Cues("harms")
OF_THE_STUDY = frozenset({Role.AIM, Role.METHODS, Role.RESULTS})
AN_ARM = 2  # mentions; a drug that is named less often was only a rescue or a background treatment


def findings_on_it(inquiry: Inquiry, *, or_background: bool = False) -> list[Statement]:
    """Those of every relevant study, since the wording alone ties a harm to its treatment."""
    titles = of_the_whole_question((source.title for source in all_studies(inquiry)), inquiry)
    fitting = (title.source for title in titles if _is_of_the_case(title.source, inquiry))
    told = (one for source in fitting for one in source.statements)
    findings = (one for one in told if one.sentence.is_finding or (or_background and _is_common_knowledge(one)))
    return [one for one in findings if not inquiry.asks_of_stopping or one.says("stopping")]


def _is_common_knowledge(statement: Statement) -> bool:
    """Trials seldom list an old drug's usual side effects, but reviews and introductions do."""
    return statement.sentence.role is Role.BACKGROUND and CUES.has("commonest", statement.plain)


def _is_of_the_case(source: Source, inquiry: Inquiry) -> bool:
    """A drug's usual harms are not those of a regimen, of a pair of drugs, of another form of it, or in pregnancy."""
    title, question = source.title, plain(inquiry.question.english)
    if not AT_RISK.isdisjoint(inquiry.cautions.uncovered(source)):
        return False
    if not all(title.names(detail) for term in inquiry.asked for detail in term.narrowed_by):
        return False
    if inquiry.frame.together:
        return all(map(title.names, inquiry.asked))
    is_a_pair = CUES.has("together", title.plain) and bool(_others(title, inquiry))
    return CUES.has("regimen", question) or not (is_a_pair or CUES.has("regimen", title.plain))


def side_effects(statement: Statement, inquiry: Inquiry) -> list[Place]:
    if not may_list_harms(statement.plain) or not statement.named(CONDITIONS):
        return []
    if not statement.says("of_harms") and not any(map(statement.source.title.names, inquiry.asked)):
        return []
    return stated_side_effects(
        statement.text,
        named_in(statement, inquiry),
        is_implied=gave_nothing_else(statement.source, inquiry),
        is_of_harms=statement.sentence.states_harm,
    )


def named_in(statement: Statement, inquiry: Inquiry) -> Named:
    ailments = [statement.place(one) for one in statement.mentions if one.kind in CONDITIONS]
    others = [statement.place(one) for one in _others(statement, inquiry)]
    return Named(places_of(inquiry.asked, statement), others, ailments)


def _others(statement: Statement, inquiry: Inquiry) -> list[Mention]:
    """Its own class is not another treatment, and nor is the operation during which a drug was given."""
    ours, wider = places_of(inquiry.asked, statement), wider_than(inquiry.asked, inquiry.vocabulary)
    named = statement.named({Kind.DRUG, *(term.kind for term in inquiry.asked)})
    ids = {one.id for one in named if statement.has_as_given(one)} - wider
    return [one for one in statement.mentions if one.id in ids and not any_begins_in(ours, statement.place(one))]


def gave_nothing_else(source: Source, inquiry: Inquiry) -> bool:
    """In a trial of two drugs, a sentence that names neither may be of either."""
    title = source.title
    if not any(map(title.names, inquiry.asked)) or _others(title, inquiry) or CUES.has("compares", title.plain):
        return False
    told = (one for one in source.statements if one.sentence.role in OF_THE_STUDY)
    others = [other.id for one in told if CUES.has("allots", one.plain) for other in _others(one, inquiry)]
    return all(others.count(other) < AN_ARM for other in others)
