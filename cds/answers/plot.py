"""Where reported ratios lie on a log scale. Places are percentages of the plot's width, so it fits any screen."""

from collections.abc import Sequence
from math import log

from msgspec import Struct

from evidence.answer import Effect

ENDS = (2, 5, 10, 20, 50, 100)
TICKS = {2: (2,), 5: (2, 5), 10: (3, 10), 20: (5, 20), 50: (10, 50), 100: (10, 100)}
MARGIN = 6


class Mark(Struct, frozen=True):
    effect: Effect
    point: str  # empty when the estimate itself is off the scale
    low: str
    high: str
    runs_left: bool  # the interval goes on past the end of the scale
    runs_right: bool


class Tick(Struct, frozen=True):
    label: str
    place: str


class Plot(Struct, frozen=True):
    marks: tuple[Mark, ...]
    ticks: tuple[Tick, ...]


def plot_effects(effects: Sequence[Effect]) -> Plot:
    """The scale is symmetrical, so that halving looks as large as doubling and a ratio of 1 is in the middle."""
    fits = (end for end in ENDS if all(effect.low >= 1 / end and effect.high <= end for effect in effects))
    end = next(fits, ENDS[-1])

    def place(ratio: float) -> str:
        return f"{50 + (50 - MARGIN) * log(min(max(ratio, 1 / end), end)) / log(end):.1f}%"

    ratios = sorted({1, *TICKS[end], *(float(f"{1 / tick:.1g}") for tick in TICKS[end])})
    return Plot(
        marks=tuple(
            Mark(
                effect,
                point=place(effect.value) if 1 / end <= effect.value <= end else "",
                low=place(effect.low),
                high=place(effect.high),
                runs_left=effect.low < 1 / end,
                runs_right=effect.high > end,
            )
            for effect in effects
        ),
        ticks=tuple(Tick(f"{ratio:g}", place(ratio)) for ratio in ratios),
    )
