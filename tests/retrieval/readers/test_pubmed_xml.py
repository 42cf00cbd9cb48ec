"""Every record here is synthetic."""

import io
from unicodedata import normalize

import pytest
from Bio import Entrez
from hypothesis import given, settings
from hypothesis import strategies as st

from retrieval import publication_types as types
from retrieval.citation import Heading, Link, Standing
from retrieval.readers import BadFile, Deletion, Skipped, pubmed_xml
from retrieval.readers.pubmed_xml import parse_records
from tests.records import article_set, citation, record_xml

MATH = '<mml:math xmlns:mml="http://www.w3.org/1998/Math/MathML">%s</mml:math>'


def article(inside="", *, title="A title.", date="<Year>2020</Year>", medline="", data="", pmid=11):
    return (
        f'<PubmedArticle><MedlineCitation Status="MEDLINE"><PMID Version="1">{pmid}</PMID><Article><Journal>'
        f"<JournalIssue><PubDate>{date}</PubDate></JournalIssue></Journal><ArticleTitle>{title}</ArticleTitle>{inside}"
        f"</Article>{medline}</MedlineCitation><PubmedData>{data}</PubmedData></PubmedArticle>"
    )


def read(*arguments, **parts):
    [record] = parse_records(article_set(article(*arguments, **parts)))
    return record


def entries(content, block=None):
    blocks = [content[:300], *(content[i : i + block] for i in range(300, len(content), block))] if block else [content]
    return pubmed_xml.parse(list(pubmed_xml.split(blocks)))


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("Clearing <i>H. pylori</i> did not help (<i>P</i> &lt; 0.9).", "Clearing H. pylori did not help (P < 0.9)."),
        ("<b>one</b> <i><i>two</i></i>", "one two"),
        ("a β\n\t\t<sub>2</sub>-agonist\n\t", "a β₂-agonist"),
        ("15 km·h<sup>-1</sup> and 10<sup>6</sup> cells", "15 km·h⁻¹ and 10⁶ cells"),
        ("10<sup>2.5</sup> copies on the 1<sup>st</sup> day", "10^2.5 copies on the 1st day"),
        ("uptake of <sup>18</sup>F; C<sub>max</sub>; PM<sub>2.5</sub>", "uptake of ¹⁸F; Cmax; PM2.5"),
        (MATH % "\n <mml:msup>\n <mml:mn>10</mml:mn>\n <mml:mn>3</mml:mn>\n </mml:msup>", "10³"),
        (MATH % "<mml:mfrac><mml:mn>1</mml:mn><mml:mn>2</mml:mn></mml:mfrac>" + " tablet", "1/2 tablet"),
        ("<mml:math><mml:mi>x</mml:mi><mml:annotation>\\x</mml:annotation></mml:math>", "x"),
        ("before<!-- a note --> after <![CDATA[<b> & co]]>", "before after <b> & co"),
        ("&lt;script&gt;alert(1)&lt;/script&gt;", "<script>alert(1)</script>"),
    ],
)
def test_inline_markup_becomes_the_text_that_a_reader_sees(markup, text):
    record = read(f"<Abstract><AbstractText>{markup}</AbstractText></Abstract>", title=markup)
    assert record.title == record.abstract == text


def test_the_abstract_has_its_sections_and_nothing_else():
    record = read(
        '<Abstract><AbstractText Label="AIM">To see.</AbstractText><AbstractText Label="EMPTY"/>'
        '<AbstractText Label="WHAT WE LEARNT" NlmCategory="CONCLUSIONS">We saw.</AbstractText>'
        "<CopyrightInformation>© Someone</CopyrightInformation></Abstract>",
        medline='<OtherAbstract Language="fre"><AbstractText>Voir.</AbstractText></OtherAbstract>',
    )
    assert record.abstract == "To see. We saw."
    assert [(part.label, part.category, record.abstract[part.start : part.end]) for part in record.sections] == [
        ("AIM", "", "To see."),
        ("WHAT WE LEARNT", "CONCLUSIONS", "We saw."),
    ]


