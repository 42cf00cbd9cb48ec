"""Doses that were studied, which are not doses that are recommended."""

from evidence.answer import Row
from evidence.compose.cards import pico_text
from evidence.compose.inquiry import Inquiry
from evidence.compose.quoting import quote
from evidence.compose.sources import Source, falls_under
from evidence.compose.views.rows import MOST_ROWS, values
from evidence.reading import Design, Role

# A case report's dose is often the one that did harm.
UNSUITABLE = frozenset({Design.CASE_REPORT, Design.CASE_SERIES})


def dose_rows(inquiry: Inquiry) -> list[Row]:
    sources = sorted(inquiry.relevant, key=lambda source: len(inquiry.cautions.uncovered(source)))
    rows = (_row(inquiry, source) for source in sources if source.reading.likely_design not in UNSUITABLE)
    return [row for row in rows if row][:MOST_ROWS]


def _row(inquiry: Inquiry, source: Source) -> Row | None:
    asked = {term.concept_id for term in inquiry.asked}
    for statement in source.statements:
        if statement.sentence.role in (Role.BACKGROUND, Role.OTHER):
            continue
        for mention in statement.mentions:
            doses = [f for f in statement.figures if f.kind == "dose" and f.subject and f.subject.overlaps(mention)]
            if doses and falls_under(mention.id, asked, inquiry.vocabulary):
                return Row(
                    name=mention.name,
                    quote=quote(statement, inquiry, graded=False),
                    drug=inquiry.cautions.drug(mention.id, mention.name),
                    values=values(statement, doses),
                    population=pico_text(source, "P") or source.citation.title,
                    detail=", ".join(dict.fromkeys(dose.route for dose in doses if dose.route)),
                )
    return None
