"""Treatment options, grouped by drug class."""

from evidence.answer import Row
from evidence.compose.cards import pico_text
from evidence.compose.cues import umbrellas
from evidence.compose.inquiry import Inquiry
from evidence.compose.leading import may_lead
from evidence.compose.levels import SYNTHESES
from evidence.compose.quoting import quote
from evidence.compose.sources import Statement, Verdict, falls_under
from evidence.compose.views.rows import Subject, by_subject
from evidence.compose.wording import is_untested, wording
from evidence.read.arms import is_occasion, stands_by
from evidence.read.cues import plain
from evidence.read.worth import Worth, stated_worth
from evidence.reading import Role
from medtext.concept import Kind, Mention
from medtext.message import Message

OPENING = 40  # characters; a treatment named this early is what the sentence is about
TAGS: dict[Worth | None, Message] = {
    Worth.BENEFIT: Message("Reported a benefit"),
    Worth.NO_BENEFIT: Message("No benefit shown"),
    Worth.TIE: Message("Did about as well as another treatment"),
    Worth.BEATEN: Message("Did less well than another treatment"),
    Worth.UNCERTAIN: Message("Evidence called uncertain"),
}


def option_rows(inquiry: Inquiry) -> list[Row]:
    claims = [s for s in inquiry.selection.answering if s.says("treats")]
    claims.sort(key=lambda statement: statement.sentence.role is not Role.CONCLUSION)
    subjects = by_subject(claims, lambda statement: _options(inquiry, statement))
    rows = {subject.mention.id: _row(inquiry, subject) for subject in subjects}
    groups = list(dict.fromkeys(row.group for row in rows.values()))
    barred = {s.mention.id for s in subjects if inquiry.cautions.bars(s.mention.id) or not may_lead(s.best, inquiry)}
    order = sorted(rows, key=lambda option: (option in barred, groups.index(rows[option].group)))
    return [rows[option] for option in order]


def _options(inquiry: Inquiry, statement: Statement) -> list[Mention]:
    """What the study tested or a review concludes about, not what either measured or mentions in passing."""
    source = statement.source
    options = [option for option in inquiry.subjects(statement) if not _is_in_passing(option, statement)]
    if inquiry.asked:
        asked = {term.concept_id for term in inquiry.asked}
        return [option for option in options if falls_under(option.id, asked, inquiry.vocabulary)]
    titled = {mention.id for mention in source.title.treatments}
    is_judged = statement.verdict is not None or statement.says("advises")
    surveys = not titled or source.reading.likely_design in SYNTHESES
    return [
        option
        for option in options
        if falls_under(option.id, titled, inquiry.vocabulary)
        or (surveys and ((is_judged and option.kind is Kind.DRUG) or option.start - statement.sentence.start < OPENING))
    ]


def _row(inquiry: Inquiry, subject: Subject) -> Row:
    mention, best = subject.mention, subject.best
    is_drug, worth = mention.kind is Kind.DRUG, worth_of(mention.id, best, inquiry)
    classes = inquiry.vocabulary.drug_classes(mention.id) if is_drug else ()
    group = mention.name if is_drug and inquiry.vocabulary.is_class(mention.id) else classes[0].name if classes else ""
    return Row(
        name=mention.name,
        quote=quote(best, inquiry, subject=mention, graded=_is_graded(inquiry, subject, worth)),
        group=group,
        drug=inquiry.cautions.drug(mention.id, mention.name) if is_drug else None,
        direction=TAGS.get(worth),
        population=pico_text(best.source, "P"),
        other_pmids=subject.other_pmids,
    )


def _is_graded(inquiry: Inquiry, subject: Subject, worth: Worth | None) -> bool:
    """A grade beside an option's name reads as praise, so it stands only where the sentence gives that."""
    is_praised = worth is Worth.BENEFIT or (worth in (None, Worth.TIE) and subject.best.verdict is Verdict.BENEFIT)
    return is_praised and subject.mention.name not in umbrellas() and not inquiry.cautions.bars(subject.mention.id)


def worth_of(option_id: str, statement: Statement, inquiry: Inquiry) -> Worth | None:
    if is_untested(statement):
        return None
    words = [mention.of(statement.source.text) for mention in statement.mentions if mention.id == option_id]
    frame = inquiry.frame
    return stated_worth(statement.text, wording(statement, words, (), (*frame.problem, *frame.outcome)))


def _is_in_passing(option: Mention, statement: Statement) -> bool:
    """As tamoxifen is in "tamoxifen-induced flushes", and the operation in "A eased pain after surgery"."""
    text, start = plain(statement.text), statement.sentence.start
    places = [(one.start - start, one.end - start) for one in statement.mentions if one.id == option.id]
    may_be_the_occasion = option.kind is Kind.PROCEDURE and statement.treatments[0].id != option.id
    return all(stands_by(text, place) or (may_be_the_occasion and is_occasion(text, place)) for place in places)
