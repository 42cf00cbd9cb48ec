"""Tests, with their reported accuracy."""

from collections.abc import Iterator

from evidence.answer import Row
from evidence.compose.cards import population
from evidence.compose.inquiry import Inquiry
from evidence.compose.levels import SYNTHESES
from evidence.compose.naming import ABBREVIATION, name_of, places_of, spelled_out
from evidence.compose.quoting import quote
from evidence.compose.sources import CONDITIONS, Statement, content_stems, wider_than
from evidence.compose.views.rows import grouped, spans_one, values
from evidence.compose.views.scope import table_findings
from evidence.read.claim import claim_of
from evidence.read.cues import Cues, plain
from evidence.read.lists import marked, masked
from evidence.read.names import titled_subject
from evidence.read.places import Place, any_begins_in
from evidence.reading import Figure
from medtext.concept import Kind, Mention, Span
from medtext.words import WORD

CUES = Cues("accuracy_rows")
PAIR = frozenset({"sensitivity", "specificity"})
ACCURACY = PAIR | {"LR+", "LR-"}
MEASURED = frozenset({Kind.TEST, Kind.SUBSTANCE})
MOST_NAMED, MOST_TESTS = 3, 8


def accuracy_rows(inquiry: Inquiry) -> list[Row]:
    if inquiry.frame.outcome and claim_of(inquiry.question.english).kind == "down":  # "does screening cut deaths?"
        return []
    findings = (one for one in table_findings(inquiry) if _gives_accuracy(one, inquiry))
    fitting = (one for one in findings if not _is_of_another_condition(one, inquiry) and _is_of_the_test(one, inquiry))
    chosen = [one for own in grouped(fitting, lambda one: one.source) for one in _fullest(own, inquiry)]
    chosen.sort(key=lambda one: one.source.reading.design not in SYNTHESES)
    return [row for one in chosen for row in _rows(one, inquiry)][:MOST_TESTS]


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
    words = content_stems(inquiry.question.english)
    is_ours = places_of(terms, statement) or any(content_stems(one.of(statement.source.text)) & words for one in named)
    wider = wider_than(terms, inquiry.vocabulary)
    return bool(terms and named) and not is_ours and wider.isdisjoint(one.id for one in named)


def _is_of_the_test(statement: Statement, inquiry: Inquiry) -> bool:
    """It names the test asked about, and not just as the reference; or its title does, and it names no other."""
    if places := places_of(inquiry.asked, statement):
        subjects = [statement.place(one.subject) for one in statement.figures if one.subject and one.kind in PAIR]
        is_anothers = bool(subjects) and not any(any_begins_in(places, subject) for subject in subjects)
        return not (is_anothers and _names_an_unknown(statement)) and not all(
            _is_the_reference(one, statement) for one in places
        )
    if not inquiry.asked or any(map(statement.names, inquiry.asked)):
        return True
    title = statement.source.title
    own, titled = ({test.id for test in one.named({Kind.TEST})} for one in (statement, title))
    is_left_to_title = any(map(title.names, inquiry.asked)) and not CUES.has("several_tests", title.plain)
    return is_left_to_title and (own == titled and len(own) == 1 if own else not _names_an_unknown(statement))


def _is_the_reference(place: Place, statement: Statement) -> bool:
    text = statement.plain
    return CUES.has("reference", text[: place[0]]) or CUES.exactly("as_reference").match(text, place[1]) is not None


def _names_an_unknown(statement: Statement) -> bool:
    """A test that MeSH lacks, as the subject of a figure or as an abbreviation."""
    text = statement.source.text
    if any(not CUES.has("the_test", plain(one.subject.of(text))) for one in statement.figures if one.subject):
        return True
    known = " ".join([statement.source.title.text, *(one.of(text) for one in statement.mentions)])
    short = (word for word in WORD.findall(statement.text) if word.isupper() and word.isalpha() and len(word) > 1)
    return any(word not in known and not CUES.has("statistic", word.lower()) for word in short)


def _fullest(statements: list[Statement], inquiry: Inquiry) -> list[Statement]:
    """A study's one sentence with both halves of the accuracy, and failing that a sentence for each half."""
    halves = [[one for one in statements if CUES.has(half, one.plain)] for half in ("sensitive", "specific")]
    whole = [one for one in statements if all(one in half for half in halves) or CUES.has("ratio", one.plain)]
    if whole:
        return [min(whole, key=lambda one: (not _is_unqualified(one, inquiry), CUES.has("subgroup", one.plain)))]
    return [half[0] for half in halves if half] if halves[0] else []


