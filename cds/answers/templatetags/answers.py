from collections.abc import Collection, Iterable, Mapping

from django import template

from cds.answers import labels, links, repeats
from cds.answers.plot import plot_effects
from evidence.answer import Card

register = template.Library()
for function in (
    labels.by_gravity,
    labels.grade_reason,
    labels.notice_style,
    labels.say,
    labels.search_count,
    labels.sides,
    labels.status_heading,
    labels.study_facts,
    labels.study_flags,
    labels.study_strength,
    labels.value_name,
    labels.view_words,
    links.record_url,
    links.search_url,
    links.study_links,
    plot_effects,
    repeats.by_study,
):
    register.filter(function)


@register.filter
def card_in(pmid: str, cards: Mapping[str, Card]) -> Card:
    return cards[pmid]


@register.filter
def not_in(sentences: Iterable[str], quoted: Collection[str]) -> list[str]:
    return [sentence for sentence in sentences if sentence not in quoted]
