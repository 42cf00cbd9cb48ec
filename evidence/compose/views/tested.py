"""Which test a sentence's sensitivity and specificity are of."""

from collections.abc import Iterator

from evidence.compose.inquiry import Inquiry
from evidence.compose.naming import ABBREVIATION, name_of, places_of
from evidence.compose.sources import CONDITIONS, Statement, content_stems
from evidence.read.cues import Cues, plain
from evidence.read.lists import marked, masked
from evidence.read.names import whole_name
from evidence.read.places import Place, any_begins_in
from medtext.concept import Kind, Mention, Span
from medtext.words import WORD

CUES = Cues("accuracy_rows")
MEASURED = frozenset({Kind.TEST, Kind.SUBSTANCE})
MOST_NAMED = 3


def is_of_the_test(statement: Statement, inquiry: Inquiry) -> bool:
    """It names the test asked about, and not just as the reference; or its title does, and neither names another."""
    if places := places_of(inquiry.asked, statement):
        subjects = [statement.place(one.subject) for one in statement.figures if one.subject]
        is_anothers = bool(subjects) and not any(any_begins_in(places, subject) for subject in subjects)
        is_measured = not all(_is_the_reference(place, statement) for place in places)
        return is_measured and not (is_anothers and _names_an_unknown(statement))
    if not inquiry.asked or any(map(statement.names, inquiry.asked)):
        return True
    title = statement.source.title
    if not any(map(title.names, inquiry.asked)) or CUES.has("several_tests", title.plain):
        return False
    is_alone = not inquiry.unasked(statement, MEASURED) and not inquiry.unasked(title, {Kind.TEST})
    return is_alone and not CUES.has("of_another", statement.plain) and not _names_an_unknown(statement)


def heading(statement: Statement, inquiry: Inquiry) -> str:
    """The test asked about, or those of its study's tests that it names. Nothing, if another may be meant."""
    title = statement.source.title
    if len(inquiry.asked) == 1:
        naming = statement if statement.names(inquiry.asked[0]) else title
        return next(_kinds_of_it(naming, inquiry), inquiry.asked[0].text)
    if tests := [one for one in statement.named({Kind.TEST}) if not _is_the_reference(statement.place(one), statement)]:
        measure = CUES["accuracy"].search(statement.plain)
        is_first = measure is not None and statement.place(tests[0])[0] < measure.end()
        is_sure = is_first and all(_is_titled(test, statement) for test in tests) and not _has_a_stray_name(statement)
        return ", ".join(name_of(test, statement) for test in tests) if is_sure and len(tests) <= MOST_NAMED else ""
    titled = title.named({Kind.TEST})
    is_sole = len(titled) == 1 and not CUES.has("several_tests", title.plain)
    return name_of(titled[0], title) if is_sole and is_unqualified(statement, inquiry) else ""


def _kinds_of_it(statement: Statement, inquiry: Inquiry) -> Iterator[str]:
    """A narrower test, or the same with words that set it apart: a "digital" fecal occult blood test."""
    test = inquiry.asked[0]
    for one in statement.mentions_of([test]):
        place = statement.place(one)
        describing = statement.text[whole_name(statement.plain, place, is_drug=False)[0] : place[0]]
        if one.id != test.concept_id:
            yield name_of(one, statement)
        elif content_stems(describing) - inquiry.stems:
            yield describing + test.text


def is_a_test(subject: Span, statement: Statement, inquiry: Inquiry) -> bool:
    """It holds the test asked about or some other known one, and has not been cut from its threshold."""
    (start, end), words = statement.place(subject), subject.of(statement.source.text)
    if CUES.has("no_test", plain(words)) or CUES.has("the_test", plain(words)):
        return False
    if CUES.exactly("threshold").match(statement.plain, end):
        return False
    if inquiry.asked:
        return any_begins_in(places_of(inquiry.asked, statement), (start, end))
    kinds = {one.kind for one in statement.mentions if one.overlaps(subject)}
    is_known = bool(kinds & MEASURED) or content_stems(words) <= statement.source.title.stems
    return is_known and not kinds & CONDITIONS and not ABBREVIATION.fullmatch(words)


def is_unqualified(statement: Statement, inquiry: Inquiry) -> bool:
    """It has no words but the question's, one test's, and those of statistics."""
    asked = places_of((*inquiry.asked, *inquiry.frame.problem), statement)
    if len(tests := statement.named({Kind.TEST})) == 1:
        asked += [statement.place(one) for one in statement.mentions if one.id == tests[0].id]
    rest = CUES["plain_words"].sub("", marked(masked(statement.plain), asked))
    return {word for word in content_stems(rest) if not word[0].isdigit()} <= inquiry.stems


def _is_the_reference(place: Place, statement: Statement) -> bool:
    text = statement.plain
    return CUES.has("reference", text[: place[0]]) or CUES.exactly("as_reference").match(text, place[1]) is not None


def _is_titled(test: Mention, statement: Statement) -> bool:
    title, words = statement.source.title, content_stems(test.of(statement.source.text))
    return any(one.id == test.id for one in title.mentions) or words <= title.stems


def _names_an_unknown(statement: Statement) -> bool:
    """A test that MeSH lacks."""
    subjects = (plain(one.subject.of(statement.source.text)) for one in statement.figures if one.subject)
    return not all(CUES.has("the_test", subject) for subject in subjects) or _has_a_stray_name(statement)


def _has_a_stray_name(statement: Statement) -> bool:
    """An abbreviation that is neither a known concept nor a statistic."""
    known = " ".join(one.of(statement.source.text) for one in statement.mentions)
    short = (word for word in WORD.findall(statement.text) if word[:2].isalpha() and word[:2].isupper())
    return any(len(word) > 1 and word not in known and not CUES.has("statistic", word.lower()) for word in short)
