"""What the benchmarks of reading share."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache

from benchmarks.data import DATA
from evidence.read.linear import LinearModel, shipped
from evidence.read.train.corpora import citations
from medtext.toolkit import Toolkit
from retrieval.citation import Citation

NO_VECTOR = b""


@cache
def toolkit() -> Toolkit:
    from cds.settings import CURBSIDE_MODELS

    return Toolkit(CURBSIDE_MODELS)


def with_model(name: str, model: LinearModel) -> Callable[[str], LinearModel]:
    """The shipped models, but for one that was trained without the cases that it is to read."""
    return lambda wanted: model if wanted == name else shipped(wanted)


def indexed() -> list[Citation]:
    return citations(DATA / "inquiries" / "indexed.xml.gz")


def scores(pairs: Iterable[tuple[bool, bool]]) -> tuple[float, float, float]:
    """Precision, recall and F1 of (said, true) pairs."""
    right = said = true = 0
    for is_said, is_true in pairs:
        right, said, true = right + (is_said and is_true), said + is_said, true + is_true
    return right / max(said, 1), right / max(true, 1), 2 * right / max(said + true, 1)


def row(name: str, values: Iterable[float | str]) -> None:
    print(f"{name:44}" + "".join(f"{value:>11}" if isinstance(value, str) else f"{value:11.3f}" for value in values))


def shown(name: str, labels: Sequence[Hashable | None], right: Sequence[bool]) -> None:
    """Precision and coverage of what a page would show; None is an abstention."""
    kept = [is_right for label, is_right in zip(labels, right, strict=True) if label is not None]
    precision, coverage = sum(kept) / max(len(kept), 1), len(kept) / len(labels)
    print(f"{name}: precision {precision:.3f}, coverage {coverage:.3f} ({len(kept)} of {len(labels)})")
