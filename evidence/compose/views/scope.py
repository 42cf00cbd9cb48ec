"""Which studies and sentences a table may draw on. A name or a number stands out from the cautions beside it."""

from collections.abc import Iterable

from evidence.compose.cautions import is_doubtful
from evidence.compose.inquiry import Inquiry
from evidence.compose.pertinence import SAME_SUBJECT
from evidence.compose.reservations import other_case, treats_another_condition
from evidence.compose.sources import TREATMENTS, Source, Statement
from evidence.read.cues import Cues, plain
from evidence.read.groups import YOUNG

CUES = Cues("scope")
DEEPEST = 40  # studies


def trusted_findings(inquiry: Inquiry, further: Iterable[Source] = ()) -> list[Statement]:
    """All the findings of the studies with a sentence that the judge passed, those that answer first."""
    trusted = (source for source in inquiry.relevant if source in inquiry.selection.trusted)
    rest = (one for source in (*trusted, *further) for one in source.findings)
    return of_the_whole_question(dict.fromkeys([*inquiry.selection.answering, *rest]), inquiry)


def titled_studies(inquiry: Inquiry) -> list[Source]:
    """Those whose titles name all that was asked about, whether or not the judge read them."""
    terms = (*inquiry.frame.problem, *inquiry.frame.outcome, *inquiry.asked)
    return [one for one in all_studies(inquiry) if terms and all(map(one.title.names, terms))]


def all_studies(inquiry: Inquiry) -> list[Source]:
    """Those whose sentences were judged, and the relevant ones further down."""
    if inquiry.named_records or not inquiry.relevant:
        return inquiry.relevant
    further = (one for one in inquiry.sources[:DEEPEST] if one.ranked.relevant and not is_doubtful(one))
    return list(dict.fromkeys([*inquiry.relevant, *filter(inquiry.case.takes_in, further)]))


def of_the_whole_question(statements: Iterable[Statement], inquiry: Inquiry) -> list[Statement]:
    """A number or a cause from a study that lacks one of the question's terms is one of something else."""
    statements, dropped = list(statements), set(inquiry.findings.dropped)
    sources = (source for source in {one.source for one in statements} if set(inquiry.unmentioned(source)) <= dropped)
    whole = {source for source in sources if not is_of_another_case(source.title, inquiry)}
    return [one for one in statements if one.source in whole]


def of_the_usual_case(statements: Iterable[Statement], inquiry: Inquiry) -> list[Statement]:
    """Nor does a rate, a dose or a ratio carry over from a special case, such as patients on dialysis."""
    return [one for one in of_the_whole_question(statements, inquiry) if not other_case(one, inquiry)]


def is_of_another_case(statement: Statement, inquiry: Inquiry) -> bool:
    """Its study was confined to other patients, treated another condition, or is of an overdose not asked about."""
    source, title = statement.source, statement.source.title.plain
    if inquiry.cautions.is_of_others(source):
        return True
    if YOUNG.intersection(inquiry.cautions.groups) and CUES.has("grown_up", title):
        return True
    is_asked = inquiry.cautions.question.emergency or CUES.has("too_much", plain(inquiry.question.english))
    if inquiry.asked and not is_asked and CUES.has("overdose", title):
        return True
    return source.ranked.closeness < SAME_SUBJECT and treats_another_condition(statement, inquiry)


def is_feared(inquiry: Inquiry) -> bool:
    """Some study found more of the harm asked about, so a table or a plot of null results alone would reassure."""
    naming = (one for one in trusted_findings(inquiry) if any(map(one.names, inquiry.frame.outcome)))
    return any(one.tells_of_ill_effect and not one.says("denied") for one in naming)


def is_of_a_minority(source: Source, inquiry: Inquiry) -> bool:
    """It is confined to children or to pregnancy, say, and neither the question nor most of its studies are."""
    whom = inquiry.cautions.other_population(source)
    alike = [inquiry.cautions.other_population(other) == whom for other in inquiry.relevant if other is not source]
    return whom is not None and 2 * sum(alike) <= len(alike)


def is_of_the_other_arm(statement: Statement, inquiry: Inquiry) -> bool:
    """The drug asked about is only what another is compared with, so a ratio would read the wrong way round."""
    named = {mention.id for mention in statement.named(TREATMENTS)}
    ours = named.intersection(mention.id for mention in statement.mentions_of(inquiry.frame.intervention))
    return bool(ours) and ours.isdisjoint(mention.id for mention in statement.treatments)
