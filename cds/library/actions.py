"""Every change that other apps may make to the library."""

from cds.library.indexing import index_pending, make_searchable, rebuild_index
from cds.library.reading import read_pending
from cds.library.storing import Stored, delete_citations, mark_checked, store_citations

__all__ = [
    "Stored",
    "delete_citations",
    "index_pending",
    "make_searchable",
    "mark_checked",
    "read_pending",
    "rebuild_index",
    "store_citations",
]
