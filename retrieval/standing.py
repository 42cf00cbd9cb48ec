"""What retractions, errata and their kin make of a record."""

import re
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from retrieval import publication_types as types
from retrieval.citation import Citation, Link, Standing

GRAVITY = {standing: rank for rank, standing in enumerate(Standing)}
BY_TYPE = {
    types.RETRACTED: Standing.RETRACTED,
    types.RETRACTION_NOTICE: Standing.NOTICE,
    types.ERRATUM: Standing.NOTICE,
    types.EXPRESSION_OF_CONCERN: Standing.NOTICE,
}
BY_LINK = {
    "ErratumIn": Standing.CORRECTED,
    "ExpressionOfConcernIn": Standing.CONCERN,
    "CorrectedandRepublishedIn": Standing.REPLACED,
    "RetractedandRepublishedIn": Standing.RETRACTED,
    "RetractionIn": Standing.RETRACTED,
    "PartialRetractionIn": Standing.RETRACTED,
    "ErratumFor": Standing.NOTICE,
    "ExpressionOfConcernFor": Standing.NOTICE,
    "RetractionOf": Standing.NOTICE,
    "PartialRetractionOf": Standing.NOTICE,
}
# A link on a notice, and the link that its paper should carry back.
LINK_BACK = {
    "ErratumFor": "ErratumIn",
    "ExpressionOfConcernFor": "ExpressionOfConcernIn",
    "CorrectedandRepublishedFrom": "CorrectedandRepublishedIn",
    "RetractedandRepublishedFrom": "RetractedandRepublishedIn",
    "RetractionOf": "RetractionIn",
    "PartialRetractionOf": "PartialRetractionIn",
}
# Publishers mark titles before NLM adds a type. The punctuation spares "Correction of scoliosis".
TITLE_MARK = re.compile(
    r"\[?(?:(?P<withdrawn>(?:withdrawn|temporary removal|removed)(?: article)?\s?:)"
    r"|(?P<retracted>retracted(?: article)?\s?:)"
    r"|(?P<notice>(?:(?:author|publisher) correction|erratum|corrigendum|(?:editorial )?expression of concern"
    r"|retraction not(?:e|ice)|notice of retraction|statement of retraction)\b"
    r"|(?:correction|retraction)(?: to)?\s?(?::|\.?$)))",
    re.IGNORECASE,
)


def gravest(standings: Iterable[Standing]) -> Standing:
    return max(standings, key=GRAVITY.__getitem__, default=Standing.SOUND)


def standing_of(title: str, type_ids: Collection[str], links: Collection[Link]) -> Standing:
    found = [BY_TYPE[id] for id in type_ids if id in BY_TYPE]
    found += [BY_LINK[link.kind] for link in links if link.kind in BY_LINK]
    if mark := TITLE_MARK.match(title):
        found.append(Standing(mark.lastgroup or ""))
    # A retracted paper can itself be the erratum of another; it is still retracted.
    if types.RETRACTED in type_ids and types.RETRACTION_NOTICE not in type_ids:
        return Standing.RETRACTED
    return gravest(found) if found else Standing.SOUND


def links_back(notice: Citation) -> list[tuple[str, Link]]:
    """The papers that a notice is about, each with the link that it should carry."""
    return [
        (link.pmid, Link(LINK_BACK[link.kind], notice.pmid))
        for link in notice.links
        if link.kind in LINK_BACK and link.pmid and link.pmid != notice.pmid
    ]


def with_links(citation: Citation, links: Iterable[Link]) -> Citation:
    """The record as it stands once other records' notices are known."""
    added = sorted(set(links) - set(citation.links), key=lambda link: (link.kind, link.pmid or ""))
    if not added:
        return citation
    standing = gravest([citation.standing, *(BY_LINK[link.kind] for link in added if link.kind in BY_LINK)])
    return replace(citation, links=(*citation.links, *added), standing=standing)
