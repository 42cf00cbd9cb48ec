"""From the pipeline's answer to its JSON, with every phrase in the current language."""

from collections.abc import Iterable, Mapping

from msgspec.structs import astuple

from cds.answers.labels import by_gravity, grade_reason, say, study_flags
from cds.answers.reports import answer_shapes as shapes
from cds.answers.reports.analysis import report_analysis
from cds.answers.understanding import understood_in_words
from evidence.answer import Answer, Card, Drug, Notice, Part, Quote, Row
from evidence.compose.whole import quotes

Cards = Mapping[str, Card]


def report_answer(answer: Answer) -> shapes.Answer:
    notices = list(answer.notices)
    for part in answer.parts:
        notices += part.notices
        named: list[Drug | Quote] = [*part.drugs, *quotes(part), *(row.drug for row in part.rows if row.drug)]
        notices += [notice for one in named for notice in one.cautions]
    listed = (notice for pmid in answer.ranking for notice in answer.cards[pmid].cautions)
    notices += [notice for notice in listed if notice.kind != "population"]  # "this study" would point at no quotation
    return shapes.Answer(
        status=answer.status,
        notices=_notices(notices),
        analysis=report_analysis(answer.analysis),
        answers=[_part(part, answer.cards) for part in answer.parts],
        citations=[_citation(answer.cards[pmid]) for pmid in answer.ranking],
        searches=[
            shapes.Search(search.source, search.query, search.count, say(search.step))
            for part in answer.parts
            for search in part.searches
        ],
    )


def _part(part: Part, cards: Cards) -> shapes.Part:
    def each(quoted: Iterable[Quote]) -> list[shapes.Quote]:
        return [_quote(quote, cards) for quote in quoted]

    sides = part.stances
    return shapes.Part(
        question=part.question.text,
        status=part.status,
        understood_as=understood_in_words(part.question),
        notices=_notices(part.notices),
        bottom_line=each(part.bottom_line),
        dropped=list(part.dropped),
        guidelines=[_citation(cards[pmid]) for pmid in part.guidelines],
        drugs=[_drug(drug) for drug in part.drugs],
        view=part.view,
        definition=part.definition or None,
        rows=[_row(row, cards) for row in part.rows],
        stances=shapes.Stances(*map(each, astuple(sides))) if sides else None,
        effects=[
            shapes.Effect(e.pmid, e.outcome, e.kind, e.value, e.low, e.high, e.text, e.sentence) for e in part.effects
        ],
        studies=list(part.studies),
        newest_year=part.newest_year,
        broader=part.broader or None,
    )


def _notices(notices: Iterable[Notice]) -> list[shapes.Notice]:
    return [shapes.Notice(notice.kind, say(notice.message), notice.url or None) for notice in by_gravity(notices)]


def _drug(drug: Drug) -> shapes.Drug:
    return shapes.Drug(drug.name, drug.label_url or None, _notices(drug.cautions))


def _quote(quote: Quote, cards: Cards) -> shapes.Quote:
    card = cards[quote.pmid]
    return shapes.Quote(
        pmid=quote.pmid,
        text=quote.text,
        grade=quote.grade.letter if quote.grade else None,
        grade_reason=grade_reason(quote.grade) if quote.grade else None,
        title=card.title,
        year=card.year,
        design=card.design,
        sample_size=card.sample_size,
        needs_title=quote.needs_title,
        background=quote.background,
        harm=quote.harm or None,
        abbreviations=quote.abbreviations,
        cautions=_notices(quote.cautions),
        labels=study_flags(card),
    )


def _row(row: Row, cards: Cards) -> shapes.Row:
    return shapes.Row(
        name=row.name,
        group=row.group or None,
        drug=_drug(row.drug) if row.drug else None,
        direction=say(row.direction) if row.direction else None,
        values=[shapes.Value(value.kind, value.text) for value in row.values],
        population=row.population or None,
        detail=row.detail or None,
        quote=_quote(row.quote, cards),
        other_pmids=list(row.other_pmids),
    )


def _citation(card: Card) -> shapes.Citation:
    return shapes.Citation(
        pmid=card.pmid,
        title=card.title,
        year=card.year,
        design=card.design,
        sample_size=card.sample_size,
        relevant=card.relevant,
        finding=list(card.finding),
        why=[say(reason) for reason in card.why],
        journal=card.journal or None,
        byline=card.byline or None,
        level=card.level,
        study_count=card.study_count,
        population=card.population or None,
        intervention=card.intervention or None,
        comparator=card.comparator or None,
        follow_up=card.follow_up or None,
        surrogate_only=card.surrogate_only,
        standing=card.standing,
        preprint=card.preprint,
        demo=card.demo,
        doi=card.doi,
        pmcid=card.pmcid,
        other_reports=list(card.other_reports),
        cautions=_notices(card.cautions),
    )