@pytest.mark.parametrize("opening", ["<ReferenceList>", "<ReferenceList >"])
def test_the_ids_of_cited_papers_are_not_its_own(opening):
    ids = '<ArticleId IdType="pubmed">22</ArticleId><ArticleId IdType="doi">10.1/ref</ArticleId>'
    record = read(data=f"{opening}<Reference><ArticleIdList>{ids}</ArticleIdList></Reference></ReferenceList>")
    assert (record.pmid, record.doi) == ("11", None)


def test_the_doi_is_found_in_either_place():
    own = '<History></History><ArticleIdList><ArticleId IdType="doi">10.1/own</ArticleId></ArticleIdList>'
    assert read('<ELocationID EIdType="pii">e7</ELocationID>', data=own).doi == "10.1/own"
    located = (
        '<ELocationID EIdType="doi" ValidYN="N">10.1/no</ELocationID><ELocationID EIdType="doi">10.1/e</ELocationID>'
    )
    assert read(located).doi == "10.1/e"


@pytest.mark.parametrize(
    ("date", "year", "shown"),
    [
        ("<MedlineDate>Winter 2016</MedlineDate>", 2016, "Winter 2016"),
        ("<MedlineDate>2003 Dec-2004 Feb</MedlineDate>", 2003, "2003 Dec-2004 Feb"),
        ("<Year>2018</Year><Month>05</Month><Day>07</Day>", 2018, "2018 May 7"),
        ("<Year>1990</Year><Season>Spring</Season>", 1990, "1990 Spring"),
        ("", None, ""),
    ],
)
def test_dates_give_their_first_year_and_keep_their_wording(date, year, shown):
    assert (read(date=date).year, read(date=date).date) == (year, shown)


def test_an_untranslated_title_is_given_in_its_own_language():
    assert read("<VernacularTitle>Kopfweh</VernacularTitle>", title="[Not Available].").title == "Kopfweh"
    assert read("<VernacularTitle>Kopfweh</VernacularTitle>", title="[Headache].").title == "[Headache]."


def test_authors_leave_out_misprinted_names():
    record = read(
        '<AuthorList><Author ValidYN="N"><LastName>Wrong</LastName></Author>'
        "<Author><LastName>Right</LastName><ForeName>Ann</ForeName><Initials>A</Initials></Author>"
        "<Author><CollectiveName>The <i>Panel</i></CollectiveName></Author></AuthorList>"
    )
    assert (record.authors, record.group_authors) == (("Right A",), ("The Panel",))


def test_headings_take_in_substances_and_a_major_qualifier():
    record = read(
        medline='<ChemicalList><Chemical><NameOfSubstance UI="C1">newmab</NameOfSubstance></Chemical></ChemicalList>'
        '<SupplMeshList><SupplMeshName UI="C2">Rare disease</SupplMeshName></SupplMeshList>'
        '<MeshHeadingList><MeshHeading><DescriptorName UI="D1" MajorTopicYN="N">Asthma</DescriptorName>'
        '<QualifierName MajorTopicYN="Y">drug therapy</QualifierName></MeshHeading></MeshHeadingList>'
    )
    assert record.headings == (
        Heading("D1", "Asthma", True, ("drug therapy",)),
        Heading("C1", "newmab"),
        Heading("C2", "Rare disease"),
    )


def test_types_go_by_their_id_and_by_name_only_without_one():
    listed = '<PublicationType UI="D016454">Renamed</PublicationType><PublicationType>Meta-Analysis</PublicationType>'
    assert read(f"<PublicationTypeList>{listed}</PublicationTypeList>").types == (types.REVIEW, types.META_ANALYSIS)


def test_trial_numbers_leave_out_gene_sequences():
    banks = "".join(
        f"<DataBank><DataBankName>{name}</DataBankName><AccessionNumberList><AccessionNumber>{number}"
        "</AccessionNumber></AccessionNumberList></DataBank>"
        for name, number in [("GENBANK", "AB1"), ("ClinicalTrials.gov", "NCT00000001")]
    )
    assert read(f"<DataBankList>{banks}</DataBankList>").trial_ids == ("NCT00000001",)


