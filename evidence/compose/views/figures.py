"""Rates: how common a condition is, and what becomes of those who have it."""

from collections.abc import Iterator

from classifier.question import Task, Term
from evidence.answer import Row, Value
from evidence.compose.cards import follow_up, population
from evidence.compose.inquiry import Inquiry
from evidence.compose.naming import places_of
from evidence.compose.quoting import quote
from evidence.compose.reservations import kind_not_asked
from evidence.compose.sources import CONDITIONS, TREATMENTS, Source, Statement, content_stems, wider_than
from evidence.compose.views.rows import MOST_ROWS, first_of_each_study, has_numbers
from evidence.compose.views.scope import is_of_a_minority, of_the_usual_case, titled_studies, trusted_findings
from evidence.read.cues import Cues, plain
from evidence.read.figures import RATIOS
from evidence.read.lists import masked
from evidence.read.places import Place, any_begins_in
from evidence.reading import Figure
from medtext.concept import Kind

CUES = Cues("rate_rows")
COURSES = ("death", "return", "recovery", "worsening", "complications")
JUST_BEFORE = 16  # characters from a number to its measure


def figure_rows(inquiry: Inquiry) -> list[Row]:
    """Each row comes with its study's title, since a rate holds only for that study's patients."""
    topic = "counts" if inquiry.task is Task.FREQUENCY else "follows"
    further = (one for one in titled_studies(inquiry) if CUES.has(topic, one.title.plain))
    usual = of_the_usual_case((one for one in trusted_findings(inquiry, further) if has_numbers(one)), inquiry)
    findings = (one for one in usual if _is_of_these_patients(one.source, inquiry) and _is_of_all(one, inquiry))
    rows = {statement: row for statement in findings if (row := _row(statement, inquiry))}
    return sorted((rows[one] for one in first_of_each_study(rows)[:MOST_ROWS]), key=lambda row: not row.values)


def _is_of_these_patients(source: Source, inquiry: Inquiry) -> bool:
    """Those who were fit for an operation, or were found by screening, do better than the rest."""
    title, question = source.title, plain(inquiry.question.english)
    picks = ("operation",) if inquiry.task is Task.FREQUENCY else ("operation", "screened")
    is_picked = any(CUES.has(cue, title.plain) and not CUES.has(cue, question) for cue in picks)
    is_narrower = is_picked or _names_more(title, inquiry) or CUES.has("has_arms", title.plain)
    return not is_narrower and not is_of_a_minority(source, inquiry)


def _names_more(title: Statement, inquiry: Inquiry) -> bool:
    """Another condition, test or treatment in a title picked the patients: reflux "in COPD", stroke "after a scan"."""
    frame, question = inquiry.frame, inquiry.question.english
    terms = (*frame.problem, *frame.outcome, *frame.population, *inquiry.asked)
    known = {one.id for one in title.mentions_of(terms)} | wider_than(terms, inquiry.vocabulary)
    kinds = CONDITIONS | TREATMENTS | {Kind.TEST}
    named = title.named(kinds - {Kind.PROCEDURE} if CUES.has("operation", plain(question)) else kinds)
    others = (one.of(title.text) for one in named if one.id not in known)
    return any(content_stems(one) - content_stems(question) and not CUES.has("course", plain(one)) for one in others)


def _is_of_all(statement: Statement, inquiry: Inquiry) -> bool:
    """One subgroup's rate, with no other beside it, would be taken for everyone's. So might a trial arm's."""
    if CUES.has("compares", statement.plain) or any(figure.kind in RATIOS for figure in statement.figures):
        return False
    text, frame = masked(statement.plain, " "), inquiry.frame
    asked = places_of((*frame.problem, *frame.population, *inquiry.asked), statement)
    is_of_some = any(not any_begins_in(asked, some.span()) for some in CUES["subgroup"].finditer(text))
    is_of_some = is_of_some or bool(kind_not_asked(statement, inquiry))
    return not is_of_some or len(CUES["percent"].findall(text)) > 1


def _row(statement: Statement, inquiry: Inquiry) -> Row | None:
    source = statement.source
    rates = {statement.place(one.subject): one for one in statement.figures if one.kind == "rate" and one.subject}
    places = (*rates, *_measures(statement), *_counted(statement, inquiry))
    named = (place for place in places if _is_asked(place, statement, inquiry))
    if (name := next(named, None)) is None:
        return None
    rate = rates.get(name)
    name = next(((start, name[1]) for start, end in _measures(statement) if start < name[0] < end), name)
    whole = _in_full(rate, name, statement) if rate else ""
    return Row(
        name=statement.text[slice(*name)],
        quote=quote(statement, inquiry, graded=False, titled=True),
        values=(Value("rate", whole),) if whole else (),
        population=population(source),
        detail=follow_up(source) if whole else "",
    )


