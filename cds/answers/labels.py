"""The words that the page and the terminal share."""

from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import urlsplit

from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_noop as _

from evidence.answer import Card, Grade, Notice, Quote, Stances
from evidence.compose.cautions import unique
from evidence.compose.warnings import shipped_warnings
from evidence.findings import Search
from evidence.reading import Design
from medtext.message import Message
from retrieval.citation import Standing

DESIGNS = {
    Design.META_ANALYSIS: _("Meta-analysis"),
    Design.SYSTEMATIC_REVIEW: _("Systematic review"),
    Design.GUIDELINE: _("Guideline"),
    Design.RANDOMIZED_TRIAL: _("Randomized trial"),
    Design.TRIAL: _("Clinical trial"),
    Design.ACCURACY: _("Accuracy study"),
    Design.COHORT: _("Cohort study"),
    Design.CASE_CONTROL: _("Case-control study"),
    Design.CROSS_SECTIONAL: _("Cross-sectional study"),
    Design.CASE_SERIES: _("Case series"),
    Design.CASE_REPORT: _("Case report"),
    Design.ECONOMIC: _("Economic analysis"),
    Design.REVIEW: _("Review"),
    Design.BOOK: _("Book chapter"),
    Design.OPINION: _("Opinion"),
    Design.PROTOCOL: _("Protocol"),
    Design.LABORATORY: _("Animal or laboratory study"),
}
STANDINGS = {
    Standing.CORRECTED: _("Has an erratum"),
    Standing.CONCERN: _("Expression of concern"),
    Standing.REPLACED: _("Replaced"),
    Standing.WITHDRAWN: _("Withdrawn"),
    Standing.RETRACTED: _("Retracted"),
}
# For each view: its heading, its first column, and how to read it.
VIEWS = {
    "options": (_("Options studied"), _("Option"), _("Each with its best study. The order is not a recommendation.")),
    "causes": (_("Possible causes and factors"), _("Cause or factor"), _("An association does not prove a cause.")),
    "tests": (_("Tests and their accuracy"), _("Test"), _("Accuracy depends on the patients who were studied.")),
    "harms": (_("Harms reported"), _("Harm"), _("Abstracts report few harms. Read the drug’s label too.")),
    "dose": (_("Doses studied"), _("Drug"), _("Studied, not recommended. Prescribe from the label.")),
    "overview": (_("Overview"), _("Topic"), _("Background from reviews and book chapters, not study results.")),
    "figures": (_("Figures reported"), _("Measure"), _("Each holds for its own population and period.")),
}
# For each side: its name, its sign, and what it does not mean.
STANCES = {
    "supporting": (_("For"), "+", ""),
    "against": (_("Against"), "\N{MINUS SIGN}", ""),
    "no_difference": (_("No difference found"), "=", _("This does not show that there is no effect.")),
    "unclear": (_("Unclear"), "?", _("Curbside could not tell which side these take.")),
}
NO_LABEL = _("A class of drugs has no label. Ask about one of its drugs.")
STANCES_CAVEAT = _("Strongest design first. This is not a vote.")
VALUES = {
    "RR": _("Risk ratio"),
    "OR": _("Odds ratio"),
    "HR": _("Hazard ratio"),
    "NNT": _("Number needed to treat"),
    "NNH": _("Number needed to harm"),
    "LR": _("Likelihood ratio"),
    "LR+": _("Positive likelihood ratio"),
    "LR-": _("Negative likelihood ratio"),
    "sensitivity": _("Sensitivity"),
    "specificity": _("Specificity"),
    "difference": _("Difference"),
    "dose": _("Dose"),
    "rate": _("Rate"),
}
SLOTS = {
    "problem": _("Problem"),
    "population": _("Population"),
    "intervention": _("Intervention"),
    "comparison": _("Compared with"),
    "outcome": _("Outcome"),
}
# Gravest first, each with its tone on the page and its lead-in.
NOTICES = {
    "emergency": ("emergency", ""),
    "drug_warning": ("error", _("Drug warning")),
    "exclusion": ("error", ""),
    "not_evidence": ("error", ""),
    "not_found": ("warning", ""),
    "dropped": ("warning", ""),
    "population": ("warning", ""),
    "indirect": ("warning", ""),
    "disagreement": ("warning", ""),
    "unavailable": ("warning", ""),
    "dose": ("info", ""),
    "partial": ("info", ""),
}


