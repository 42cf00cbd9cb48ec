"""The baseline: BM25 over stemmed titles and abstracts, with the question as typed."""

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from benchmarks.data import DATA
from medtext.words import WORD, is_stop_word, stem
from retrieval.citation import Citation
from retrieval.readers import read_file

K1, B = 1.2, 0.75


class BM25:
    def __init__(self, collection: str) -> None:
        entries = read_file(DATA / f"inquiries/{collection}.xml.gz")
        self.citations = [entry for entry in entries if isinstance(entry, Citation)]
        self._words = CountVectorizer(analyzer=lambda text: list(map(stem, WORD.findall(text))), dtype=np.float32)
        counts = self._words.fit_transform(citation.text for citation in self.citations).tocoo()
        lengths = np.bincount(counts.row, counts.data, len(self.citations))
        holders = np.bincount(counts.col)
        rarity = np.log(1 + (len(lengths) - holders + 0.5) / (holders + 0.5))
        counts.data *= rarity[counts.col] / (counts.data + K1 * (1 - B + B * lengths / lengths.mean())[counts.row])
        self._scores = counts.tocsc()

    def search(self, text: str, limit: int = 100) -> list[Citation]:
        asked = self._words.transform([" ".join(word for word in WORD.findall(text) if not is_stop_word(word))])
        scores = np.asarray(self._scores[:, asked.indices].sum(axis=1)).ravel()
        return [self.citations[row] for row in np.argsort(-scores, kind="stable")[:limit] if scores[row]]