def _measures(statement: Statement) -> Iterator[Place]:
    """Measures that have a number, though only the sentence says which."""
    text = statement.plain
    for measure in CUES["measure"].finditer(text):
        clause = CUES.exactly("clause_ends").search(text, measure.end())
        end = clause.start() if clause else len(text)
        has_a_number = CUES["percent"].search(text, max(measure.start() - JUST_BEFORE, 0), end)
        is_a_count = CUES.has("counted", measure[0]) and not CUES.exactly("befell").match(text, measure.end())
        if has_a_number and not is_a_count and not CUES.has("only_named", text[: measure.start()]):
            yield measure.span()


def _counted(statement: Statement, inquiry: Inquiry) -> Iterator[Place]:
    """As in "42 (9%) had a stenosis" and "a stenosis was found in 9%"."""
    text = statement.plain
    for start, end in places_of(_events(inquiry), statement):
        is_had = CUES.exactly("share_had").fullmatch(text, 0, start) and not text.startswith("-", end)
        if is_had or CUES.exactly("found_in").match(text, end):
            yield start, end


def _events(inquiry: Inquiry) -> tuple[Term, ...]:
    """What is counted. A second condition only says in whom."""
    return inquiry.frame.outcome or inquiry.frame.problem[:1]


def _in_full(rate: Figure, name: Place, statement: Statement) -> str:
    """With its "per year" or "at 90 days"; nothing if any other words of its sentence qualify it."""
    text, (start, end) = statement.plain, statement.place(rate)
    is_unqualified = CUES.exactly("lead").fullmatch(text, 0, name[0]) and not CUES.has("subgroup", text[:start])
    rest = CUES.exactly("rest").match(text, end)
    return statement.text[start : rest.end("when")] if is_unqualified and rest else ""


def _is_asked(name: Place, statement: Statement, inquiry: Inquiry) -> bool:
    """Asked about relapse, mortality is no answer; nor, asked a condition's course, is its prevalence."""
    frame, question, words = inquiry.frame, plain(inquiry.question.english), statement.plain[slice(*name)]
    courses = [course for course in COURSES if CUES.has(course, question)]
    if not courses and (inquiry.task is Task.FREQUENCY or CUES.has("asks_a_chance", question)):
        return _is_how_often(name, statement, inquiry)
    if CUES.has("had_returned", statement.source.title.plain) and not CUES.has("of_the_relapsed", question):
        return False
    is_at_operation = CUES.has("at_operation", statement.plain) and CUES.has("dying", words)
    if is_at_operation and not CUES.has("of_the_operation", question):
        return False
    is_named = any_begins_in(places_of(frame.outcome, statement), name)
    return (is_named or any(CUES.has(one, words) for one in courses or COURSES)) and _all_had_it(statement, inquiry)


def _is_how_often(name: Place, statement: Statement, inquiry: Inquiry) -> bool:
    """In a study of retinopathy, "the prevalence of diabetes" is not."""
    events, text, title, (start, end) = _events(inquiry), statement.plain, statement.source.title, name
    all_had_it = any(CUES.has("who_have", title.plain[:at]) for at, _ in places_of(events, title)[:1])
    all_had_it |= any(CUES.has("of_those_with", text[:at]) for at, _ in places_of(events, statement)[:1])
    if all_had_it or not CUES.has("counts", title.plain):  # a trial, or a test's study, picks its patients
        return False
    if not CUES["frequency"].fullmatch(text, start, end):
        counted = [place for place in places_of(events, statement) if CUES.exactly("alone").match(text, place[1])]
        return any_begins_in(counted, name)
    if text.startswith(" of ", end):
        ends = (to for at, to in places_of(events, statement) if CUES.exactly("of_it").fullmatch(text, end, at))
        return any(CUES.exactly("alone").match(text, to) for to in ends)
    return any(map(title.names, events))


def _all_had_it(statement: Statement, inquiry: Inquiry) -> bool:
    """In a study of who gets a condition, the deaths are not those of its sufferers."""
    title = statement.source.title
    problems = () if inquiry.frame.either_problem else inquiry.frame.problem
    if not all(title.names(term) or statement.names(term) for term in problems):
        return False
    places = places_of(inquiry.frame.problem[:1], title)
    if not places:
        return not inquiry.frame.problem or any(map(statement.names, inquiry.frame.problem))
    return not all(CUES.has("may_get", title.plain[:start]) for start, _ in places)
