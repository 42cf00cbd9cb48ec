"""For a yes-or-no question: which studies say yes, which say no, which found no difference, and which do not say."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import product

from classifier.question import Term
from evidence.answer import Stances
from evidence.compose.agreement import are_comparable, compares_ways_of_giving, is_between_two, plain_verdict
from evidence.compose.inquiry import Inquiry
from evidence.compose.levels import UNPLACED, oxford_level
from evidence.compose.pertinence import EXPERIMENTS
from evidence.compose.quoting import quote
from evidence.compose.sources import TREATMENTS, Source, Statement, Verdict
from evidence.compose.views.scope import is_of_a_trait, is_of_another_case
from evidence.compose.wording import is_unproven, is_untested, wording
from evidence.read.claim import CUES, Claim, claim_of, is_named_in
from evidence.read.stance import stance
from evidence.read.votes import NO, YES
from evidence.reading import Design
from retrieval.templates import View

MOST_STUDIES = 8
MOST_WORDS = 0.7
TESTING = EXPERIMENTS | {Design.SYSTEMATIC_REVIEW, Design.META_ANALYSIS}


class Side(StrEnum):
    """The fields of `Stances`."""

    FOR = "supporting"
    AGAINST = "against"
    UNCLEAR = "unclear"
    NO_DIFFERENCE = "no_difference"


Sides = dict[Side, list[Statement]]


def take_sides(inquiry: Inquiry) -> Sides:
    """Each study's best sentence under its side, strongest design first.

    The side is read from the sentence that is shown, so a reader can check it.
    """
    summaries: dict[Source, list[Statement]] = {}
    for statement in inquiry.selection.answering:
        if statement in statement.source.summary:
            summaries.setdefault(statement.source, []).append(statement)
    sides: Sides = {side: [] for side in Side}
    for source in sorted(list(summaries)[:MOST_STUDIES], key=lambda one: oxford_level(one, inquiry.task) or UNPLACED):
        side, statement = _side_of_study(summaries[source], inquiry)
        sides[side].append(statement)
    # Only the first of a side shows at once: it must not hide a discouraging study behind more praise.
    sides[Side.UNCLEAR].sort(key=lambda statement: statement.verdict is not Verdict.NO_BENEFIT)
    return sides


def _side_of_study(summary: list[Statement], inquiry: Inquiry) -> tuple[Side, Statement]:
    """Its best sentence decides. If that is silent, another on the outcome may, unless the summary has doubts."""
    best, *others = summary
    if (side := side_of(best, inquiry)) is not Side.UNCLEAR:
        return side, best
    outcome = claim_of(inquiry.question.english).outcome
    placed = {side_of(one, inquiry): one for one in reversed(others) if is_named_in(outcome, one.text)}
    placed.pop(Side.UNCLEAR, None)
    if len(placed) != 1:
        return Side.UNCLEAR, best
    side, statement = placed.popitem()
    rest = (one for one in statement.source.summary if one is not statement)
    is_doubted = any(one.verdict not in (None, statement.verdict) or one.says("mixed") for one in rest)
    return (Side.UNCLEAR, best) if is_doubted else (side, statement)


def side_of(statement: Statement, inquiry: Inquiry) -> Side:
    frame, claim = inquiry.frame, claim_of(inquiry.question.english)
    # In "does it reduce mortality in heart failure", less heart failure is not the outcome.
    outcome = [term for term in (*frame.outcome, *frame.problem) if is_named_in(claim.outcome, _names(term))]
    is_to_the_point = _is_of_the_case(statement, inquiry, claim) and _is_of_the_outcome(statement, claim, outcome)
    if not is_to_the_point or is_untested(statement) or is_of_a_trait(statement, inquiry):
        return Side.UNCLEAR
    if statement.verdict is Verdict.UNCERTAIN:
        return Side.NO_DIFFERENCE if _found_nothing(statement, inquiry, claim) else Side.UNCLEAR
    ours = statement.words_for(frame.intervention)
    words = wording(statement, ours, frame.comparison, outcome, is_tested=_tests_it(statement.source, inquiry))
    found = stance(inquiry.question.english, [statement.text], words)
    is_good_news = found.label == YES and inquiry.view is View.OPTIONS and claim.kind != "same"
    if not found.sure or (is_good_news and is_unproven(statement)):
        return Side.UNCLEAR
    if found.label == NO and not claim.rival and compares_ways_of_giving(statement):
        return Side.UNCLEAR
    return Side.NO_DIFFERENCE if found.is_null else {YES: Side.FOR, NO: Side.AGAINST}.get(found.label, Side.UNCLEAR)


def _found_nothing(statement: Statement, inquiry: Inquiry, claim: Claim) -> bool:
    """A trial's "we found no evidence of benefit" is a null result. A review's may mean that there were no trials."""
    if is_between_two(statement) or compares_ways_of_giving(statement):
        return False
    is_a_trial = statement.source.reading.design in EXPERIMENTS and _tests_it(statement.source, inquiry)
    is_of_benefit = claim.kind in ("good", "down") and claim.is_plain and not claim.rival
    return is_a_trial and is_of_benefit and CUES.has("found_nothing", statement.plain) and not statement.says("mixed")


def _names(term: Term) -> str:
    """As typed and as MeSH has it, since abbreviations are spelled out. A detail must be in the study's own words."""
    return term.name if term.narrowed_by else f"{term.text} {term.name}"


