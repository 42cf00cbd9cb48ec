"""The treatments that a sentence puts forward, as against those that it merely names."""

import re
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from evidence.compose.cues import DATA, umbrellas
from evidence.compose.inquiry import Inquiry
from evidence.compose.naming import name_of, places_of
from evidence.compose.sources import CONDITIONS, TREATMENTS, Statement, Verdict, content_stems, falls_under
from evidence.compose.views.appraisal import appraise
from evidence.compose.views.given import is_by_the_way, is_given
from evidence.compose.views.rows import grouped
from evidence.compose.wording import is_unproven, is_untested, wording
from evidence.read import finding
from evidence.read.claim import claim_of
from evidence.read.lists import masked
from evidence.read.names import CUES, are_combined, is_given_with_more, titled_subject
from evidence.read.places import any_begins_in
from evidence.read.worth import Worth, stated_worth
from evidence.reading import Design, Role
from medtext.concept import Kind, Mention
from medtext.datafiles import lists
from medtext.words import WORD

OPENING = 40  # characters; a treatment named this early is what the sentence is about
JUDGED = (Worth.BENEFIT, Worth.NO_BENEFIT, Worth.UNCERTAIN)  # on its own, and not as another's yardstick


class Offer(NamedTuple):
    statement: Statement
    key: Hashable  # the same for all that share a row
    name: str
    mentions: tuple[Mention, ...]  # several for a combination, none if MeSH lacks it
    said: Worth | None  # by the rules alone: enough to dispute another study, but not to be shown
    is_titled: bool  # its study is of it
    worth: Worth | None = None  # sure enough to show


def offers(statement: Statement, inquiry: Inquiry) -> list[Offer]:
    looks_ahead = statement.says("calls_for_research") or finding.CUES.has("future", statement.plain)
    if looks_ahead and statement.verdict is None:
        return []
    if statement.source.reading.design in (Design.ACCURACY, Design.CASE_REPORT) or is_by_the_way(statement):
        return []
    named = [one for one in inquiry.subjects(statement) if is_given(one, statement, inquiry)]
    made = [_offer(parts, statement, inquiry) for parts in _combinations(named, statement)]
    made = [offer for offer in made if _is_put_forward(offer, inquiry) and not _only_describes(offer, made, inquiry)]
    return list(_appraised(made, inquiry) if made else _unlisted(statement, inquiry))


def _appraised(made: list[Offer], inquiry: Inquiry) -> Iterator[Offer]:
    """What the judge takes to answer the question is not beside the point, nor is advice against a treatment."""
    for offer in made:
        statement, frame = offer.statement, inquiry.frame
        ours = [one for one in statement.mentions if one.id == offer.mentions[0].id]
        appraisal = appraise(statement, ours, (*frame.problem, *frame.outcome))
        is_vouched_for = is_advised_against(offer) or (offer.is_titled and inquiry.selection.answers(statement))
        if is_vouched_for or not appraisal.is_beside:
            yield offer._replace(worth=offer.said if appraisal.confirms(offer.said) else None)


def worth_of(option_id: str, statement: Statement, inquiry: Inquiry) -> Worth | None:
    words = [mention.of(statement.source.text) for mention in statement.mentions if mention.id == option_id]
    return _worth(words, statement, inquiry)


def is_advised_against(offer: Offer) -> bool:
    if not offer.mentions:
        return False
    text, place = offer.statement.plain, offer.statement.place
    before, end = text[: place(offer.mentions[0])[0]], place(offer.mentions[-1])[1]
    is_against = CUES.has("argues_against", before) or CUES.exactly("advised_against").match(text, end) is not None
    return is_against and not CUES["relents"].search(text, end)


def _worth(words: Sequence[str], statement: Statement, inquiry: Inquiry) -> Worth | None:
    """Asked about libido, a gain in strength is no benefit. Asked about harm, finding none is no lack of benefit."""
    frame, shown = inquiry.frame, (statement, statement.source.title)
    is_of_another = frame.outcome and not any(one.names(term) for one in shown for term in frame.outcome)
    if is_untested(statement) or is_of_another or claim_of(inquiry.question.english).kind == "bad":
        return None
    aims = (*frame.problem, *frame.outcome)
    worth = stated_worth(statement.text, wording(statement, words, (), aims))
    if worth is Worth.BENEFIT and is_unproven(statement):
        return None
    # Among a trial's results, "no difference in growth" is a check on safety.
    is_aside = statement.sentence.role is Role.RESULTS and not places_of(aims, statement)
    is_unsaid = statement.verdict is not Verdict.NO_BENEFIT
    return None if worth is Worth.NO_BENEFIT and (is_aside or is_unsaid) else worth


def _combinations(named: list[Mention], statement: Statement) -> list[list[Mention]]:
    """The treatments, each with whatever the sentence says that it was given with."""
    treatments, ids = {one.id for one in statement.named(TREATMENTS)}, {one.id for one in named}
    runs: list[list[Mention]] = []
    for mention in (one for one in statement.mentions if one.id in treatments):
        is_a_member = runs and runs[-1][-1].id in statement.source.vocabulary.broader(mention.id)
        if runs and not is_a_member and are_combined(statement.plain, *map(statement.place, (runs[-1][-1], mention))):
            runs[-1].append(mention)
        else:
            runs.append([mention])
    distinct = (list({one.id: one for one in run}.values()) for run in runs if any(one.id in ids for one in run))
    return [alike[0] for alike in grouped(distinct, lambda run: frozenset(one.id for one in run))]


