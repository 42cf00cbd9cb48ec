"""The table that suits each family of question types."""

from collections.abc import Callable

from evidence.answer import Row
from evidence.compose.inquiry import Inquiry
from evidence.compose.views.causes import cause_rows
from evidence.compose.views.doses import dose_rows
from evidence.compose.views.harms import harm_rows
from evidence.compose.views.numbers import accuracy_rows, figure_rows
from evidence.compose.views.options import option_rows
from retrieval.templates import View

ROWS: dict[View, Callable[[Inquiry], list[Row]]] = {
    View.OPTIONS: option_rows,
    View.CAUSES: cause_rows,
    View.TESTS: accuracy_rows,
    View.HARMS: harm_rows,
    View.DOSE: dose_rows,
    View.FIGURES: figure_rows,
}
