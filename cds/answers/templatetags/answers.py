from collections.abc import Collection, Iterable, Mapping

from django import template

from cds.answers import labels, links, outcome, repeats
from cds.answers.plot import plot_effects
from evidence.answer import Card

register = template.Library()
for function in (
    labels.abbreviations,
    labels.by_gravity,
    labels.flag_tone,
    labels.grade_reason,
    labels.notice_style,
    labels.say,
    labels.search_count,
    labels.sides,
    labels.study_facts,
    labels.study_flags,
    labels.study_strength,
    labels.uninverted,
    labels.value_name,
    links.record_url,
    links.search_url,
    links.study_links,
    outcome.has_unsaid_dissent,
    outcome.heading,
    outcome.is_one_sided,
    outcome.table_words,
    plot_effects,
    repeats.is_grouped,
    repeats.by_study,
):
    register.filter(function)


@register.filter
def card_in(pmid: str, cards: Mapping[str, Card]) -> Card:
    return cards[pmid]


@register.filter
def not_in(items: Iterable[object], shown: Collection[object]) -> list[object]:
    return [item for item in items if item not in shown]