def test_a_book_takes_its_title_and_a_chapter_its_own_date_and_authors():
    book = (
        "<PubmedBookArticle><BookDocument><PMID>%d</PMID><Book><BookTitle>Handbook</BookTitle>"
        '<PubDate><Year>1993</Year></PubDate><AuthorList Type="editors"><Author><LastName>Editor</LastName></Author>'
        "</AuthorList></Book>%s</BookDocument></PubmedBookArticle>"
    )
    own = (
        '<ArticleTitle>Gout</ArticleTitle><AuthorList Type="authors"><Author><LastName>Writer</LastName></Author>'
        "</AuthorList><DateRevised><Year>2024</Year><Month>2</Month><Day>9</Day></DateRevised>"
    )
    _, whole, chapter = parse_records(article_set(article(), book % (12, ""), book % (13, own)))
    assert (whole.title, whole.year, whole.authors, whole.is_book) == ("Handbook", 1993, (), True)
    assert (chapter.title, chapter.year, chapter.revised, chapter.authors) == ("Gout", 2024, "2024-02-09", ("Writer",))


@pytest.mark.parametrize(
    ("fields", "standing"),
    [
        ({"links": [("ErratumIn", None)]}, Standing.CORRECTED),
        ({"links": [("ExpressionOfConcernIn", "2")]}, Standing.CONCERN),
        ({"links": [("ErratumIn", "3"), ("RetractionIn", "2")]}, Standing.RETRACTED),
        ({"links": [("RetractionOf", "2")]}, Standing.NOTICE),
        ({"links": [("CorrectedandRepublishedIn", "2")]}, Standing.REPLACED),
        ({"links": [("CorrectedandRepublishedFrom", "2"), ("CommentIn", "3")]}, Standing.SOUND),
        ({"types": [types.RETRACTED]}, Standing.RETRACTED),
        ({"types": [types.ERRATUM]}, Standing.NOTICE),
        ({"title": "WITHDRAWN: Drugs for cough."}, Standing.WITHDRAWN),
        ({"title": "RETRACTED ARTICLE: Drugs for cough."}, Standing.RETRACTED),
        ({"title": "Correction to: Drugs for cough."}, Standing.NOTICE),
        ({"title": "Correction of scoliosis: a trial."}, Standing.SOUND),
        ({"title": "Retraction pockets of the eardrum."}, Standing.SOUND),
        ({"title": "Withdrawn children at school."}, Standing.SOUND),
    ],
)
def test_errata_concerns_and_retractions_are_told_apart(fields, standing):
    assert parse_records(article_set(record_xml(**fields)))[0].standing == standing


def test_a_link_needs_no_pmid():
    assert parse_records(article_set(record_xml(links=[("ErratumIn", None)])))[0].links == (Link("ErratumIn", None),)


def test_deletions_come_in_their_place():
    assert entries(article_set(citation(5), deleted=[6, 7])) == [citation(5), Deletion(("6", "7"))]
    assert entries(article_set(deleted=[6])) == [Deletion(("6",))]


def test_the_layout_from_before_2017_is_read_too():
    old = b"<MedlineCitationSet><MedlineCitation><PMID>3</PMID><Article><ArticleTitle>Old</ArticleTitle></Article>"
    assert parse_records(old + b"</MedlineCitation></MedlineCitationSet>")[0].title == "Old"


@pytest.mark.parametrize("content", [article_set(), b"<PubmedArticleSet/>"])
def test_an_empty_set_is_no_error(content):
    assert parse_records(content) == []


