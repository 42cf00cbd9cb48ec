"""The answer page's content, in the page's order."""

import shlex
from collections.abc import Iterable, Mapping
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from msgspec.structs import replace

from cds.answers import labels, repeats
from cds.answers.links import record_url, wider_searches
from cds.answers.outcome import (
    Outcome,
    broader_question,
    heading,
    library_only,
    on_the_topic,
    outcome_of,
    table_words,
    under_heading,
)
from cds.answers.terminal.analysis import context_facts, type_facts
from cds.answers.terminal.screen import Screen
from cds.answers.understanding import held_back_subjects
from evidence.answer import Answer, Card, Notice, Part, Quote, Row, Status

Cards = Mapping[str, Card]
TONES = {"emergency": "bold reverse red", "error": "red", "warning": "yellow"}


def print_answer(screen: Screen, answer: Answer) -> None:
    if answer.notices:
        _notices(screen, answer.notices)
        screen.gap()
    for position, part in enumerate(answer.parts):
        screen.line((part.question.text, "bold"))
        screen.facts([*type_facts(part.question), *([] if position else context_facts(answer.analysis))])
        outcome = outcome_of(part, answer.cards)
        _bottom_line(screen, part, outcome, answer)
        _view(screen, repeats.without_repeats(part, answer.cards), outcome, answer.cards)
        _sources(screen, part, answer.cards)
        screen.gap()
    screen.line((_("Curbside supports clinical judgment and does not replace it."), "dim"))
    screen.line(("Courtesy of the U.S. National Library of Medicine.", "dim"))
    screen.unbroken("https://www.ncbi.nlm.nih.gov/About/disclaimer.html")


def _bottom_line(screen: Screen, part: Part, outcome: Outcome, answer: Answer) -> None:
    cards = answer.cards
    is_recent = part.newest_year and not any(notice.kind == "old_evidence" for notice in part.notices)
    screen.heading(heading(outcome), _("Newest evidence: %(year)s") % {"year": part.newest_year} if is_recent else "")
    _notices(screen, under_heading(part.notices, outcome))
    for held in held_back_subjects(part.question, answer.analysis):
        screen.line(_("To search PubMed for it, ask again with:"), " ", (f"--confirm {shlex.quote(held.text)}", "bold"))
    if part.definition:
        screen.line(f"“{part.definition}” ", (_("Definition from NLM’s Medical Subject Headings"), "dim"))
    for quote in part.bottom_line:
        screen.gap()
        _quote(screen, quote, cards, style="bold" if outcome is Outcome.ANSWERED else "")
    if caveat := library_only(part):
        screen.line(caveat)
    if outcome.leaves_it_open and (searches := wider_searches(part.question.pico, answer.analysis.patient)):
        screen.heading(_("Where to look next"))
        if broader := broader_question(part, outcome, answer.analysis):
            screen.line(_("Try a broader question:"), " ", (broader, "bold"), indent=2)
        for label, url in searches:
            screen.unbroken(f"{label}: {url}", indent=2)
    if part.drugs and outcome is not Outcome.LABEL:
        screen.heading(_("Drug labels"))
    for drug in part.drugs:
        screen.unbroken(f"{drug.name}: {drug.label_url or _(labels.NO_LABEL)}", indent=2)
        _notices(screen, (notice for notice in drug.cautions if notice not in part.notices), indent=2)
    if part.guidelines:
        screen.heading(_("Guidelines"))
    for card in map(cards.__getitem__, part.guidelines):
        screen.line(card.title, marker="• ")
        _source(screen, card, indent=2)


def _view(screen: Screen, part: Part, outcome: Outcome, cards: Cards) -> None:
    if part.stances:
        screen.heading(_("Where the studies stand"), _(labels.STANCES_CAVEAT))
        for side in labels.sides(part.stances):
            first, *others = side.quotes
            screen.gap()
            screen.line((side.name, "bold"), (f"  {side.caveat}", "dim"))
            _quote(screen, replace(first, grade=None), cards)
            if others:
                screen.line((f"{_('Other studies')}: PMID {', '.join(one.pmid for one in others)}", "dim"), indent=2)
    if part.rows:
        words = table_words(part, outcome)
        screen.heading(words["heading"], words["caveat"])
        if words["warning"]:
            screen.line((words["warning"], "yellow"), marker="! ")
    for row in part.rows:
        _row(screen, row, cards)
    if part.effects:
        screen.heading(_("Effects reported"), _("Ratios as each study gives them, not pooled."))
    for (pmid, sentence), effects in groupby(part.effects, key=lambda effect: (effect.pmid, effect.sentence)):
        _quote(screen, Quote(pmid, sentence, needs_title=True), cards)
        for effect in effects:
            screen.line(f"{effect.outcome}: ", (effect.text, "bold"), indent=4)


