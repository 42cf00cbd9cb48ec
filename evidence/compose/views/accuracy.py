"""Tests, with their reported accuracy."""

from evidence.answer import Row
from evidence.compose.cards import population
from evidence.compose.inquiry import Inquiry
from evidence.compose.levels import SYNTHESES
from evidence.compose.naming import places_of
from evidence.compose.quoting import quote
from evidence.compose.reservations import kind_not_asked
from evidence.compose.sources import CONDITIONS, Statement, content_stems, wider_than
from evidence.compose.views.rows import MOST_ROWS, grouped, spans_one, values
from evidence.compose.views.scope import titled_studies, trusted_findings
from evidence.compose.views.tested import CUES, heading, is_a_test, is_of_the_test, is_unqualified
from evidence.read.claim import claim_of
from evidence.read.places import any_begins_in
from evidence.reading import Figure

PAIR = frozenset({"sensitivity", "specificity"})
ACCURACY = PAIR | {"LR+", "LR-"}
MOST_TESTS = 8


def accuracy_rows(inquiry: Inquiry) -> list[Row]:
    if inquiry.frame.outcome and claim_of(inquiry.question.english).kind == "down":  # "does screening cut deaths?"
        return []
    findings = (one for one in trusted_findings(inquiry, titled_studies(inquiry)) if _gives_accuracy(one, inquiry))
    fitting = (one for one in findings if not _is_of_another_condition(one, inquiry) and is_of_the_test(one, inquiry))
    named = {one: tests for one in fitting if (tests := _tests(one, inquiry))}
    chosen = [one for own in grouped(named, lambda one: one.source) for one in _fullest(own, inquiry)]
    chosen.sort(key=lambda one: one.source.reading.design not in SYNTHESES)
    return [_row(one, *test, inquiry) for one in chosen[:MOST_TESTS] for test in named[one]][:MOST_ROWS]


def _gives_accuracy(statement: Statement, inquiry: Inquiry) -> bool:
    """That of a trial's arm, or of two tests taken together, would be read as the test's."""
    text = statement.plain
    if CUES.has("not_measured", text) or CUES.has("an_arm", text):
        return False
    is_joint = len(inquiry.asked) == 1 and CUES.has("joint", text)
    return CUES.has("accuracy", text) and not is_joint


def _is_of_another_condition(statement: Statement, inquiry: Inquiry) -> bool:
    """A study of cuff tears also reports how well the scan finds impingement."""
    terms, named = (*inquiry.frame.problem, *inquiry.frame.outcome), statement.named(CONDITIONS)
    words = inquiry.stems
    is_ours = places_of(terms, statement) or any(content_stems(one.of(statement.source.text)) & words for one in named)
    wider = wider_than(terms, inquiry.vocabulary)
    return bool(terms and named) and not is_ours and wider.isdisjoint(one.id for one in named)


def _fullest(statements: list[Statement], inquiry: Inquiry) -> list[Statement]:
    """A study's one sentence with both halves of the accuracy, and failing that a sentence for each half."""
    halves = [[one for one in statements if CUES.has(half, one.plain)] for half in ("sensitive", "specific")]
    whole = [one for one in statements if all(one in half for half in halves) or CUES.has("ratio", one.plain)]
    if whole:
        return [min(whole, key=lambda one: (not is_unqualified(one, inquiry), CUES.has("subgroup", one.plain)))]
    return [half[0] for half in halves if half] if halves[0] else []


def _tests(statement: Statement, inquiry: Inquiry) -> list[tuple[str, list[Figure]]]:
    """Each test whose numbers are sure. Otherwise there is one, and the numbers stay in their sentence."""
    figures = [figure for figure in statement.figures if figure.kind in ACCURACY]
    named = [
        (test.of(statement.source.text), own)
        for own in grouped(figures, lambda figure: figure.subject)
        if (test := own[0].subject) and is_a_test(test, statement, inquiry) and _is_whole(own, statement, inquiry)
    ]
    if not named and (name := heading(statement, inquiry)):
        is_one_test = len({figure.kind for figure in figures}) == len(figures) and is_unqualified(statement, inquiry)
        named = [(name, figures if is_one_test and _is_whole(figures, statement, inquiry) else [])]
    return named


def _row(statement: Statement, name: str, figures: list[Figure], inquiry: Inquiry) -> Row:
    quoted = quote(statement, inquiry, graded=bool(figures), titled=True)
    return Row(name, quoted, values=values(statement, figures), population=population(statement.source))


def _is_whole(figures: list[Figure], statement: Statement, inquiry: Inquiry) -> bool:
    """A sensitivity flatters a test when its specificity, its threshold, its target or its subgroup is left out."""
    if CUES.has("subgroup", statement.plain) or any(map(spans_one, (f for f in figures if f.kind not in PAIR))):
        return False
    if kind_not_asked(statement.source.title, inquiry):
        return False
    fronted = CUES.exactly("fronted").match(statement.plain)
    if fronted and not content_stems(fronted["terms"]) <= inquiry.stems:
        return False
    conditions = places_of((*inquiry.frame.problem, *inquiry.frame.outcome), statement)
    targets = (match.span("target") for match in CUES["detects"].finditer(statement.plain))
    is_as_asked = not inquiry.frame.problem or all(any_begins_in(conditions, target) for target in targets)
    return is_as_asked and len({figure.kind for figure in figures} & PAIR) != 1
