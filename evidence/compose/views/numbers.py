"""Tables and the plot that are made of reported numbers: test accuracy, prognosis and prevalence, ratios."""

from evidence.answer import Effect, Row
from evidence.compose.cards import follow_up, pico_text
from evidence.compose.inquiry import Inquiry
from evidence.compose.pertinence import speaks_to
from evidence.compose.quoting import quote
from evidence.compose.sources import CONDITIONS, Statement
from evidence.compose.views.rows import MOST_ROWS, is_of_the_other_arm, values
from evidence.reading import Figure
from medtext.concept import Kind

PAIR = frozenset({"sensitivity", "specificity"})
ACCURACY = PAIR | {"LR+", "LR-"}
RATIOS = frozenset({"RR", "OR", "HR"})
EFFECTS_PER_STUDY = 3


def accuracy_rows(inquiry: Inquiry) -> list[Row]:
    return _rows(inquiry, ACCURACY)


def figure_rows(inquiry: Inquiry) -> list[Row]:
    return _rows(inquiry, frozenset({"rate"}))


def _rows(inquiry: Inquiry, kinds: frozenset[str]) -> list[Row]:
    """A row for each thing that a sentence gives numbers for. Numbers with no sure subject stay in their sentence."""
    rows = []
    for statement in inquiry.selection.answering:
        source = statement.source
        subjects: dict[str, list[Figure]] = {}
        for figure in statement.figures:
            if figure.kind in kinds:
                subjects.setdefault(figure.subject.of(source.text) if figure.subject else "", []).append(figure)
        if len(subjects) > 1:
            subjects.pop("", None)
        rows += [
            Row(
                name=name or _untitled(statement, kinds),
                quote=quote(statement, inquiry),
                values=values(statement, figures) if name and not _is_half(statement, figures) else (),
                population=pico_text(source, "P"),
                detail="" if kinds is ACCURACY else follow_up(source),
            )
            for name, figures in subjects.items()
            if name or _untitled(statement, kinds)
        ]
        if len(rows) >= MOST_ROWS:
            break
    return sorted(rows[:MOST_ROWS], key=lambda row: not row.values)


def _is_half(statement: Statement, figures: list[Figure]) -> bool:
    """A sensitivity flatters a test when the specificity that the sentence gives with it is left out."""
    kinds = {figure.kind for figure in figures}
    return len(kinds & PAIR) == 1 and all(kind.removesuffix("ity") in statement.text.lower() for kind in PAIR)


def _untitled(statement: Statement, kinds: frozenset[str]) -> str:
    """What a sentence names, when it is not sure which number belongs to what."""
    named = statement.named({Kind.TEST} if kinds is ACCURACY else CONDITIONS)
    return ", ".join(mention.name for mention in named[:3])


def effects(inquiry: Inquiry) -> list[Effect]:
    """Ratios whose outcome and interval are both sure, study by study."""
    found: list[Effect] = []
    for source in filter(inquiry.selection.trusted.__contains__, inquiry.relevant):
        pmid, text = source.citation.pmid, source.text
        found += [
            Effect(pmid, f.subject.of(text), f.kind, f.value, f.low, f.high, f.of(text), statement.text)
            for statement in source.findings
            for f in statement.figures
            if f.kind in RATIOS and f.subject and f.low and f.high and 0 < f.low <= f.value <= f.high
            if speaks_to(statement, inquiry) and not is_of_the_other_arm(statement, inquiry)
        ][:EFFECTS_PER_STUDY]
    return found[:MOST_ROWS]
