"""A sentence as it is shown: with its title, its harms, its cautions and the grade of its claim."""

from collections.abc import Iterator

from classifier.question import Task
from evidence.answer import Grade, Notice, Quote
from evidence.compose.agreement import others_on
from evidence.compose.cautions import is_doubtful
from evidence.compose.cues import says
from evidence.compose.doubts import is_of_a_surrogate
from evidence.compose.grading import sort_grade
from evidence.compose.inquiry import Inquiry
from evidence.compose.reservations import other_case
from evidence.compose.signals import VIEW_CUES
from evidence.compose.sources import CONDITIONS, TREATMENTS, Source, Statement, Verdict
from evidence.compose.wording import is_unproven
from evidence.reading import Design, Role
from medtext.concept import Mention
from medtext.message import Message
from retrieval.templates import View


def quote(
    statement: Statement, inquiry: Inquiry, *, graded: bool = True, titled: bool = False, subject: Mention | None = None
) -> Quote:
    source, cautions = statement.source, inquiry.cautions
    needs_title, harm = titled or _needs_title(statement, inquiry), _harm(statement, inquiry)
    shown = [statement, *([source.title] if needs_title else []), *([harm] if harm else [])]
    return Quote(
        pmid=source.citation.pmid,
        text=statement.text,
        grade=_grade(statement, inquiry, subject) if graded else None,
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
    return {short: spelled[short] for short in unexplained if not says("well_known", short)}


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


def _harm(statement: Statement, inquiry: Inquiry) -> Statement | None:
    """The study's own word on harms, to stand beside a benefit."""
    is_benefit = inquiry.view is View.OPTIONS or statement.verdict is Verdict.BENEFIT
    if inquiry.view is View.HARMS or not is_benefit:
        return None
    harms = [other for other in statement.source.findings if other is not statement and _reports_harms(other)]
    if statement.sentence.states_harm:
        harms = [other for other in harms if other.sentence.start > statement.sentence.start][:1]
    if offered := {mention.id for mention in statement.treatments}:  # another treatment's harms are not this one's
        harms = [harm for harm in harms if not harm.treatments or offered & {m.id for m in harm.named(TREATMENTS)}]
    return max(
        harms,
        key=lambda harm: (harm.tells_of_ill_effect, not harm.says("reassures"), harm.sentence.weight),
        default=None,
    )


def _reports_harms(statement: Statement) -> bool:
    """It says what befell patients, or that nothing did; not that harms were sought, or should be."""
    if not statement.sentence.states_harm or statement.says("only_mentions_harms"):
        return False
    if statement.says("fewer_events") and not statement.says("of_side_effects"):
        return False
    return statement.says("of_harms") or (statement.says("finds_harm") and not statement.says("praises"))


def _was_not_randomized(source: Source, inquiry: Inquiry) -> bool:
    """A trial of one thing may later report on the risks of another, which it only observed."""
    is_a_trial = source.reading.design is Design.RANDOMIZED_TRIAL
    is_given = not set(source.title.treatments).isdisjoint(source.title.mentions_of(inquiry.asked))
    return is_a_trial and inquiry.view is View.CAUSES and not is_given


def _grade(statement: Statement, inquiry: Inquiry, subject: Mention | None) -> Grade | None:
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
    agreeing, opposing = others_on(statement, inquiry, subject)
    if not inquiry.is_good(source):  # a weak study does not borrow the strength of others that it resembles
        agreeing = [other for other in agreeing if not inquiry.is_good(other.source)]
    task = Task.THERAPY if view is View.OPTIONS else inquiry.task
    return sort_grade([source, *(other.source for other in agreeing)], task, disputed=bool(opposing))
