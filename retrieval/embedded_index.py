"""The index for one machine: tantivy, in a folder that any process can search and one at a time can write."""

import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import tantivy
from filelock import FileLock

from retrieval.embedded_query import ENGLISH, SCHEMA, render
from retrieval.index import NO_YEAR, Document, Hits, IndexMissing, IndexUnavailable, searchable
from retrieval.query import Query

WRITER_BYTES_A_THREAD = 32_000_000
DOCUMENTS_A_THREAD = 2_000
MAX_WRITER_THREADS = 4
TIE_ALLOWANCE = 32


class EmbeddedIndex:
    """An `Index`. Safe to share between threads."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._pointer = folder / "published"
        self._opened: tuple[str, tuple[int, int], tantivy.Index] | None = None

    def search(self, query: Query, limit: int) -> Hits:
        try:
            with _no_panic():
                return self._search(self._current()[1].searcher(), render(query), limit)
        except ValueError as error:  # its own message could quote the query
            raise IndexUnavailable("The search index is damaged. `curbside reindex` rebuilds it.") from error

    @staticmethod
    def _search(searcher: tantivy.Searcher, rendered: tantivy.Query, limit: int) -> Hits:
        wanted = min(limit, searcher.num_docs) + TIE_ALLOWANCE
        result = searcher.search(rendered, wanted)
        count: int = result.count  # type: ignore[attr-defined]
        if not (count and limit):
            return Hits(count, ())
        # tantivy breaks ties by the order of writing, so fetch everything that ties at the cut.
        hits = result.hits
        while len(hits) < count and hits[-1][0] == hits[limit - 1][0]:
            wanted *= 8
            hits = searcher.search(rendered, min(wanted, count), count=False).hits
        pmids = searcher.fast_field_values("pmid", [address for _, address in hits])
        ranked = sorted(zip((score for score, _ in hits), pmids, strict=True), reverse=True)
        return Hits(count, tuple(str(pmid) for _, pmid in ranked[:limit]))

    def published(self) -> str | None:
        self._opened = None  # an open index outlives the loss of its files
        try:
            return self._current()[0]
        except IndexMissing:
            return None

    def create(self, generation: str) -> None:
        with self._writing():
            (self._folder / generation).mkdir(parents=True)
            self._delete_all_but(generation, self.published())
            tantivy.Index(SCHEMA, str(self._folder / generation))

    def write(self, generation: str, pmids: Collection[str], documents: Iterable[Document]) -> None:
        threads = min(1 + len(pmids) // DOCUMENTS_A_THREAD, os.cpu_count() or 1, MAX_WRITER_THREADS)
        with self._writing():
            writer = _open(self._folder / generation).writer(threads * WRITER_BYTES_A_THREAD, threads)
            try:
                writer.delete_documents_by_query(tantivy.Query.term_set_query(SCHEMA, "pmid", [*map(int, pmids)]))
                for document in documents:
                    writer.add_document(_fields(document))
                writer.commit()
            finally:
                writer.wait_merging_threads()

    def publish(self, generation: str) -> None:
        with self._writing():
            draft = self._pointer.with_suffix(".part")
            draft.write_text(generation)
            draft.replace(self._pointer)
            self._delete_all_but(generation)

    def _delete_all_but(self, *generations: str | None) -> None:
        for path in self._folder.iterdir():
            if path.is_dir() and path.name not in generations:
                shutil.rmtree(path, ignore_errors=True)

    def _current(self) -> tuple[str, tantivy.Index]:
        try:
            return self._refreshed()
        except (OSError, ValueError):
            pass  # the generation may have been replaced in this very moment
        try:
            return self._refreshed()
        except (OSError, ValueError) as error:
            raise IndexMissing from error

    def _refreshed(self) -> tuple[str, tantivy.Index]:
        """The published index, with the commits of every process."""
        generation = self._pointer.read_text()
        commit_file = (self._folder / generation / "meta.json").stat()
        commit = (commit_file.st_ino, commit_file.st_mtime_ns)
        opened = self._opened
        if opened is None or opened[:2] != (generation, commit):
            self._opened = opened = (generation, commit, _open(self._folder / generation))
        return generation, opened[2]

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with FileLock(self._folder.with_suffix(".lock")), _no_panic():
                yield
        except (OSError, ValueError) as error:
            raise IndexUnavailable(f"The search index could not be written: {error}") from error


@contextmanager
def _no_panic() -> Iterator[None]:
    """Damaged files can make tantivy panic, which arrives as a `BaseException` whose class cannot be imported."""
    try:
        yield
    except BaseException as error:
        if type(error).__name__ == "PanicException":
            raise ValueError("its files are damaged") from error
        raise


@_no_panic()
def _open(folder: Path) -> tantivy.Index:
    index = tantivy.Index.open(str(folder))
    index.config_reader("manual")
    index.register_tokenizer("english", ENGLISH)
    return index


def _fields(document: Document) -> tantivy.Document:
    fields = tantivy.Document()
    title = searchable(document.title)
    fields.add_unsigned("pmid", int(document.pmid))
    fields.add_unsigned("year", document.year or NO_YEAR)
    fields.add_text("title", title)
    fields.add_text("text", title)
    fields.add_text("text", searchable(document.abstract))
    fields.add_text("concepts", " ".join(document.concepts))
    fields.add_text("title_concepts", " ".join(document.title_concepts))
    for tag in document.tags:
        fields.add_text("tags", tag)
    return fields
