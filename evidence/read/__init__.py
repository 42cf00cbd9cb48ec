"""Reading one record: its sentences' roles, design, patients, finding, figures and claims."""

from evidence.read.reader import READER_VERSION, Reader

__all__ = ["READER_VERSION", "Reader"]
