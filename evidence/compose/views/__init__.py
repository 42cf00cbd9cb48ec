"""The table that suits each family of question types."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from evidence.answer import Row
from evidence.compose.inquiry import Inquiry
from evidence.compose.sources import Statement
from evidence.compose.views.accuracy import accuracy_rows
from evidence.compose.views.causes import cause_rows
from evidence.compose.views.doses import dose_rows
from evidence.compose.views.figures import figure_rows
from evidence.compose.views.harms import harm_rows
from evidence.compose.views.options import option_rows
from retrieval.templates import View

ROWS: dict[View, Callable[[Inquiry], list[Row]]] = {
    View.CAUSES: cause_rows,
    View.TESTS: accuracy_rows,
    View.HARMS: harm_rows,
    View.DOSE: dose_rows,
    View.FIGURES: figure_rows,
}


def table(inquiry: Inquiry, bottom_line: Sequence[Statement]) -> tuple[Row, ...]:
    if inquiry.view is View.OPTIONS:
        rows = option_rows(inquiry, bottom_line)
    else:
        rows = ROWS[inquiry.view](inquiry) if inquiry.view in ROWS else []
    return tuple(replace(row, name=_capitalised(row.name)) for row in rows)


def _capitalised(name: str) -> str:
    """But "rK39" stays as it is."""
    return name[0].upper() + name[1:] if name.partition(" ")[0].islower() else name