class Side(NamedTuple):
    name: str
    sign: str
    caveat: str
    quotes: tuple[Quote, ...]


def say(message: Message) -> str:
    # A drug warning's own words come from a data file, as the value named "text".
    values = {name: gettext(str(value)) if name == "text" else value for name, value in message.values.items()}
    return gettext(message.text) % values


def by_gravity(notices: Iterable[Notice]) -> list[Notice]:
    """Gravest first, without repeats."""
    order = list(NOTICES)
    return sorted(unique(notices), key=lambda notice: order.index(notice.kind) if notice.kind in order else len(order))


def grade_reason(grade: Grade) -> str:
    return ", ".join(map(say, grade.reason))


def abbreviations(quote: Quote) -> str:
    return "; ".join(f"{short}: {long}" for short, long in quote.abbreviations.items())


def study_facts(card: Card) -> list[str]:
    """Design, year and size, as far as they are known."""
    facts = [gettext(DESIGNS[card.design]) if card.design else "", str(card.year or "")]
    if card.study_count:
        facts.append(ngettext("%(count)s study", "%(count)s studies", card.study_count) % {"count": card.study_count})
    if card.sample_size:
        count = number_format(card.sample_size, force_grouping=True)
        facts.append(ngettext("%(count)s patient", "%(count)s patients", card.sample_size) % {"count": count})
    return [fact for fact in facts if fact]


def study_flags(card: Card) -> list[str]:
    """What a reader must know before trusting the record."""
    flags = [
        STANDINGS.get(card.standing),
        card.preprint and _("Preprint, not peer reviewed"),
        card.demo and _("Model-written demo summary"),
    ]
    return [gettext(flag) for flag in flags if flag]


def flag_tone(flag: str) -> str:
    """An erratum is common, and in the colour of a caution would teach the eye to skip cautions."""
    if flag == gettext(STANDINGS[Standing.CORRECTED]):
        return "plain"
    lapsed = [gettext(words) for standing, words in STANDINGS.items() if not standing.is_evidence]
    return "danger" if flag in lapsed else "caution"


def study_strength(card: Card) -> list[str]:
    level = gettext("Oxford level %(level)s") % {"level": card.level} if card.level else ""
    return [words for words in (level, gettext("Surrogate outcomes only") if card.surrogate_only else "") if words]


def notice_style(notice: Notice) -> dict[str, str]:
    tone, lead = NOTICES.get(notice.kind, ("info", ""))
    site = urlsplit(notice.url).netloc.removeprefix("www.")
    style = {"tone": tone, "lead": lead and gettext(lead), "link": site, "small_print": ""}
    if notice.kind == "drug_warning":
        small_print = gettext("From a list that is model-compiled (%(date)s) and incomplete.")
        style |= {"link": gettext("Drug label"), "small_print": small_print % {"date": shipped_warnings().compiled}}
    return style


def view_words(view: str) -> dict[str, str]:
    return dict(zip(("heading", "column", "caveat"), map(gettext, VIEWS[view]), strict=True))


def uninverted(heading: str) -> str:
    """MeSH files tricyclic antidepressive agents as "Antidepressive Agents, Tricyclic"."""
    return " ".join(reversed(heading.split(", ")))


def value_name(kind: str) -> str:
    return gettext(VALUES.get(kind, kind))


def sides(stances: Stances) -> list[Side]:
    return [
        Side(gettext(name), sign, caveat and gettext(caveat), getattr(stances, side))
        for side, (name, sign, caveat) in STANCES.items()
        if getattr(stances, side)
    ]


def search_count(search: Search) -> str:
    if search.count is None:
        return gettext("failed")
    count = number_format(search.count, force_grouping=True)
    return ngettext("%(count)s record", "%(count)s records", search.count) % {"count": count}
