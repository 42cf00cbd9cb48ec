"""Rebuild the counted word lists that the privacy rules use.

    python -m classifier.training.word_lists MODELS CENSUS_FOLDER PUBMED.xml.gz...

CENSUS_FOLDER holds the name files of the 1990 US Census (dist.all.last, dist.female.first, dist.male.first;
public domain). `world_names.py` credits the other names, and needs three more packages. The shipped lists count
the benchmark's `crowd` records and NLM's pubmed21n1298 and pubmed20n0014.
"""

import gzip
import math
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from rapidfuzz.distance import OSA

from classifier.privacy.lexicon import has_clinical_form
from classifier.training.usage import abbreviations, collocations
from classifier.training.world_names import given_names, nicknames, surnames_and_towns
from classifier.words import FOLDER, word_list
from medtext.toolkit import Toolkit
from medtext.vocabulary import Vocabulary
from medtext.words import base_form, is_everyday_word

ABSTRACT = re.compile(r"<AbstractText[^>]*>(.*?)</AbstractText>", re.DOTALL)
INSIDE_A_SENTENCE = re.compile(r"(?<=[a-z,][ (/-])[A-Za-z][a-z]{2,}\b")
FEWEST_ABSTRACTS = 3
LOWER_CASE_SHARE = 0.6
MOST_SLIPS, SLIP_RATIO = 10, 10  # abstracts with a misspelling, and how many times as many spell it right
SURNAMES = 12_000
RAREST_NAME = 0.0002  # per cent; the census rounds rarer names to nothing
EVEN_ODDS = 2000  # abstracts that use a word, for it to be as likely as a name that one in a hundred bear
UNCOUNTED = 3  # abstracts, for the everyday words that none uses
TRUST = 0.5  # abstracts are not questions, nor is the census a clinic


def read_abstracts(files: Iterable[Path]) -> Iterator[str]:
    for path in files:
        with gzip.open(path, "rt", encoding="utf-8") as records:
            yield from ABSTRACT.findall(records.read())


def common_words(counts: Counter[str]) -> set[str]:
    """Words that authors write in lower case, which names and places never are."""
    return {
        word
        for word, count in counts.items()
        if word.islower() and count >= FEWEST_ABSTRACTS and count / (count + counts[word.title()]) >= LOWER_CASE_SHARE
    }


def slips(common: set[str], counts: Counter[str], vocabulary: Vocabulary) -> Iterator[str]:
    """Misspellings that a few authors share: "aspergilosis". Endings and first letters make other words."""
    for word in common:
        if counts[word] <= MOST_SLIPS and len(word) > 7 and (near := vocabulary.suggest(word)):
            is_inside = near[:2] == word[:2] and near[-2:] == word[-2:] and base_form(near) != base_form(word)
            if is_inside and OSA.distance(word, near) == 1 and counts[near] >= SLIP_RATIO * counts[word]:
                yield word


def census_names(path: Path) -> dict[str, float]:
    """The percentage of people who bear each name, commonest first."""
    rows = map(str.split, path.read_text().splitlines())
    return {name.lower(): max(float(share), RAREST_NAME) for name, share, *_ in rows}


def name_odds(shares: Counter[str], counts: Counter[str], common: set[str]) -> list[str]:
    """For each word that is also a name, the logarithm of its odds of being the name."""
    either = sorted(
        name for name in shares if name in common or is_everyday_word(name) or name in word_list("clinical")
    )
    odds = {name: EVEN_ODDS * shares[name] / (counts[name] + UNCOUNTED) for name in either}
    return [f"{name}\t{math.log(odds[name]) * TRUST:.1f}" for name in either]


def write_list(name: str, lines: Iterable[str]) -> None:
    heading = "# Written by `python -m classifier.training.word_lists`, which credits the sources."
    (FOLDER / name).write_text("\n".join([heading, *sorted(lines), ""]), encoding="utf-8")


def main(models: Path, census: Path, *files: Path) -> None:
    toolkit, abstracts = Toolkit(models), list(read_abstracts(files))
    counts = Counter(word for abstract in abstracts for word in set(INSIDE_A_SENTENCE.findall(abstract)))
    surnames, common = census_names(census / "dist.all.last"), common_words(counts)
    common -= set(slips(common, counts, toolkit.vocabulary))
    given, shares = [census_names(path) for path in census.glob("dist.*.first")], Counter(surnames)
    for names in given:
        shares.update(names)

    def passes_for_a_word(name: str) -> bool:
        is_common = (
            name in common or base_form(name) in common or is_everyday_word(name) or name in word_list("clinical")
        )
        return is_common or has_clinical_form(name) or toolkit.vocabulary.knows_word(name)

    namesakes = set(filter(passes_for_a_word, {*shares, *given_names(), *nicknames(), *surnames_and_towns()}))
    write_list("literature.txt", common)
    write_list("given_names.txt", {name for names in given for name in names})
    write_list("surnames.txt", list(surnames)[:SURNAMES])
    write_list("name_odds.tsv", name_odds(shares, counts, common))
    write_list("world_given_names.txt", (name for name in given_names() - shares.keys() if name not in namesakes))
    write_list("namesakes.txt", namesakes)
    write_list("collocations.txt", collocations(abstracts, namesakes))
    write_list("abbreviations.tsv", abbreviations(abstracts, toolkit))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
