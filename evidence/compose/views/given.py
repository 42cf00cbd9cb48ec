"""Whether a treatment that a sentence names was given for the condition, or caused it, or was merely at hand."""

from evidence.compose.inquiry import Inquiry
from evidence.compose.sources import Statement, falls_under
from evidence.read.arms import is_occasion, stands_by
from evidence.read.names import CUES
from evidence.read.places import Place
from medtext.concept import Kind, Mention


def is_given(option: Mention, statement: Statement, inquiry: Inquiry) -> bool:
    places = [statement.place(one) for one in statement.mentions if one.id == option.id]
    return not (
        all(_is_in_passing(statement.plain, place) for place in places)
        or (option.kind is Kind.PROCEDURE and _is_the_occasion(option, places, statement, inquiry))
        or falls_under(option.id, _culprits(statement, inquiry), inquiry.vocabulary)
    )


def is_by_the_way(statement: Statement) -> bool:
    """It is of what doctors do, of money, or of side effects alone."""
    text = statement.plain
    return CUES.has("no_verdict", text) or (CUES.has("by_the_way", text) and not CUES.has("works", text))


def _is_the_occasion(operation: Mention, places: list[Place], statement: Statement, inquiry: Inquiry) -> bool:
    """As in "A eased pain after surgery"."""
    if statement.treatments[0].id != operation.id and all(is_occasion(statement.plain, place) for place in places):
        return True
    title = statement.source.title
    if all(one.id != operation.id for one in title.mentions):
        return all(CUES.has("occasion", statement.plain[:start]) for start, _ in places)
    before = (title.plain[: one.start] for one in title.mentions if one.id == operation.id)
    return not statement.mentions_of(inquiry.asked) and any(CUES.has("occasion", words) for words in before)


def _is_in_passing(text: str, place: Place) -> bool:
    """As in "tamoxifen-induced flushes", "surgically implanted", "its antioxidant properties" and "calcium entry"."""
    is_a_property = CUES.exactly("property").match(text, place[1]) is not None or text.endswith("ally", *place)
    return stands_by(text, place) or is_a_property or CUES.has("failed", text[: place[0]])


def _culprits(statement: Statement, inquiry: Inquiry) -> set[str | None]:
    """The drugs that the title or the question blames for the condition."""
    title, question = statement.source.title, inquiry.question.english.lower()
    blamed: set[str | None] = {one.id for one in title.mentions if _is_blamed(title.plain, *title.place(one))}
    typed = ((term, question.find(term.text.lower())) for term in inquiry.asked)
    return blamed | {term.concept_id for term, at in typed if at >= 0 and _is_blamed(question, at, at + len(term.text))}


def _is_blamed(text: str, start: int, end: int) -> bool:
    return bool(CUES.exactly("induces").match(text, end)) or CUES.has("induced_by", text[:start])
