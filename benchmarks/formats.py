"""Real PubMed replies, records and exports against the values that each should give: `python -m benchmarks.formats`.

The baseline is Bio.Entrez.read, asked only whether it gets through each XML record file.
"""

import gzip
import sys
from collections.abc import Iterator

from Bio import Entrez

from benchmarks.data import DATA
from retrieval import publication_types as types
from retrieval.citation import Citation, Link
from retrieval.pubmed_replies import read_search
from retrieval.readers import read_file

FOLDER = DATA / "formats"
Check = tuple[str, object, object]  # a file, what was read from it, and what is right


def records(name: str) -> list[Citation]:
    entries = list(read_file(FOLDER / name))
    assert all(isinstance(entry, Citation) for entry in entries), f"{name} has a skipped record"
    return entries


def searches() -> Iterator[Check]:
    found = read_search((FOLDER / (name := "esearch_default_page.xml")).read_bytes())
    yield name, (found.count, len(found.pmids), found.pmids[0]), (63, 20, "41282813")
    found = read_search((FOLDER / (name := "esearch_history.xml")).read_bytes())
    yield name, (found.count, len(found.pmids)), (42249, 100)  # Curbside keeps no history, so it reads no QueryKey
    found = read_search((FOLDER / (name := "esearch_phrase_not_found.xml")).read_bytes())
    yield name, (found.count, found.not_found), (0, ("abcXYZ",))


def fetched() -> Iterator[Check]:
    yield "efetch_empty_set.xml", records("efetch_empty_set.xml"), []
    one, two = records(name := "efetch_two_records.xml")
    read = one.pmid, one.year, len(one.headings), one.abstract, one.doi, two.pmid, two.date
    yield name, read, ("12091962", 1990, 19, "", None, "9997", "1976 Sep 28")
    [one] = records(name := "efetch_mathml.xml")
    # Of its 3,978 raw characters, some 1,700 are the indentation of its MathML.
    read = one.pmid, "km·h⁻¹" in one.abstract, "VO2max" in one.abstract, one.abstract[-17:], one.links
    yield name, read, ("30108519", True, True, "controlling MLSS.", ())
    [one] = records(name := "efetch_rct_29768149.xml")
    read = types.RANDOMIZED_TRIAL in one.types, len(one.types), one.date, len(one.sections), one.trial_ids
    yield name, (*read, "β₂-agonist" in one.abstract), (True, 6, "2018 May 17", 4, ("NCT02149199",), True)
    [one] = records(name := "efetch_systematic_review_33856845.xml")
    yield name, (types.SYSTEMATIC_REVIEW in one.types, one.sections[-1].category), (True, "CONCLUSIONS")
    [one] = records(name := "efetch_book_20301577.xml")
    read = one.title, len(one.authors), one.revised, one.year, one.book_id, one.doi
    yield name, read, ("CACNA1C-Related Disorders", 2, "2024-12-19", 2024, "NBK1403", None)
    [one] = records(name := "efetch_erratum_notice_38962805.xml")
    yield name, (one.standing, one.links), ("notice", (Link("ErratumFor", "38446048"),))
    [one] = records(name := "efetch_has_erratum_35649368.xml")
    yield name, (one.standing, Link("ErratumIn", "35767954") in one.links), ("corrected", True)
    [one] = records(name := "efetch_translated_title_38048813.xml")
    yield name, (one.languages, types.EDITORIAL in one.types, one.title[0]), (("ger",), True, "[")
    [one] = records(name := "efetch_group_author_34843274.xml")
    yield name, (len(one.authors), len(one.group_authors), one.year), (0, 1, 2022)


def bulk_and_exported() -> Iterator[Check]:
    [one] = records(name := "baseline_retracted_31541003.xml")
    read = one.standing, one.links, one.title.endswith("signaling pathway."), one.headings
    yield name, read, ("retracted", (Link("RetractionIn", "32167152"),), True, ())
    [one] = records(name := "baseline_medlinedate_31449487.xml")
    yield name, (one.year, one.pmcid), (2019, "PMC6745809")
    [one] = records(name := "baseline_other_abstract_31418828.xml")
    yield name, (len(one.abstract), one.doi), (1258, "10.1111/1468-5922.12521")
    four = records(name := "medline_four_records.txt")
    read = [one.pmid for one in four], four[1].title.endswith("genomic data.")
    yield name, read, (["16403221", "16377612", "14871861", "14630660"], True)
    name = "cochrane_export.ris"
    yield name, [one.pmid for one in records(name)], ["21314913", "38407106", "37362617"]
    yield "pubmed_export.nbib.gz", len(records("pubmed_export.nbib.gz")), 131
    yield "medsamp2010.xml.gz", len(records("medsamp2010.xml.gz")), 146


def biopython_reads(name: str) -> bool:
    with (gzip.open if name.endswith(".gz") else open)(FOLDER / name, "rb") as file:
        try:
            Entrez.read(file)
        except ValueError:
            return False
        return True


def main() -> None:
    checks = [*searches(), *fetched(), *bulk_and_exported()]
    wrong = [(name, read, right) for name, read, right in checks if read != right]
    for name, read, right in wrong:
        print(f"{name}: read {read}, should be {right}")
    xml = [name for name, _, _ in checks if ".xml" in name and not name.startswith("esearch")]
    print(f"Curbside gives the right values for {len(checks) - len(wrong)} of {len(checks)} files")
    print(f"Bio.Entrez.read gets through {sum(map(biopython_reads, xml))} of the {len(xml)} XML record files")
    sys.exit(bool(wrong))


if __name__ == "__main__":
    main()
