"""Rebuild the two counted word lists that the privacy rules use.

    python -m classifier.training.word_lists CENSUS_FOLDER PUBMED.xml.gz...

CENSUS_FOLDER holds the name files of the 1990 US Census (dist.all.last, dist.female.first, dist.male.first;
public domain). The shipped lists count the benchmark's `crowd` records and NLM's pubmed21n1298 and pubmed20n0014.
"""

import gzip
import re
import sys
from collections import Counter
from pathlib import Path

from classifier.words import FOLDER

ABSTRACT = re.compile(r"<AbstractText[^>]*>(.*?)</AbstractText>", re.DOTALL)
INSIDE_A_SENTENCE = re.compile(r"(?<=[a-z,][ (/-])[A-Za-z][a-z]{2,}\b")
FEWEST_ABSTRACTS = 3
LOWER_CASE_SHARE = 0.6
SURNAMES = 12_000


def common_words(files: list[Path]) -> list[str]:
    """Words that authors write in lower case, which names and places never are."""
    counts: Counter[str] = Counter()
    for path in files:
        with gzip.open(path, "rt", encoding="utf-8") as records:
            for abstract in ABSTRACT.findall(records.read()):
                counts.update(set(INSIDE_A_SENTENCE.findall(abstract)))
    return sorted(
        word
        for word, count in counts.items()
        if word.islower() and count >= FEWEST_ABSTRACTS and count / (count + counts[word.title()]) >= LOWER_CASE_SHARE
    )


def census_names(path: Path) -> list[str]:
    """Commonest first."""
    return [line.split()[0].lower() for line in path.read_text().splitlines()]


def main(census: Path, files: list[Path]) -> None:
    lists = {
        "literature": common_words(files),
        "given_names": sorted({name for path in census.glob("dist.*.first") for name in census_names(path)}),
        "surnames": sorted(census_names(census / "dist.all.last")[:SURNAMES]),
    }
    for name, words in lists.items():
        heading = "# Written by `python -m classifier.training.word_lists`, which credits the sources."
        (FOLDER / f"{name}.txt").write_text("\n".join([heading, *words, ""]), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
