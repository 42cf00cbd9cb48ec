"""A `Citation` from one record's elements. Only direct children are read: other papers' ids are nested deeper."""

from collections.abc import Iterable
from typing import TypeAlias

from lxml.etree import _Element

from retrieval import publication_types
from retrieval.citation import Citation, Heading, Link, Section, is_pmid
from retrieval.readers.entries import BadRecord
from retrieval.readers.fields import TRIAL_REGISTRY, checked, join_sections, year_of
from retrieval.readers.markup import text_of
from retrieval.standing import standing_of

Children: TypeAlias = dict[str, _Element]
MONTH_NAMES = "JanFebMarAprMayJunJulAugSepOctNovDec"
MONTHS = {f"{month + 1:0{width}}": MONTH_NAMES[3 * month : 3 * month + 3] for month in range(12) for width in (1, 2)}
NO_TITLE = ("", "[Not Available].", "[Not Available]")


def read_article(record: _Element) -> Citation:
    """From a `PubmedArticle`, or the bare `MedlineCitation` of NLM's files before 2017."""
    outer = {record.tag: record} if record.tag == "MedlineCitation" else _children(record)
    medline = _children(outer.get("MedlineCitation"))
    if "Article" not in medline:
        raise BadRecord("it has no Article element")
    article = _children(medline["Article"])
    journal = _children(article.get("Journal"))
    journal_info = _children(medline.get("MedlineJournalInfo"))
    issue = _children(journal.get("JournalIssue"))
    ids = _article_ids(_children(outer.get("PubmedData")).get("ArticleIdList"))
    title = text_of(article.get("ArticleTitle"))
    if title in NO_TITLE:
        title = text_of(article.get("VernacularTitle")) or title
    abstract, sections = _abstract(article.get("Abstract"))
    date = _date(issue.get("PubDate")) or _date(article.get("ArticleDate"))
    authors, group_authors = _authors(article.get("AuthorList", ()))
    types = _types(article.get("PublicationTypeList", ()))
    links = _links(medline.get("CommentsCorrectionsList", ()))
    return checked(
        Citation(
            pmid=_plain(medline, "PMID"),
            version=_version(medline.get("PMID")),
            title=title,
            abstract=abstract,
            sections=sections,
            year=year_of(date),
            date=date,
            revised=_iso_date(medline.get("DateRevised")),
            journal=_plain(journal_info, "MedlineTA") or _plain(journal, "ISOAbbreviation") or _plain(journal, "Title"),
            journal_title=_plain(journal, "Title"),
            issn=_plain(journal_info, "ISSNLinking") or _plain(journal, "ISSN"),
            volume=_plain(issue, "Volume"),
            issue=_plain(issue, "Issue"),
            pages=_pages(_children(article.get("Pagination"))),
            authors=authors,
            group_authors=group_authors,
            languages=tuple(map(text_of, medline["Article"].iterchildren("Language"))),
            doi=ids.get("doi") or _located_doi(medline["Article"]),
            pmcid=ids.get("pmc") or ids.get("pmcid"),
            medline=outer["MedlineCitation"].get("Status") == "MEDLINE",
            types=types,
            headings=_headings(medline),
            keywords=_keywords(outer["MedlineCitation"]) if "KeywordList" in medline else (),
            trial_ids=_trial_ids(article.get("DataBankList", ())),
            links=links,
            standing=standing_of(title, types, links),
        )
    )


def read_book(record: _Element) -> Citation:
    outer = _children(record)
    if "BookDocument" not in outer:
        raise BadRecord("it has no BookDocument element")
    element = outer["BookDocument"]
    document = _children(element)
    book = _children(document.get("Book"))
    ids = _article_ids(_children(outer.get("PubmedBookData")).get("ArticleIdList"))
    ids |= _article_ids(document.get("ArticleIdList"))
    title = text_of(document.get("ArticleTitle")) or text_of(book.get("BookTitle"))
    abstract, sections = _abstract(document.get("Abstract"))
    # The book's own date is only the start of its series.
    date = _date(document.get("DateRevised")) or _date(document.get("ContributionDate")) or _date(book.get("PubDate"))
    lists = element.findall("AuthorList") or element.findall("Book/AuthorList")
    authors, group_authors = _authors(author for found in lists if found.get("Type") != "editors" for author in found)
    types = _types(element.iterchildren("PublicationType"))
    return checked(
        Citation(
            pmid=_plain(document, "PMID"),
            version=_version(document.get("PMID")),
            title=title,
            abstract=abstract,
            sections=sections,
            year=year_of(date),
            date=date,
            revised=_iso_date(document.get("DateRevised")),
            journal=text_of(book.get("BookTitle")),
            authors=authors,
            group_authors=group_authors,
            languages=tuple(map(text_of, element.iterchildren("Language"))),
            doi=ids.get("doi"),
            book_id=ids.get("bookaccession"),
            is_book=True,
            types=types,
            keywords=_keywords(element),
            standing=standing_of(title, types, ()),
        )
    )


