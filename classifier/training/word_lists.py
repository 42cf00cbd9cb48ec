"""Rebuild the counted word lists that the privacy rules use.

    python -m classifier.training.word_lists CENSUS_FOLDER PUBMED.xml.gz...

CENSUS_FOLDER holds the name files of the 1990 US Census (dist.all.last, dist.female.first, dist.male.first;
public domain). The shipped lists count the benchmark's `crowd` records and NLM's pubmed21n1298 and pubmed20n0014.
"""

import gzip
import math
import re
import sys
from collections import Counter
from pathlib import Path

from classifier.words import FOLDER, word_list
from medtext.words import is_everyday_word

ABSTRACT = re.compile(r"<AbstractText[^>]*>(.*?)</AbstractText>", re.DOTALL)
INSIDE_A_SENTENCE = re.compile(r"(?<=[a-z,][ (/-])[A-Za-z][a-z]{2,}\b")
FEWEST_ABSTRACTS = 3
LOWER_CASE_SHARE = 0.6
SURNAMES = 12_000
RAREST_NAME = 0.0002  # per cent; the census rounds rarer names to nothing
EVEN_ODDS = 2000  # abstracts that use a word, for it to be as likely as a name that one in a hundred bear
UNCOUNTED = 3  # abstracts, for the everyday words that none uses
TRUST = 0.5  # abstracts are not questions, nor is the census a clinic


def count_words(files: list[Path]) -> Counter[str]:
    """In how many abstracts each spelling stands inside a sentence."""
    counts: Counter[str] = Counter()
    for path in files:
        with gzip.open(path, "rt", encoding="utf-8") as records:
            for abstract in ABSTRACT.findall(records.read()):
                counts.update(set(INSIDE_A_SENTENCE.findall(abstract)))
    return counts


def common_words(counts: Counter[str]) -> set[str]:
    """Words that authors write in lower case, which names and places never are."""
    return {
        word
        for word, count in counts.items()
        if word.islower() and count >= FEWEST_ABSTRACTS and count / (count + counts[word.title()]) >= LOWER_CASE_SHARE
    }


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


def write_lists(census: Path, counts: Counter[str]) -> None:
    surnames, common = census_names(census / "dist.all.last"), common_words(counts)
    given, shares = [census_names(path) for path in census.glob("dist.*.first")], Counter(surnames)
    for names in given:
        shares.update(names)
    lists = {
        "literature.txt": sorted(common),
        "given_names.txt": sorted({name for names in given for name in names}),
        "surnames.txt": sorted(list(surnames)[:SURNAMES]),
        "name_odds.tsv": name_odds(shares, counts, common),
    }
    for name, lines in lists.items():
        heading = "# Written by `python -m classifier.training.word_lists`, which credits the sources."
        (FOLDER / name).write_text("\n".join([heading, *lines, ""]), encoding="utf-8")


if __name__ == "__main__":
    write_lists(Path(sys.argv[1]), count_words([Path(name) for name in sys.argv[2:]]))
