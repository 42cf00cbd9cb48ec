"""Addresses outside the site. None holds a word of the question that was not already cleared for PubMed."""

from urllib.parse import quote, urlencode

from django.conf import settings
from django.utils.translation import gettext as _

from evidence.answer import Card

PUBMED = "https://pubmed.ncbi.nlm.nih.gov/"


def record_url(pmid: str) -> str:
    return f"{PUBMED}{quote(pmid, safe='')}/"


def search_url(query: str) -> str:
    return f"{PUBMED}?{urlencode({'term': query})}"


def study_links(card: Card) -> list[tuple[str, str]]:
    """Each way to the paper, as a label and an address."""
    links = [(f"PubMed {card.pmid}", record_url(card.pmid))]
    if card.doi:
        links.append((_("Publisher (DOI)"), f"https://doi.org/{quote(card.doi)}"))
    if card.pmcid:
        links.append((_("Free full text"), f"https://pmc.ncbi.nlm.nih.gov/articles/{quote(card.pmcid, safe='')}/"))
    if resolver := settings.CURBSIDE_LINK_RESOLVER:
        ids = [f"info:pmid/{card.pmid}", *([f"info:doi/{card.doi}"] if card.doi else [])]
        open_url = urlencode({"url_ver": "Z39.88-2004", "rft_id": ids}, doseq=True)
        links.append((_("Find it in your library"), f"{resolver}{'&' if '?' in resolver else '?'}{open_url}"))
    return links
