"""Synthetic PubMed records for tests."""

from xml.sax.saxutils import escape, quoteattr

from retrieval.citation import Citation, Heading, Link
from retrieval.readers.fields import join_sections
from retrieval.standing import standing_of


def citation(pmid="1", title="A study.", abstract="", *, year=2020, types=(), headings=(), links=(), **fields):
    """`abstract` is a string or {label: text}; a heading is (id, name[, major]); a link is (kind, pmid)."""
    if isinstance(abstract, dict):
        abstract, fields["sections"] = join_sections((text, label, "") for label, text in abstract.items())
    links = tuple(link if isinstance(link, Link) else Link(*link) for link in links)
    defaults = {"journal": "J Test", "date": str(year or ""), "standing": standing_of(title, types, links)}
    return Citation(
        pmid=str(pmid),
        title=title,
        abstract=abstract,
        year=year,
        types=tuple(types),
        headings=tuple(heading if isinstance(heading, Heading) else Heading(*heading) for heading in headings),
        links=links,
        **defaults | fields,
    )


def record_xml(*arguments, **fields):
    """One `PubmedArticle` element, from a `Citation` or from the arguments of `citation`."""
    given = arguments[0] if arguments and isinstance(arguments[0], Citation) else citation(*arguments, **fields)
    parts = [(part.label, given.abstract[part.start : part.end]) for part in given.sections] or [("", given.abstract)]
    abstract = "".join(
        f"<AbstractText{f' Label={quoteattr(label)}' if label else ''}>{escape(text)}</AbstractText>"
        for label, text in parts
        if text
    )
    revised = "".join(map(_element, ("Year", "Month", "Day"), given.revised.split("-")))
    authors = "".join(
        _element("Author", _element("LastName", escape(family)) + _element("Initials", escape(initials)))
        for family, _, initials in (name.partition(" ") for name in given.authors)
    ) + "".join(_element("Author", _element("CollectiveName", escape(name))) for name in given.group_authors)
    types = "".join(f'<PublicationType UI="{id}">{id}</PublicationType>' for id in given.types)
    links = "".join(
        f'<CommentsCorrections RefType="{link.kind}"><RefSource>J Test</RefSource>{_element("PMID", link.pmid)}'
        "</CommentsCorrections>"
        for link in given.links
    )
    headings = "".join(
        f'<MeshHeading><DescriptorName UI="{heading.id}" MajorTopicYN="{"Y" if heading.major else "N"}">'
        f"{escape(heading.name)}</DescriptorName>"
        + "".join(_element("QualifierName", escape(name)) for name in heading.qualifiers)
        + "</MeshHeading>"
        for heading in given.headings
    )
    doi = f'<ArticleId IdType="doi">{escape(given.doi)}</ArticleId>' if given.doi else ""
    return (
        f'<PubmedArticle><MedlineCitation Status="{"MEDLINE" if given.medline else "Publisher"}">'
        f'<PMID Version="{given.version}">{given.pmid}</PMID>{_element("DateRevised", revised)}'
        f"<Article><Journal><JournalIssue><PubDate>{_element('Year', given.year)}</PubDate></JournalIssue>"
        f"{_element('ISOAbbreviation', escape(given.journal))}</Journal>"
        f"<ArticleTitle>{escape(given.title)}</ArticleTitle>{_element('Abstract', abstract)}"
        f"{_element('AuthorList', authors)}{_element('PublicationTypeList', types)}</Article>"
        f"{_element('CommentsCorrectionsList', links)}{_element('MeshHeadingList', headings)}</MedlineCitation>"
        f'<PubmedData><ArticleIdList><ArticleId IdType="pubmed">{given.pmid}</ArticleId>{doi}</ArticleIdList>'
        "</PubmedData></PubmedArticle>"
    )


def article_set(*records, deleted=()):
    """A whole file or EFetch reply, as bytes, from citations or `record_xml` strings."""
    elements = [record_xml(record) if isinstance(record, Citation) else record for record in records]
    elements.append(_element("DeleteCitation", "".join(_element("PMID", pmid) for pmid in deleted)))
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE PubmedArticleSet PUBLIC '
        '"-//NLM//DTD PubMedArticle, 1st January 2025//EN" '
        '"https://dtd.nlm.nih.gov/ncbi/pubmed/out/pubmed_250101.dtd">\n'
        "<PubmedArticleSet>\n" + "\n".join(elements) + "\n</PubmedArticleSet>\n"
    ).encode()


def _element(tag, content):
    return f"<{tag}>{content}</{tag}>" if content else ""
