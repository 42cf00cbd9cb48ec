"""Treatment options, grouped by drug class."""

from evidence.answer import Row
from evidence.compose.cards import pico_text
from evidence.compose.cues import umbrellas
from evidence.compose.inquiry import Inquiry
from evidence.compose.levels import SYNTHESES
from evidence.compose.quoting import quote
from evidence.compose.sources import Statement, Verdict, falls_under
from evidence.compose.views.rows import Subject, by_subject
from evidence.reading import Direction
from medtext.concept import Kind, Mention
from medtext.message import Message

OPENING = 40  # characters; a treatment named this early is what the sentence is about
DIRECTIONS: dict[Direction | None, Message] = {
    Direction.INCREASED: Message("Reported an increase"),
    Direction.DECREASED: Message("Reported a decrease"),
    Direction.NO_DIFFERENCE: Message("No significant difference"),
}


def option_rows(inquiry: Inquiry) -> list[Row]:
    claims = [s for s in inquiry.answering if s.says("treats")]
    subjects = by_subject(claims, lambda statement: _options(inquiry, statement))
    rows = {subject.mention.id: _row(inquiry, subject) for subject in subjects}
    groups = list(dict.fromkeys(row.group for row in rows.values()))
    barred = {s.mention.id for s in subjects if inquiry.cautions.bars(s.mention.id) or not inquiry.may_lead(s.best)}
    order = sorted(rows, key=lambda option: (option in barred, groups.index(rows[option].group)))
    return [rows[option] for option in order]


def _options(inquiry: Inquiry, statement: Statement) -> list[Mention]:
    """What the study tested or a review concludes about, not what either measured or mentions in passing."""
    source, options = statement.source, inquiry.subjects(statement)
    if inquiry.asked:
        asked = {term.concept_id for term in inquiry.asked}
        return [option for option in options if falls_under(option.id, asked, inquiry.vocabulary)]
    titled = {mention.id for mention in source.title.treatments}
    is_judged = statement.verdict is not None or statement.says("advises")
    surveys = not titled or source.reading.likely_design in SYNTHESES
    return [
        option
        for option in options
        if falls_under(option.id, titled, inquiry.vocabulary)
        or (surveys and ((is_judged and option.kind is Kind.DRUG) or option.start - statement.sentence.start < OPENING))
    ]


def _row(inquiry: Inquiry, subject: Subject) -> Row:
    mention, best = subject.mention, subject.best
    is_drug = mention.kind is Kind.DRUG
    classes = inquiry.vocabulary.drug_classes(mention.id) if is_drug else ()
    group = mention.name if is_drug and inquiry.vocabulary.is_class(mention.id) else classes[0].name if classes else ""
    return Row(
        name=mention.name,
        quote=quote(best, inquiry, subject=mention, graded=_is_graded(inquiry, subject)),
        group=group,
        drug=inquiry.cautions.drug(mention.id, mention.name) if is_drug else None,
        direction=_direction(best),
        population=pico_text(best.source, "P"),
        other_pmids=subject.other_pmids,
    )


def _is_graded(inquiry: Inquiry, subject: Subject) -> bool:
    """A grade beside an option's name reads as praise, so it stands only where the sentence gives that."""
    is_praised = subject.best.verdict is Verdict.BENEFIT and subject.mention.name not in umbrellas()
    return is_praised and not inquiry.cautions.bars(subject.mention.id)


def _direction(statement: Statement) -> Message | None:
    """Only where the sentence is about one treatment; otherwise it could belong to the other."""
    if len(statement.treatments) != 1:
        return None
    if statement.verdict is Verdict.UNCERTAIN:
        return Message("Evidence called uncertain")
    return DIRECTIONS.get(statement.sentence.direction)