def _children(element: _Element | None) -> Children:
    """One pass over the children is several times faster than a `find` for each."""
    return {} if element is None else {child.tag: child for child in element}


def _plain(children: Children, tag: str) -> str:
    element = children.get(tag)
    return "" if element is None else (element.text or "").strip()


def _version(pmid: _Element | None) -> int:
    version = "" if pmid is None else pmid.get("Version", "")
    return int(version) if is_pmid(version) else 1


def _abstract(element: _Element | None) -> tuple[str, tuple[Section, ...]]:
    parts = () if element is None else element.iterchildren("AbstractText")
    return join_sections((text_of(part), part.get("Label", ""), part.get("NlmCategory", "")) for part in parts)


def _date(element: _Element | None) -> str:
    parts = {part.tag: (part.text or "").strip() for part in (() if element is None else element)}
    month = parts.get("Month") or parts.get("Season", "")
    shown = (parts.get("Year"), MONTHS.get(month, month), parts.get("Day", "").lstrip("0"))
    return parts.get("MedlineDate") or " ".join(filter(None, shown))


def _iso_date(element: _Element | None) -> str:
    parts = _children(element)
    year = _plain(parts, "Year")
    return year and f"{year}-{_plain(parts, 'Month'):0>2}-{_plain(parts, 'Day'):0>2}"


def _pages(pagination: Children) -> str:
    ends = (_plain(pagination, "StartPage"), _plain(pagination, "EndPage"))
    return _plain(pagination, "MedlinePgn") or "-".join(filter(None, ends))


def _authors(elements: Iterable[_Element]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    people, groups = [], []
    for author in elements:
        if author.get("ValidYN") == "N":
            continue
        name = ""
        for part in author:
            tag = part.tag
            if tag == "LastName":
                name = part.text or ""
            elif tag == "Initials":
                name = f"{name} {part.text or ''}"
                break
            elif tag == "CollectiveName":
                groups.append(text_of(part))
        if name:
            people.append(name.strip())
    return tuple(people), tuple(groups)


def _article_ids(element: _Element | None) -> dict[str, str]:
    ids = () if element is None else element
    return {id.get("IdType", ""): text for id in ids if (text := (id.text or "").strip())}


def _located_doi(article: _Element) -> str | None:
    for location in article.iterchildren("ELocationID"):
        if location.get("EIdType") == "doi" and location.get("ValidYN") != "N":
            return text_of(location) or None
    return None


def _types(elements: Iterable[_Element]) -> tuple[str, ...]:
    return tuple(filter(None, [type.get("UI") or publication_types.id_of(text_of(type)) for type in elements]))


def _links(elements: Iterable[_Element]) -> tuple[Link, ...]:
    links = []
    for element in elements:
        kind = element.get("RefType", "")
        if kind != "Cites":  # older records list their references here
            pmid = _plain(_children(element), "PMID")
            links.append(Link(kind, pmid if is_pmid(pmid) else None))
    return tuple(links)


def _headings(medline: Children) -> tuple[Heading, ...]:
    headings: dict[str, Heading] = {}
    for parts in map(list, medline.get("MeshHeadingList", ())):
        if parts:
            name = text_of(parts[0])
            major = any(part.get("MajorTopicYN") == "Y" for part in parts)
            headings[name] = Heading(parts[0].get("UI", ""), name, major, tuple(map(text_of, parts[1:])))
    substances = (found for entry in medline.get("ChemicalList", ()) for found in entry.iterchildren("NameOfSubstance"))
    for element in (*substances, *medline.get("SupplMeshList", ())):
        name = text_of(element)
        headings.setdefault(name, Heading(element.get("UI", ""), name))
    return tuple(headings.values())


def _keywords(parent: _Element) -> tuple[str, ...]:
    keywords = [text_of(keyword) for found in parent.iterchildren("KeywordList") for keyword in found]
    return tuple(dict.fromkeys(filter(None, keywords)))


def _trial_ids(banks: Iterable[_Element]) -> tuple[str, ...]:
    registries = (bank for bank in map(_children, banks) if TRIAL_REGISTRY.search(_plain(bank, "DataBankName")))
    return tuple(text_of(number) for bank in registries for number in bank.get("AccessionNumberList", ()))
