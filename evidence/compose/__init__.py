"""Turn ranked studies into an answer: quoted, graded, and safe for the patient described."""

from evidence.compose.whole import compose

__all__ = ["compose"]
