"""Treatment options, grouped by drug class."""

from collections.abc import Sequence
from itertools import islice

from evidence.answer import Row
from evidence.compose.agreement import are_comparable, compares_ways_of_giving, is_between_two, is_head_to_head
from evidence.compose.cards import population
from evidence.compose.cues import says, umbrellas
from evidence.compose.inquiry import Inquiry
from evidence.compose.levels import SYNTHESES
from evidence.compose.naming import places_of
from evidence.compose.pertinence import EXPERIMENTS, does_the_task, stands_in
from evidence.compose.quoting import quote
from evidence.compose.reservations import other_case
from evidence.compose.sources import Source, Statement, Verdict, content_stems, falls_under
from evidence.compose.views.offers import Offer, is_advised_against, offers
from evidence.compose.views.rows import MOST_ROWS, grouped, other_pmids
from evidence.compose.views.scope import (
    has_a_second_illness,
    is_of_a_minority,
    is_of_another_case,
    is_of_some_patients,
    of_the_usual_case,
    titled_studies,
)
from evidence.compose.wording import is_a_side_result
from evidence.read.cues import plain
from evidence.read.design import SECONDARY
from evidence.read.names import CUES
from evidence.read.worth import Worth
from evidence.reading import Role
from medtext.concept import Kind
from medtext.message import Message

TAGS: dict[Worth | None, Message] = {
    Worth.BENEFIT: Message("Reported a benefit"),
    Worth.NO_BENEFIT: Message("No benefit shown"),
    Worth.TIE: Message("Did about as well as another treatment"),
    Worth.BEATEN: Message("Did less well than another treatment"),
    Worth.UNCERTAIN: Message("Evidence called uncertain"),
}
TRIED = SYNTHESES | EXPERIMENTS
MOST_FURTHER, LEAST_CLOSENESS = 6, 0.48  # sentences from further down, and how like the question their studies must be
DISPUTED, ADVISED_AGAINST = Message("Studies disagree"), Message("Advised against")


def option_rows(inquiry: Inquiry, bottom_line: Sequence[Statement]) -> list[Row]:
    claims = [one for one in inquiry.selection.answering if not is_of_another_case(one, inquiry)]
    claims.sort(key=lambda statement: statement.sentence.role is not Role.CONCLUSION)
    offered = [offer for statement in claims for offer in offers(statement, inquiry) if _is_plain(offer, inquiry)]
    offered += _further(claims, inquiry)
    offered = [offer for offer in offered if not _is_for_the_opposite_case(offer, inquiry)]
    offered = [offer for offer in offered if not _would_pass_for_its_verdict(offer, inquiry)]
    concluded = {offer.statement.source for offer in offered if _concludes(offer)}
    offered = [offer for offer in offered if offer.statement.source not in concluded or not _is_an_aside(offer)]
    keys = {offer.name.lower(): offer.key for offer in offered}
    alike = grouped(offered, lambda offer: keys[offer.name.lower()])
    options = [group for group in alike if not _is_covered(group, offered, inquiry)]
    shown = ((_best(group, inquiry), group) for group in options[:MOST_ROWS])
    rows = [(_is_barred(best, inquiry), _row(best, group, bottom_line, inquiry)) for best, group in shown]
    classes = [*dict.fromkeys(row.group for _, row in rows if row.group), ""]
    return [row for _, row in sorted(rows, key=lambda one: (one[0], classes.index(one[1].group)))]


def _is_plain(offer: Offer, inquiry: Inquiry) -> bool:
    """A result that does not name the condition may be of anything that the study measured."""
    statement, frame = offer.statement, inquiry.frame
    if (offer.said is Worth.NO_BENEFIT or is_advised_against(offer)) and is_of_some_patients(statement, inquiry):
        return False  # that a drug fails or is barred in some is not that it does not work
    names_it = bool(places_of((*frame.problem, *frame.outcome), statement))
    if offer.said is Worth.NO_BENEFIT and not names_it:
        return offer.is_titled and not _has_more_to_say(offer)
    is_a_verdict = names_it and offer.worth is not None and not inquiry.is_in_doubt(statement)
    return _concludes(offer) or inquiry.selection.answers(statement) or is_a_verdict