def _rows(statement: Statement, inquiry: Inquiry) -> Iterator[Row]:
    """A row for each test whose numbers are sure. Otherwise there is one, and the numbers stay in their sentence."""
    figures = [figure for figure in statement.figures if figure.kind in ACCURACY]
    named = [
        (test.of(statement.source.text), own)
        for own in grouped(figures, lambda figure: figure.subject)
        if (test := own[0].subject) and _is_a_test(test, statement, inquiry) and _is_whole(own, statement, inquiry)
    ]
    if not named and (name := _heading(statement, inquiry)):
        is_one_test = len({figure.kind for figure in figures}) == len(figures) and _is_unqualified(statement, inquiry)
        named = [(name, figures if is_one_test and _is_whole(figures, statement, inquiry) else [])]
    for name, own in named:
        quoted = quote(statement, inquiry, graded=bool(own), titled=True)
        yield Row(name, quoted, values=values(statement, own), population=population(statement.source))


def _is_a_test(subject: Span, statement: Statement, inquiry: Inquiry) -> bool:
    """It holds the test asked about or some other known one, and has not been cut from its threshold."""
    (start, end), words = statement.place(subject), subject.of(statement.source.text)
    if CUES.has("no_test", statement.plain[start:end]) or CUES.exactly("threshold").match(statement.plain, end):
        return False
    if inquiry.asked:
        return any_begins_in(places_of(inquiry.asked, statement), (start, end))
    within = [one for one in statement.mentions if one.overlaps(subject)]
    is_known = any(one.kind in MEASURED for one in within) or content_stems(words) <= statement.source.title.stems
    return is_known and not any(one.kind in CONDITIONS for one in within) and not ABBREVIATION.fullmatch(words)


def _is_whole(figures: list[Figure], statement: Statement, inquiry: Inquiry) -> bool:
    """A sensitivity flatters a test when its specificity, its threshold, its target or its subgroup is left out."""
    if CUES.has("subgroup", statement.plain) or any(map(spans_one, (f for f in figures if f.kind not in PAIR))):
        return False
    fronted = CUES.exactly("fronted").match(statement.plain)
    if fronted and not content_stems(fronted["terms"]) <= content_stems(inquiry.question.english):
        return False
    conditions = places_of((*inquiry.frame.problem, *inquiry.frame.outcome), statement)
    targets = (match.span("target") for match in CUES["detects"].finditer(statement.plain))
    is_as_asked = not inquiry.frame.problem or all(any_begins_in(conditions, target) for target in targets)
    return is_as_asked and len({figure.kind for figure in figures} & PAIR) != 1


def _is_unqualified(statement: Statement, inquiry: Inquiry) -> bool:
    """It has no words but the question's and those of statistics."""
    asked = places_of((*inquiry.asked, *inquiry.frame.problem), statement)
    rest = CUES["plain_words"].sub("", marked(masked(statement.plain), asked))
    words = {word for word in content_stems(rest) if not word[0].isdigit()}
    return words <= content_stems(inquiry.question.english)


def _heading(statement: Statement, inquiry: Inquiry) -> str:
    """The test asked about, or those of its study's tests that it names. If it names none, it must name nothing."""
    title = statement.source.title
    if len(inquiry.asked) == 1:
        kinds = (one for one in statement.mentions_of(inquiry.asked) if one.id != inquiry.asked[0].concept_id)
        return next((spelled_out(one, statement) for one in kinds), inquiry.asked[0].text)
    if tests := [one for one in statement.named({Kind.TEST}) if not _is_the_reference(statement.place(one), statement)]:
        titled = [test for test in tests if _is_titled(test, statement)]
        return (
            ", ".join(name_of(test, statement) for test in tests) if 0 < len(titled) == len(tests) <= MOST_NAMED else ""
        )
    if not _is_unqualified(statement, inquiry) or CUES.has("several_tests", title.plain):
        return ""
    if len(titled := title.named({Kind.TEST})) == 1:
        return name_of(titled[0], title)
    subject = titled_subject(title.plain, places_of(inquiry.frame.problem, title))
    return title.text[slice(*subject)] if subject and not titled else ""


def _is_titled(test: Mention, statement: Statement) -> bool:
    title = statement.source.title
    return (
        any(one.id == test.id for one in title.mentions) or content_stems(test.of(statement.source.text)) <= title.stems
    )
