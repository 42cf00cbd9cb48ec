"""Addresses outside the site. None holds a word of the question that was not already cleared for PubMed."""

import re
from collections.abc import Iterable
from urllib.parse import quote, urlencode

from django.conf import settings
from django.utils.translation import gettext as _

from cds.answers.labels import uninverted
from classifier.question import Frame, Group, Patient, Term
from evidence.answer import Card

PUBMED = "https://pubmed.ncbi.nlm.nih.gov/"
BOOKSHELF = "https://www.ncbi.nlm.nih.gov/books/"
LACTMED = f"{BOOKSHELF}NBK501922/"
GUIDELINES_AND_REVIEWS = "(guideline[pt] OR systematic[sb])"


def record_url(pmid: str) -> str:
    return f"{PUBMED}{quote(pmid, safe='')}/"


def search_url(query: str, site: str = PUBMED) -> str:
    return f"{site}?{urlencode({'term': query})}"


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


def wider_searches(frame: Frame, patient: Patient) -> list[tuple[str, str]]:
    """Of NLM's sites, for a question that got no direct answer; each as a label and an address."""
    subjects, topic = _plain_words(frame.subjects), _plain_words(frame.problem[:1] or frame.subjects)
    if not topic:
        return []
    patients = _plain_words(one.term for one in patient.qualifiers)
    everything, condition = (" ".join(dict.fromkeys(f"{words} {patients}".split())) for words in (subjects, topic))
    searches = [
        (_("Wider PubMed search"), search_url(everything)),
        (_("Guidelines and reviews"), search_url(f"{condition} AND {GUIDELINES_AND_REVIEWS}")),
        (_("Reference books"), search_url(subjects, BOOKSHELF)),
    ]
    if any(one.group is Group.BREASTFEEDING for one in patient.qualifiers):
        drug = _plain_words(frame.intervention[:1]) or topic
        searches.insert(0, (_("Drugs in breastfeeding (LactMed)"), search_url(drug, LACTMED)))
    return searches


def _plain_words(terms: Iterable[Term]) -> str:
    """Untagged, so that NLM adds its own synonyms; in lower case and without signs, so that none is an operator."""
    sent = filter(None, (term.outgoing for term in terms))
    return " ".join(word for term in sent for word in re.findall(r"\w+", uninverted(term.name or term.text).lower()))