def _tests_it(source: Source, inquiry: Inquiry) -> bool:
    """It is a trial or a review of trials, whose title names what was asked about and no other treatment."""
    title, asked = source.title, inquiry.frame.intervention
    if source.reading.likely_design not in TESTING or CUES.has("several_arms", title.plain):
        return False
    return any(map(title.names, asked)) and set(title.named(TREATMENTS)) <= set(title.mentions_of(asked))


def _is_of_the_case(statement: Statement, inquiry: Inquiry, claim: Claim) -> bool:
    """The sentence or its title names the treatments; its study is of these patients, and of the other particulars."""
    frame, source = inquiry.frame, statement.source
    if source.ranked.missing or inquiry.cautions.misses_the_patient(source):
        return False
    if is_of_another_case(statement, inquiry):
        return False
    is_named = all(any(map(statement.names, slot)) for slot in (frame.intervention, frame.comparison) if slot)
    if not is_named and (frame.comparison or not _tests_it(source, inquiry)):
        return False
    terms = (*inquiry.asked, *frame.problem, *frame.outcome, *frame.population)
    known = " ".join([source.text, *map(_names, terms)])
    return all(is_named_in([name], known, share=MOST_WORDS) for name in (*claim.subject, *claim.setting))


def _is_of_the_outcome(statement: Statement, claim: Claim, terms: Sequence[Term]) -> bool:
    """The sentence or its title has all of it: "myocardial ischemia" is not "myocardial infarction"."""
    shown = (statement, statement.source.title)
    named = [_names(term) for term in terms if any(one.names(term) for one in shown)]
    known = " ".join([*(one.text for one in shown), *named])
    return not claim.outcome or is_named_in(claim.outcome, known, share=MOST_WORDS)


def good_on_both_sides(inquiry: Inquiry, sides: Sides) -> list[Statement]:
    """The best sentence of a good study on each side, or nothing if one side has none.

    Finding no difference is at odds with finding an effect, which on "is it safe?" is to be against.
    """
    null = sides[Side.NO_DIFFERENCE]
    is_of_safety = (claim := claim_of(inquiry.question.english)).kind == "safe" and not claim.rival
    camps = (sides[Side.FOR] + null * is_of_safety, sides[Side.AGAINST] + null * (not is_of_safety))
    good = [inquiry.selection.best_first([s for s in camp if inquiry.is_good(s.source)]) for camp in camps]
    return next((list(pair) for pair in product(*good) if are_comparable(*pair)), [])


def quoted(inquiry: Inquiry, sides: Sides, bottom_line: Sequence[Statement]) -> Stances | None:
    """Nothing, if no study has a side, or if all have one side only because the bottom line's could not be placed."""
    placed = {one.source: side for side, statements in sides.items() for one in statements if side is not Side.UNCLEAR}
    camps = {side is Side.FOR for side in placed.values()}
    unplaced = [one for one in bottom_line if one.source not in placed]
    leanings = {verdict is Verdict.BENEFIT for verdict in map(plain_verdict, unplaced) if verdict}
    is_opposed = inquiry.view is View.OPTIONS and not leanings <= camps
    if not camps or (len(camps) == 1 and (is_opposed or len(unplaced) == len(bottom_line) > 0)):
        return None
    return Stances(**{side: tuple(quote(s, inquiry, graded=False) for s in sides[side]) for side in Side})