def _row(screen: Screen, row: Row, cards: Cards) -> None:
    group = labels.uninverted(row.group) if row.group != row.name else ""
    details = [group, labels.say(row.direction) if row.direction else "", row.population, row.detail]
    screen.gap()
    screen.line((row.name, "bold"), *((f" · {detail}", "dim") for detail in details if detail))
    screen.facts([(labels.value_name(value.kind), value.text) for value in row.values], indent=2)
    _quote(screen, row.quote, cards)
    if row.drug:
        _notices(screen, (notice for notice in row.drug.cautions if notice not in row.quote.cautions), indent=2)
    if row.drug and row.drug.label_url:
        screen.unbroken(f"{_('Drug label')}: {row.drug.label_url}", indent=2)


def _sources(screen: Screen, part: Part, cards: Cards) -> None:
    for relevant, title, note in (
        (True, _("The studies") if part.status == Status.ANSWERED else _("Studies on the topic"), ""),
        (False, _("Near misses"), _("Related papers that do not answer this question")),
    ):
        listed = [cards[pmid] for pmid in part.studies if (pmid in on_the_topic(part, cards)) == relevant]
        if listed:
            screen.heading(title, note)
        for number, card in enumerate(listed, 1):
            _card(screen, number, card)
    if part.searches:
        screen.heading(_("How this was searched"))
    for search in part.searches:
        source = "PubMed" if search.source == "pubmed" else _("Library")
        screen.line(f"{labels.say(search.step)} · {source} · {labels.search_count(search)}", marker="• ")
        screen.unbroken(search.query, indent=2)


def _card(screen: Screen, number: int, card: Card) -> None:
    screen.gap()
    screen.line((card.title, "bold"), marker=f"{number:>2}. ")
    _source(screen, card, indent=4)
    if not card.relevant:
        return
    screen.facts(
        [
            (_("Finding"), " ".join(f"“{sentence}”" for sentence in card.finding)),
            (_("Who"), card.population),
            (_("What"), card.intervention),
            (pgettext("comparator", "Against"), card.comparator),
            (_("Follow-up"), card.follow_up),
            (_("Strength"), " · ".join(labels.study_strength(card))),
            (_("Why here"), " · ".join(map(labels.say, card.why))),
        ],
        indent=4,
    )
    _notices(screen, card.cautions, indent=4)


def _quote(screen: Screen, quote: Quote, cards: Cards, style: str = "") -> None:
    card = cards[quote.pmid]
    screen.line((f"“{quote.text}”", style), marker="• ")
    if quote.background:
        screen.line((_("Background, not a study result"), "italic"), indent=2)
    if quote.harm:
        screen.line((_("On harms:"), "yellow"), f" “{quote.harm}”", indent=2)
    if quote.abbreviations:
        screen.line((labels.abbreviations(quote), "dim"), indent=2)
    _notices(screen, quote.cautions, indent=2)
    if quote.needs_title:
        screen.line(f"{_('From')}: {card.title}", indent=2)
    _source(screen, card, indent=2)
    if quote.grade:
        reason = _("estimated: %(reason)s") % {"reason": labels.grade_reason(quote.grade)}
        screen.line((_("Grade %(letter)s") % {"letter": quote.grade.letter}, "bold cyan"), f", {reason}", indent=2)


def _source(screen: Screen, card: Card, indent: int) -> None:
    facts = " · ".join(filter(None, [*labels.study_facts(card), card.byline, record_url(card.pmid)]))
    screen.line((facts, "dim"), *((f" [{flag}]", "yellow") for flag in labels.study_flags(card)), indent=indent)


def _notices(screen: Screen, notices: Iterable[Notice], indent: int = 0) -> None:
    for notice in labels.by_gravity(notices):
        style = labels.notice_style(notice)
        lead = f"{style['lead']}. " if style["lead"] else ""
        screen.line(
            (lead + labels.say(notice.message), TONES.get(style["tone"], "")),
            (f" {style['small_print']}", "dim"),
            indent=indent,
            marker="" if style["tone"] == "info" else "! ",
        )
        if notice.url:
            screen.unbroken(notice.url, indent + 2)