def _is_for_the_opposite_case(offer: Offer, inquiry: Inquiry) -> bool:
    """A review may say what works for acute pain and, after a semicolon, what works for chronic pain."""
    text = offer.statement.plain
    if not offer.mentions or ";" not in text:
        return False
    start = offer.statement.place(offer.mentions[0])[0]
    return inquiry.case.is_opposed_by(text[text.rfind(";", 0, start) + 1 :].partition(";")[0])


def _would_pass_for_its_verdict(offer: Offer, inquiry: Inquiry) -> bool:
    """A row has one sentence. Good news of a side result or a subgroup, or a tie of two doses, must not be that one."""
    statement, asks_how = offer.statement, says("of_how_to_give", inquiry.question.english)
    if statement.verdict is Verdict.NO_BENEFIT:
        return len(offer.mentions) < 2 and not asks_how and compares_ways_of_giving(statement)
    return is_a_side_result(statement) or bool(statement.confined_to and inquiry.is_in_doubt(statement))


def _has_more_to_say(offer: Offer) -> bool:
    """A review may find that antibiotics leave peak flow as it was, and save lives."""
    ids = {mention.id for mention in offer.mentions}
    others = (one for one in offer.statement.source.summary if one.verdict is not Verdict.NO_BENEFIT)
    return any(one.sentence.role is Role.CONCLUSION and ids & {m.id for m in one.treatments} for one in others)


def _further(judged: list[Statement], inquiry: Inquiry) -> list[Offer]:
    """The judge reads only the first few studies. A trial further down counts if its verdict is plain in every way."""
    aims = inquiry.frame.outcome or inquiry.frame.problem
    if inquiry.asked or not aims or inquiry.selection.is_indirect:
        return []
    read = {statement.source for statement in judged}
    trials = (one for one in titled_studies(inquiry) if one not in read and one.reading.design in TRIED)
    trials = (one for one in trials if _is_of_all_the_words(one, inquiry))
    conclusions = (s for one in trials for s in one.summary[:2] if s.sentence.role is Role.CONCLUSION)
    fitting = (
        statement
        for statement in conclusions
        if statement.verdict
        and all(map(statement.names, aims))
        and not statement.says("mixed")
        and not inquiry.is_in_doubt(statement)
    )
    usual = (one for one in of_the_usual_case(fitting, inquiry) if not is_of_a_minority(one.source, inquiry))
    pertinent = (
        one for one in usual if inquiry.may_lead(one) and stands_in(one, inquiry) and does_the_task(one, inquiry)
    )
    return [
        offer
        for one in islice(pertinent, MOST_FURTHER)
        for offer in offers(one, inquiry)
        if offer.is_titled and offer.worth
    ]


def _is_of_all_the_words(source: Source, inquiry: Inquiry) -> bool:
    """Its title has the "generalized" of "generalized anxiety", which the frame may only hold as a preference."""
    terms = (*inquiry.frame.subjects, *inquiry.frame.population)
    rest = content_stems(CUES["asking"].sub("", plain(inquiry.question.english)))
    rest -= content_stems(" ".join(f"{term.text} {term.name}" for term in terms))
    return source.ranked.closeness >= LEAST_CLOSENESS and rest <= source.title.stems


def _is_an_aside(offer: Offer) -> bool:
    """A trial's results give its arms new names, such as "the true diet group"."""
    return (
        not _concludes(offer) and not offer.is_titled and offer.statement.source.reading.likely_design not in SECONDARY
    )


def _is_covered(group: list[Offer], offered: list[Offer], inquiry: Inquiry) -> bool:
    """A class that no study is of or judges adds nothing to the rows of its members, nor "whey" to "whey formula"."""
    if not any(map(_concludes, group)) and all(_has_a_fuller_name(offer, offered) for offer in group):
        return True
    ids = {mention.id for offer in group for mention in offer.mentions}
    others = {mention.id for offer in offered for mention in offer.mentions} - ids
    has_members = any(falls_under(other, ids, inquiry.vocabulary) for other in others)
    return has_members and not any(offer.is_titled or offer.said for offer in group)


