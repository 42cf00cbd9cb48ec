"""Negation, on Chapman and colleagues' NegEx sentences: `python -m benchmarks.negation`.

The rules were developed on the first third of the rows only.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

from benchmarks.data import rows
from medtext.concept import Span
from medtext.context import TextContext

Row = dict[str, Any]
SIMPLE_TRIGGER = re.compile(r"\b(?:no|not|without|denies|denied|negative for)\b(?:\W+\w+){0,5}\W*$", re.IGNORECASE)


def locate(row: Row) -> Span | None:
    """The set writes the concept in capitals inside its sentence. A few rows do not hold it at all."""
    pattern = r"\s+".join(map(re.escape, row["concept"].upper().split()))
    found = re.search(pattern, row["sentence"]) or re.search(pattern, row["sentence"], re.IGNORECASE)
    return Span(*found.span()) if found else None


def curbside(sentence: str, span: Span) -> bool:
    return TextContext(sentence).of(span).negated


def five_word_window(sentence: str, span: Span) -> bool:
    return bool(SIMPLE_TRIGGER.search(sentence[: span.start]))


def f1(part: Sequence[Row], is_negated: Callable[[str, Span], bool]) -> float:
    said = [bool((span := locate(row)) and is_negated(row["sentence"], span)) for row in part]
    true = [row["negation"] == "Negated" for row in part]
    return 2 * sum(a and b for a, b in zip(said, true, strict=True)) / (sum(said) + sum(true))


def main() -> None:
    everything = rows("notes/negation.jsonl")
    third = len(everything) // 3
    print(f"{'F1':14}{'rows':>6}{'Curbside':>10}{'five-word window':>18}")
    for name, part in (("development", everything[:third]), ("held out", everything[third:]), ("all", everything)):
        print(f"{name:14}{len(part):6}{f1(part, curbside):10.3f}{f1(part, five_word_window):18.3f}")


if __name__ == "__main__":
    main()
