"""Tests, with their reported accuracy."""

from msgspec.structs import replace

from classifier.question import Term
from evidence.answer import Row
from evidence.compose.cards import population
from evidence.compose.inquiry import Inquiry
from evidence.compose.naming import name_of, places_of
from evidence.compose.quoting import quote
from evidence.compose.sources import CONDITIONS, Statement, content_stems, wider_than
from evidence.compose.views.rows import MOST_ROWS, first_of_each_study, grouped, spans_one, values
from evidence.compose.views.scope import trusted_findings
from evidence.read.claim import claim_of
from evidence.read.cues import Cues
from evidence.read.names import titled_subject
from evidence.read.places import any_begins_in
from evidence.reading import Figure
from medtext.concept import Kind, Span

CUES = Cues("accuracy_rows")
PAIR = frozenset({"sensitivity", "specificity"})
ACCURACY = PAIR | {"LR+", "LR-"}
MOST_NAMED = 3


def accuracy_rows(inquiry: Inquiry) -> list[Row]:
    if inquiry.frame.outcome and claim_of(inquiry.question.english).kind == "down":  # "does screening cut deaths?"
        return []
    findings = (one for one in trusted_findings(inquiry) if not _is_of_another_condition(one, inquiry))
    measured = (one for one in findings if _gives_accuracy(one) and _is_of_the_test(one, inquiry))
    rows = [row for one in first_of_each_study(measured) for row in _rows(one, inquiry)]
    distinct = [alike[0] for alike in grouped(rows, lambda row: (row.name, row.values or row.quote.text))]
    return sorted(distinct[:MOST_ROWS], key=lambda row: not row.values)


def _is_of_another_condition(statement: Statement, inquiry: Inquiry) -> bool:
    """A study of cuff tears also reports how well the scan finds impingement."""
    terms, named = (*inquiry.frame.problem, *inquiry.frame.outcome), statement.named(CONDITIONS)
    words = content_stems(inquiry.question.english)
    is_ours = places_of(terms, statement) or any(content_stems(one.of(statement.source.text)) & words for one in named)
    wider = wider_than(terms, inquiry.vocabulary)
    return bool(terms and named) and not is_ours and wider.isdisjoint(one.id for one in named)


def _gives_accuracy(statement: Statement) -> bool:
    return CUES.has("accuracy", statement.plain) and not CUES.has("not_measured", statement.plain)


def _is_of_the_test(statement: Statement, inquiry: Inquiry) -> bool:
    """It names the test asked about, and not just as the reference; or its title does, and it names no other."""
    if named := [term for term in inquiry.asked if statement.names(term)]:
        return not all(_is_the_reference(term, statement) for term in named)
    title = statement.source.title
    own, titled = ({test.id for test in one.named({Kind.TEST})} for one in (statement, title))
    is_left_to_title = any(map(title.names, inquiry.asked)) and (not own or (own == titled and len(own) == 1))
    return not inquiry.asked or is_left_to_title


def _is_the_reference(test: Term, statement: Statement) -> bool:
    places = places_of([test], statement)
    return bool(places) and all(CUES.has("reference", statement.plain[:start]) for start, _ in places)


def _rows(statement: Statement, inquiry: Inquiry) -> list[Row]:
    """A row for each test whose numbers are sure. Otherwise there is one, and the numbers stay in their sentence."""
    source, figures = statement.source, [figure for figure in statement.figures if figure.kind in ACCURACY]
    who = population(source)
    sure = [
        Row(test.of(source.text), quote(statement, inquiry), values=values(statement, own), population=who)
        for own in grouped(figures, lambda figure: figure.subject)
        if (test := own[0].subject) and _is_whole(test, own, statement) and _is_as_asked(statement, inquiry)
    ]
    if sure:
        return sure
    name, quoted = _heading(statement, inquiry), quote(statement, inquiry, graded=False)
    return [Row(name, replace(quoted, needs_title=False) if name == source.citation.title else quoted, population=who)]


def _is_whole(test: Span, figures: list[Figure], statement: Statement) -> bool:
    """A sensitivity flatters a test when its specificity, its threshold or its subgroup is left out."""
    start, end = statement.place(test)
    if CUES.has("no_test", statement.plain[start:end]) or CUES.exactly("threshold").match(statement.plain, end):
        return False
    if CUES.has("subgroup", statement.plain) or any(map(spans_one, (f for f in figures if f.kind not in PAIR))):
        return False
    return len({figure.kind for figure in figures} & PAIR) != 1


def _is_as_asked(statement: Statement, inquiry: Inquiry) -> bool:
    """Not "for the detection of calcium" in a nodule, nor "at a threshold of 0.6"."""
    fronted = CUES.exactly("fronted").match(statement.plain)
    if fronted and not content_stems(fronted["terms"]) <= content_stems(inquiry.question.english):
        return False
    conditions = places_of((*inquiry.frame.problem, *inquiry.frame.outcome), statement)
    targets = (match.span("target") for match in CUES["detects"].finditer(statement.plain))
    return not inquiry.frame.problem or all(any_begins_in(conditions, target) for target in targets)


def _sole_test(inquiry: Inquiry, title: Statement) -> str:
    """The title's name for the test that was asked about, if it names no other."""
    ours = title.mentions_of(inquiry.asked)
    is_alone = {one.id for one in title.named({Kind.TEST})} <= {one.id for one in ours[:1]}
    return name_of(ours[0], title) if ours and ours[0].kind is Kind.TEST and is_alone else ""


def _heading(statement: Statement, inquiry: Inquiry) -> str:
    """The tests that it names, or else what its study is of."""
    title = statement.source.title
    tests, measure = statement.named({Kind.TEST}), CUES["accuracy"].search(statement.plain)
    ours = statement.mentions_of(inquiry.asked)
    if ours and {one.id for one in ours}.isdisjoint(one.id for one in tests):  # a marker, which MeSH calls no test
        return name_of(ours[0], statement)
    if measure and 0 < len(tests) <= MOST_NAMED and statement.place(tests[0])[0] < measure.end():
        return ", ".join(name_of(test, statement) for test in tests)
    if not tests and (sole := _sole_test(inquiry, title)):
        return sole
    subjects = {figure.subject.of(statement.source.text) for figure in statement.figures if figure.subject}
    if len(subjects) == 1 and not CUES.has("no_test", (name := subjects.pop()).lower()):
        return name
    subject = titled_subject(title.plain, places_of(inquiry.frame.problem, title))
    return title.text[slice(*subject)] if subject else title.text