def _has_a_fuller_name(offer: Offer, offered: list[Offer]) -> bool:
    own = (one for one in offered if one.statement.source is offer.statement.source and one.key != offer.key)
    return any(len(one.mentions) < 2 and content_stems(offer.name) < content_stems(one.name) for one in own)


def _best(group: list[Offer], inquiry: Inquiry) -> Offer:
    """From the best study that is of it or judges it, unless one no weaker comes to a plainer conclusion."""
    first = next((offer for offer in group if offer.is_titled or offer.said), group[0]).statement.source
    own = [offer for offer in group if offer.statement.source is first]
    best = max(own, key=lambda offer: (_concludes(offer), bool(offer.worth)))
    discourages = best.statement.verdict not in (None, Verdict.BENEFIT) and not is_between_two(best.statement)
    if best.worth or is_advised_against(best) or discourages:
        return best
    plainer = (one for one in group if one.worth and _concludes(one) and not other_case(one.statement, inquiry))
    return next((one for one in plainer if inquiry.is_good(one.statement.source) >= inquiry.is_good(first)), best)


def _concludes(offer: Offer) -> bool:
    return offer.statement.sentence.role is Role.CONCLUSION


def _is_barred(offer: Offer, inquiry: Inquiry) -> bool:
    return any(inquiry.cautions.bars(one.id) for one in offer.mentions) or not inquiry.may_lead(offer.statement)


def _is_disputed(best: Offer, group: list[Offer], inquiry: Inquiry) -> bool:
    """Another study concludes the opposite. Only one that is no weaker can dispute a benefit."""
    source = best.statement.source
    return any(
        {best.said, other.said} == {Worth.BENEFIT, Worth.NO_BENEFIT}
        and other.statement.source is not source
        and _concludes(other)
        and are_comparable(best.statement, other.statement)
        and (other.said is Worth.BENEFIT or inquiry.is_good(other.statement.source) >= inquiry.is_good(source))
        for other in group
    )


def _contradicts(best: Offer, quoted: Statement, inquiry: Inquiry) -> bool:
    """A sentence of the bottom line that is about the same treatment points the other way."""
    ids = {mention.id for mention in best.mentions}
    same = [one for one in quoted.treatments or quoted.source.title.treatments if one.id in ids]
    if quoted is best.statement or not same or (is_head_to_head(quoted) and not inquiry.asked):
        return False
    if best.worth is Worth.BENEFIT:
        return quoted.verdict in (Verdict.NO_BENEFIT, Verdict.UNCERTAIN)
    return best.worth in (Worth.NO_BENEFIT, Worth.UNCERTAIN) and quoted.verdict is Verdict.BENEFIT


def _tag(best: Offer, group: list[Offer], bottom_line: Sequence[Statement], inquiry: Inquiry) -> Message | None:
    if is_advised_against(best):
        return ADVISED_AGAINST
    if _is_disputed(best, group, inquiry):
        return DISPUTED
    if best.worth is Worth.BENEFIT and has_a_second_illness(best.statement, inquiry):
        return None
    return None if any(_contradicts(best, quoted, inquiry) for quoted in bottom_line) else TAGS.get(best.worth)


def _row(best: Offer, group: list[Offer], bottom_line: Sequence[Statement], inquiry: Inquiry) -> Row:
    statement, tag = best.statement, _tag(best, group, bottom_line, inquiry)
    drugs = [mention for mention in best.mentions if mention.kind is Kind.DRUG]
    drug = max(drugs, key=lambda one: len(inquiry.cautions.on_drug(one.id, one.name)), default=None)
    classes = inquiry.vocabulary.drug_classes(drug.id) if drug and len(best.mentions) == 1 else ()
    # A grade beside an option's name reads as praise, so it stands only where the sentence gives that.
    is_praised = tag == TAGS[Worth.BENEFIT] and not _is_barred(best, inquiry)
    is_graded = is_praised and not any(mention.name in umbrellas() for mention in best.mentions)
    return Row(
        name=best.name,
        quote=quote(statement, inquiry, option=best.mentions, graded=is_graded),
        group=classes[0].name if classes else "",
        drug=inquiry.cautions.drug(drug.id, drug.name) if drug else None,
        direction=tag,
        population=population(statement.source),
        other_pmids=other_pmids(statement, (offer.statement for offer in group)),
    )
