"""Where words stand within one sentence."""

from collections.abc import Iterable

Place = tuple[int, int]


def any_begins_in(places: Iterable[Place], stretch: Place) -> bool:
    return any(stretch[0] <= start < stretch[1] for start, _ in places)