@pytest.mark.parametrize("content", [b"", b"<html>Down</html>", b"<eFetchResult><ERROR>No</ERROR></eFetchResult>"])
def test_another_kind_of_reply_is_an_error(content):
    with pytest.raises(BadFile, match="not PubMed XML"):
        parse_records(content)


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (article(title="a <i>b", pmid=2), "not well-formed"),
        (article(pmid=2).removesuffix("</PubmedArticle>"), "not well-formed"),
        (article(title="<i>" * 300 + "</i>" * 300, pmid=2), "depth"),
        (article(title="word " * 30_000, pmid=2), "longer than"),
        (article(pmid=""), "no PMID"),
        (article(pmid="2; DROP"), "not a valid number"),
        (article(pmid="9" * 30), "not a valid number"),
        ("<PubmedArticle><MedlineCitation><PMID>2</PMID></MedlineCitation></PubmedArticle>", "no Article"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_record_is_reported_and_spoils_no_other(bad, reason):
    first, skipped, last = entries(article_set(citation(1), bad, citation(3)))
    assert (first, last) == (citation(1), citation(3))
    assert isinstance(skipped, Skipped) and skipped.number == 2 and reason in skipped.reason


def test_no_entity_is_resolved(tmp_path):
    secret = tmp_path / "secret"
    secret.write_text("hidden")
    doctype = f'<!DOCTYPE PubmedArticleSet [<!ENTITY file SYSTEM "{secret.as_uri()}"><!ENTITY many "hidden">]>'
    records = article(title="&file;", pmid=1) + article(title="&many;", pmid=2) + article(pmid=3)
    found = entries(f"{doctype}<PubmedArticleSet>{records}</PubmedArticleSet>".encode())
    assert [isinstance(entry, Skipped) for entry in found] == [True, True, False]
    assert "hidden" not in repr(found)


def test_what_is_commented_out_is_not_read():
    hidden = f"<!-- {record_xml(2)} {record_xml(3)} <DeleteCitation><PMID>1</PMID></DeleteCitation> -->"
    assert entries(article_set(citation(1), hidden, citation(4))) == [citation(1), citation(4)]


def test_a_declared_encoding_is_honoured():
    text = article_set(citation(1, "Ménière")).decode().replace("UTF-8", "ISO-8859-1")
    assert parse_records(text.encode("latin-1"))[0].title == "Ménière"


def test_a_file_cut_at_any_byte_gives_its_whole_records_and_fails():
    content = article_set(citation(1), citation(2), deleted=[9]).rstrip()
    for size in range(len(content)):
        documents = []
        with pytest.raises(BadFile):
            documents.extend(pubmed_xml.split([content[:size]]))
        whole = content[:size].count(b"</PubmedArticle>") + content[:size].count(b"</DeleteCitation>")
        assert pubmed_xml.parse(documents) == [citation(1), citation(2), Deletion(("9",))][:whole]


words = st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=8)
sentences = st.lists(words, min_size=1, max_size=5).map(lambda parts: normalize("NFC", " ".join(parts)))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(sentences, sentences, sentences), max_size=3), st.integers(1, 200))
def test_any_text_survives_wherever_the_blocks_end(texts, block):
    records = [citation(n, title, {"AIM": a, "RESULTS": b}) for n, (title, a, b) in enumerate(texts, 1)]
    assert entries(article_set(*records), block) == records


def test_biopython_reads_the_same_values():
    record = citation(
        7,
        "Aspirin & stroke.",
        {"METHODS": "We gave < 100 mg.", "RESULTS": "It helped."},
        types=[types.RANDOMIZED_TRIAL],
        headings=[("D001241", "Aspirin", True)],
        authors=("Example AB",),
        doi="10.1/x",
    )
    content = article_set(record)
    [ours], [theirs] = parse_records(content), Entrez.read(io.BytesIO(content))["PubmedArticle"]
    medline = theirs["MedlineCitation"]
    assert (ours.pmid, ours.title) == (medline["PMID"], medline["Article"]["ArticleTitle"])
    assert ours.abstract == " ".join(medline["Article"]["Abstract"]["AbstractText"])
    assert list(ours.types) == [type.attributes["UI"] for type in medline["Article"]["PublicationTypeList"]]
    assert ours.headings[0].id == medline["MeshHeadingList"][0]["DescriptorName"].attributes["UI"]
    assert ours.doi == theirs["PubmedData"]["ArticleIdList"][1]
