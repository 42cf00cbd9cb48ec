"""A study's own word on a treatment's harms, to stand beside its benefit."""

from collections.abc import Sequence

from evidence.compose.cues import says
from evidence.compose.inquiry import Inquiry
from evidence.compose.sources import CONDITIONS, TREATMENTS, Statement, Verdict
from evidence.read.cues import Cues
from evidence.read.design import SECONDARY
from evidence.read.lists import masked
from evidence.read.places import any_begins_in
from medtext.concept import Kind, Mention
from retrieval.templates import View

CUES = Cues("harms")


def harm_beside(statement: Statement, inquiry: Inquiry, option: Sequence[Mention]) -> Statement | None:
    """`option` is what a table's row is of, since its sentence may name other treatments too."""
    is_benefit = inquiry.view is View.OPTIONS or statement.verdict is Verdict.BENEFIT
    if inquiry.view is View.HARMS or not is_benefit:
        return None
    others = (other for other in statement.source.findings if other is not statement)
    harms = [other for other in others if _reports_harms(other, inquiry) or _reports_a_rise(other, inquiry)]
    if statement.sentence.states_harm:
        harms = [other for other in harms if other.sentence.start > statement.sentence.start][:1]
    offered = option or statement.treatments
    ours = (harm for harm in harms if _is_of(offered, harm, statement))
    return max(ours, key=lambda harm: _gravity(harm, inquiry), default=None)


def _gravity(harm: Statement, inquiry: Inquiry) -> tuple[float, ...]:
    is_ill = harm.tells_of_ill_effect or _reports_a_rise(harm, inquiry)
    return is_ill, not harm.says("reassures"), harm.sentence.weight


def _is_of(offered: Sequence[Mention], harm: Statement, benefit: Statement) -> bool:
    """In a review of many treatments, a sentence that names none is of the last one named, or of them all."""
    source = harm.source
    if not offered:
        return True
    if harm.treatments:
        return _has_one_of(offered, harm)
    if source.reading.likely_design not in SECONDARY or _has_one_of(offered, source.title):
        return True
    before = source.statements[source.statements.index(harm) - 1]
    return before is benefit or _has_one_of(offered, before) or CUES.has("of_them_all", harm.plain)


def _has_one_of(offered: Sequence[Mention], statement: Statement) -> bool:
    """By its own name, or by that of its class if that is what the sentence is about."""
    ids, named = {mention.id for mention in offered}, [mention.id for mention in statement.named(TREATMENTS)]
    classes = {wider for one in ids for wider in statement.source.vocabulary.broader(one)}
    return not ids.isdisjoint(named) or not classes.isdisjoint(named[:1])


def _reports_a_rise(statement: Statement, inquiry: Inquiry) -> bool:
    """With no word for harm: "the rate of endometrial cancer was increased in the tamoxifen group"."""
    rise = CUES["rose"].search(statement.plain)
    if not rise or statement.says("denied"):
        return False
    ailments = [statement.place(one) for one in inquiry.unasked(statement, {Kind.DISEASE})]
    arms = [statement.place(one) for one in statement.treatments]
    return any_begins_in(ailments, rise.span("harm")) and any_begins_in(arms, rise.span("arm"))


def _reports_harms(statement: Statement, inquiry: Inquiry) -> bool:
    """It says what befell patients, or that nothing did; not that harms were sought, or should be."""
    if not statement.sentence.states_harm or statement.says("only_mentions_harms"):
        return False
    if statement.says("calls_for_research") and not statement.tells_of_ill_effect:
        return False
    if statement.says("fewer_events") and not statement.says("of_side_effects"):
        return False
    is_on_harms = statement.says("of_harms") or (statement.says("finds_harm") and not statement.says("praises"))
    may_name_one = bool(inquiry.unasked(statement, CONDITIONS)) and (statement.says("blames") or statement.warns)
    return is_on_harms and (may_name_one or not _is_empty(statement))


def _is_empty(statement: Statement) -> bool:
    """Its only word for harms is in brackets or a stock phrase, or is more praise: "safe and effective"."""
    words = masked(statement.plain, " ")
    if statement.says("praises") and not statement.tells_of_ill_effect:
        words = CUES["comfort"].sub("", words)
    return CUES.has("says_nothing", words) or not (says("of_harms", words) or says("finds_harm", words))
