"""A sentence as it is shown: with its title, its harms, its cautions and the grade of its claim."""

from collections.abc import Iterator, Sequence

from classifier.question import Task
from evidence.answer import Grade, Notice, Quote
from evidence.compose.agreement import others_on
from evidence.compose.cautions import is_doubtful
from evidence.compose.doubts import is_of_a_surrogate
from evidence.compose.grading import sort_grade
from evidence.compose.harm_note import harm_beside
from evidence.compose.inquiry import Inquiry
from evidence.compose.reservations import other_case
from evidence.compose.signals import VIEW_CUES
from evidence.compose.sources import CONDITIONS, Source, Statement, Verdict
from evidence.compose.wording import is_unproven
from evidence.read.cues import Cues, plain
from evidence.reading import Design, Role
from medtext.concept import Mention
from medtext.message import Message
from retrieval.templates import View

ABBREVIATIONS = Cues("abbreviations")


def quote(
    statement: Statement,
    inquiry: Inquiry,
    *,
    graded: bool = True,
    titled: bool = False,
    disputed: bool = False,
    option: Sequence[Mention] = (),
) -> Quote:
    """`disputed` says that the answer quotes good studies that disagree. `option` is what a table's row is of."""
    source, cautions = statement.source, inquiry.cautions
    needs_title, harm = titled or _needs_title(statement, inquiry), harm_beside(statement, inquiry, option)
    shown = [statement, *([source.title] if needs_title else []), *([harm] if harm else [])]
    return Quote(
        pmid=source.citation.pmid,
        text=statement.text,
        grade=_grade(statement, inquiry, option, disputed) if graded else None,
        background=statement.sentence.role is Role.BACKGROUND,
        needs_title=needs_title,
        harm=harm.text if harm else "",
        cautions=(*cautions.on_quoted(statement, shown), *cautions.on_study(source), *_on_case(statement, inquiry)),
        abbreviations=_abbreviations(shown),
    )


def _abbreviations(shown: list[Statement]) -> dict[str, str]:
    text = " ".join(one.text for one in shown)
    spelled = {short: long for one in shown for short, long in one.abbreviations.items()}
    unexplained = (short for short, long in spelled.items() if f"{long} ({short}" not in text)
    well_known = ABBREVIATIONS.exactly("well_known")
    return {short: spelled[short] for short in unexplained if not well_known.match(plain(f"{short}={spelled[short]}"))}


def _on_case(statement: Statement, inquiry: Inquiry) -> Iterator[Notice]:
    """What no study mentions is said once, above them all."""
    unmentioned = (term.text for term in inquiry.unmentioned(statement.source) if term not in inquiry.findings.dropped)
    if words := ", ".join(unmentioned):
        yield Notice("dropped", Message("This study does not mention: %(words)s.", {"words": words}))
    if difference := other_case(statement, inquiry):
        yield Notice("population", difference)


def _needs_title(statement: Statement, inquiry: Inquiry) -> bool:
    return (
        statement.sentence.refers_back
        or inquiry.selection.is_indirect
        or not inquiry.is_named_in(statement)
        or (inquiry.view is View.OPTIONS and not statement.treatments)
        or bool(inquiry.unasked(statement.source.title, CONDITIONS))
    )


def _was_not_randomized(source: Source, inquiry: Inquiry) -> bool:
    """A trial of one thing may later report on the risks of another, which it only observed."""
    is_a_trial = source.reading.design is Design.RANDOMIZED_TRIAL
    is_given = not set(source.title.treatments).isdisjoint(source.title.mentions_of(inquiry.asked))
    return is_a_trial and inquiry.view is View.CAUSES and not is_given


def _grade(statement: Statement, inquiry: Inquiry, option: Sequence[Mention], disputed: bool) -> Grade | None:
    source, view = statement.source, inquiry.view
    if view in (View.DOSE, View.OVERVIEW) or inquiry.findings.dropped or inquiry.selection.is_indirect:
        return None
    if source.ranked.missing or inquiry.unmentioned(source) or other_case(statement, inquiry):
        return None
    if inquiry.cautions.misses_the_patient(source) or is_doubtful(source):
        return None
    is_telling = statement.sentence.role is Role.CONCLUSION or statement.says(VIEW_CUES.get(view, view))
    makes_a_claim = statement.sentence.is_finding and (is_telling or bool(statement.figures))
    if not makes_a_claim or statement.verdict is Verdict.UNCERTAIN or statement.says("speculates"):
        return None
    if statement.verdict is Verdict.BENEFIT and is_unproven(statement):
        return None
    if is_of_a_surrogate(statement, inquiry) or _was_not_randomized(source, inquiry):
        return None
    agreeing, opposing = others_on(statement, inquiry, option)
    if not inquiry.is_good(source):  # a weak study does not borrow the strength of others that it resembles
        agreeing = [other for other in agreeing if not inquiry.is_good(other.source)]
    task = Task.THERAPY if view is View.OPTIONS else inquiry.task
    disputed = bool(opposing or (disputed and inquiry.asked))  # of several options, only one may be in dispute
    return sort_grade([source, *(other.source for other in agreeing)], task, disputed=disputed)
