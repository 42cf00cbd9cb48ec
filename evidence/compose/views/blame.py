"""Whose harms a sentence reports: the treatment's that was asked about, another's, or a whole regimen's."""

from evidence.compose.inquiry import Inquiry
from evidence.compose.naming import places_of
from evidence.compose.sources import CONDITIONS, Source, Statement, wider_than
from evidence.read.cues import Cues, plain
from evidence.read.places import Place, any_begins_in
from evidence.read.side_effects import Named, stated_side_effects
from evidence.reading import Role
from medtext.concept import Kind, Mention

CUES = Cues("harms")
OF_THE_STUDY = frozenset({Role.AIM, Role.METHODS, Role.RESULTS})
AN_ARM = 3  # mentions; a drug that is named less often was only a rescue or a background treatment


def side_effects(statement: Statement, inquiry: Inquiry) -> list[Place]:
    if not statement.named(CONDITIONS) or is_in_a_regimen(statement.source, inquiry):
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
    ids = {one.id for one in statement.named({Kind.DRUG, *(term.kind for term in inquiry.asked)})} - wider
    return [one for one in statement.mentions if one.id in ids and not any_begins_in(ours, statement.place(one))]


def gave_nothing_else(source: Source, inquiry: Inquiry) -> bool:
    """In a trial of two drugs, a sentence that names neither may be of either."""
    title = source.title
    if not any(map(title.names, inquiry.asked)) or _others(title, inquiry) or CUES.has("compares", title.plain):
        return False
    told = (one for one in source.statements if one.sentence.role in OF_THE_STUDY)
    others = [other.id for one in told for other in _others(one, inquiry)]
    return all(others.count(other) < AN_ARM for other in others)


def is_in_a_regimen(source: Source, inquiry: Inquiry) -> bool:
    title = source.title
    if len(inquiry.asked) > 1 or CUES.has("regimen", plain(inquiry.question.english)):
        return False
    return CUES.has("regimen", title.plain) or (CUES.has("together", title.plain) and bool(_others(title, inquiry)))
