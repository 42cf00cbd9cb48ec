"""Treatment options, grouped by drug class."""

from evidence.answer import Row
from evidence.compose.cards import pico_text
from evidence.compose.inquiry import Inquiry
from evidence.compose.sources import TREATMENTS, Statement, Verdict, falls_under
from evidence.compose.views.rows import Subject, by_subject
from evidence.reading import Direction, Role
from medtext.concept import Kind, Mention
from medtext.message import Message

DIRECTIONS = {
    Direction.INCREASED: Message("Reported an increase"),
    Direction.DECREASED: Message("Reported a decrease"),
    Direction.NO_DIFFERENCE: Message("No significant difference"),
}


def option_rows(inquiry: Inquiry) -> list[Row]:
    claims = [statement for statement in inquiry.answering if statement.says("treats")]
    subjects = by_subject(claims, lambda statement: _options(inquiry, statement))
    rows = {subject.mention.id: _row(inquiry, subject) for subject in subjects}
    groups = list(dict.fromkeys(row.group for row in rows.values()))
    order = sorted(rows, key=lambda option: (inquiry.cautions.bars(option), groups.index(rows[option].group)))
    return [rows[option] for option in order]


def _options(inquiry: Inquiry, statement: Statement) -> list[Mention]:
    """What the study tested, not what it measured or mentions in passing."""
    source = statement.source
    titled = {mention.id for mention in source.title.named(TREATMENTS)}
    asked = {term.concept_id for term in inquiry.asked}
    treating = {p.subject for p in source.reading.predications if p.predicate in ("TREATS", "PREVENTS")}
    concludes = statement.sentence.role is Role.CONCLUSION
    return [
        mention
        for mention in inquiry.subjects(statement)
        if falls_under(mention.id, titled | asked, inquiry.vocabulary)
        or mention.id in treating
        or (concludes and not titled)
    ]


def _row(inquiry: Inquiry, subject: Subject) -> Row:
    mention, best = subject.mention, subject.best
    is_drug = mention.kind is Kind.DRUG
    classes = inquiry.vocabulary.drug_classes(mention.id) if is_drug else ()
    group = mention.name if is_drug and inquiry.vocabulary.is_class(mention.id) else classes[0].name if classes else ""
    return Row(
        name=mention.name,
        quote=inquiry.quote(best, subject=mention, graded=not inquiry.cautions.bars(mention.id)),
        group=group,
        drug=inquiry.cautions.drug(mention.id, mention.name) if is_drug else None,
        direction=_direction(best),
        population=pico_text(best.source, "P"),
        other_pmids=subject.other_pmids,
    )


def _direction(statement: Statement) -> Message | None:
    """Only where the sentence is about one treatment; otherwise it could belong to the other."""
    if statement.verdict is Verdict.UNCERTAIN:
        return Message("Evidence called uncertain")
    direction = statement.sentence.direction
    return DIRECTIONS[direction] if direction and len(statement.treatments) == 1 else None