def _offer(parts: list[Mention], statement: Statement, inquiry: Inquiry) -> Offer:
    title, worth = statement.source.title, worth_of(parts[0].id, statement, inquiry)
    tested = title.named(TREATMENTS) if worth else title.treatments  # a comparator too, if it is judged
    titled, ids = set(map(_row_of, tested)), {mention.id for mention in tested}
    return Offer(
        statement=statement,
        key=frozenset(map(_row_of, parts)),
        name=" + ".join(name_of(part, statement) for part in parts),
        mentions=tuple(parts),
        said=worth,
        is_titled=any(_row_of(one) in titled or falls_under(one.id, ids, inquiry.vocabulary) for one in parts),
    )


def _row_of(mention: Mention) -> str:
    """A drug's salts share its row."""
    name = _shared_rows().get(mention.name, mention.name).lower()
    return CUES.exactly("salt").sub("", name) if mention.kind is Kind.DRUG else name


@cache
def _shared_rows() -> dict[str, str]:
    return {other: name for name, others in lists(DATA / "same_options.tsv").items() for other in others}


def _is_put_forward(offer: Offer, inquiry: Inquiry) -> bool:
    """What the study tested or a review concludes about, not what either measured or mentions in passing."""
    statement = offer.statement
    if inquiry.asked and set(offer.mentions).isdisjoint(statement.mentions_of(inquiry.asked)):
        return False
    first, start = offer.mentions[0], statement.place(offer.mentions[0])[0]
    if len(offer.mentions) == 1 and _is_part_of_a_mixture(offer):
        return False
    if CUES.has("yardstick", masked(statement.plain)[:start]):
        return offer.is_titled and offer.said is Worth.TIE
    if offer.said in JUDGED or (offer.said and offer.is_titled) or is_advised_against(offer):
        return True
    if offer.is_titled:
        return statement.says("treats") and _is_telling(statement)
    is_of_another = any(mention.name not in umbrellas() for mention in statement.source.title.treatments)
    if not (statement.verdict or statement.says("advises")) or (is_of_another and not inquiry.asked):
        return False
    if first.name in umbrellas():
        return start < OPENING
    return first.kind is Kind.DRUG or start < OPENING or statement.says("advises")


def _is_part_of_a_mixture(offer: Offer) -> bool:
    """With what MeSH does not know. An abbreviation for a mixture is read as its last ingredient."""
    statement, mention = offer.statement, offer.mentions[0]
    before = statement.plain[: statement.place(mention)[0]]
    if CUES.exactly("mixed_with").match(statement.plain, statement.place(mention)[1]):
        return True
    if CUES.has("partnered", before) or is_given_with_more(statement.plain, statement.place(mention)):
        return True
    if not offer.is_titled and CUES.has("a_part", before):
        return True
    title = statement.source.title
    is_mixed = any(CUES.has("a_part", title.plain[: one.start]) for one in title.mentions if one.id == mention.id)
    return is_mixed and mention.of(statement.source.text).isupper()


def _is_telling(statement: Statement) -> bool:
    """That a treatment had no side effects does not say whether it works."""
    if statement.sentence.states_harm and statement.verdict is not Verdict.BENEFIT:
        return statement.says("praises") or statement.says("advises")
    return statement in statement.source.summary or statement.verdict is not None


def _only_describes(offer: Offer, beside: list[Offer], inquiry: Inquiry) -> bool:
    """In a trial of zinc, "an antioxidant" is zinc. Members listed in brackets only illustrate their class."""
    statement, vocabulary = offer.statement, inquiry.vocabulary
    mention, start = offer.mentions[0], statement.place(offer.mentions[0])[0]
    tested = [one for one in statement.source.title.treatments if not vocabulary.is_class(one.id)]
    if vocabulary.is_class(mention.id) and not offer.is_titled and any(one.kind is Kind.DRUG for one in tested):
        return True
    if mention.name in umbrellas() and len(beside) > 1 and CUES.has("made_of", statement.plain[:start]):
        return True
    end = statement.place(offer.mentions[-1])[1]
    following = (one for one in statement.mentions if statement.place(one)[0] == end + 1)
    if any(mention.id in vocabulary.broader(one.id) for one in following):  # "the anticonvulsant lamotrigine"
        return True
    classes = {one.id for other in beside if other is not offer for one in other.mentions}
    is_in_brackets = statement.text.count("(", 0, start) > statement.text.count(")", 0, start)
    return is_in_brackets and (mention.kind is not Kind.DRUG or falls_under(mention.id, classes, vocabulary))


def _unlisted(statement: Statement, inquiry: Inquiry) -> Iterator[Offer]:
    """A treatment that MeSH lacks, by the words of its study's title: "Food elimination for irritable bowel"."""
    title = statement.source.title
    if inquiry.asked or title.treatments or statement not in statement.source.summary or statement.verdict is None:
        return
    place = titled_subject(title.plain, places_of(inquiry.frame.problem, title))
    if place and not any_begins_in([title.place(one) for one in title.mentions if one.kind in CONDITIONS], place):
        name = title.text[slice(*place)]
        own = content_stems(CUES["generic"].sub("", name.lower()))
        if own <= statement.stems:
            pattern = r"\W+".join(map(re.escape, WORD.findall(name.lower())))
            words = re.findall(pattern, statement.plain)
            worth = _worth(words, statement, inquiry) if words and not statement.says("mixed") else None
            yield Offer(statement, own, name, (), worth, True, worth)
