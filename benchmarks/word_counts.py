"""Rebuilds the rankers' table of word frequencies: `python -m benchmarks.word_counts`."""

from collections import Counter
from pathlib import Path

import evidence.rank
from benchmarks.data import DATA
from evidence.rank.texts import plain, word_of
from retrieval.readers import read_file

FEWEST = 6


def main() -> None:
    counts: Counter[bytes] = Counter()
    roots: dict[bytes, bytes] = {}
    for citation in read_file(DATA / "inquiries/crowd.xml.gz"):
        words = set(plain(citation.text).split())
        roots.update({word: word_of(word.decode()).root for word in words if word not in roots})
        counts.update({b"", *map(roots.__getitem__, words)})
    lines = [b"%b\t%d\n" % (root, count) for root, count in sorted(counts.items()) if count >= FEWEST]
    header = b"# In how many clinical abstracts from PubMed each root occurs. Rebuilt by benchmarks/word_counts.py.\n"
    (Path(evidence.rank.__file__).parent / "data/word_counts.tsv").write_bytes(header + b"".join(lines))


if __name__ == "__main__":
    main()
