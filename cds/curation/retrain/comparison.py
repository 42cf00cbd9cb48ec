"""A comparison of two models, laid out for reading."""

from collections import Counter

from msgspec import Struct

from classifier.ely.retraining import Comparison, Score
from classifier.taxonomy import CODES

MOST_TYPES = 12
SHADES = 4
OTHER = "other"


class Cell(Struct, frozen=True):
    guess: str
    count: int
    shade: int  # from 0 to SHADES, by its share of the row
    is_right: bool


class Matrix(Struct, frozen=True):
    columns: list[str]
    rows: list[tuple[str, list[Cell]]]


def verdict(comparison: Comparison) -> tuple[str, str]:
    """A tone and a sentence, from McNemar's exact test on the questions where the models differ."""
    from scipy.stats import binomtest

    fixed, broken = comparison.fixed, comparison.broken
    if fixed == broken:
        return "plain", "On these questions it is no better and no worse."
    p = float(binomtest(fixed, fixed + broken).pvalue)
    tone, word = ("good", "better") if fixed > broken else ("bad", "worse")
    if p < 0.05:
        return tone, f"It is {word}, by more than chance would explain (p {'< 0.001' if p < 0.001 else f'= {p:.3f}'})."
    return "plain" if fixed > broken else tone, f"It did {word}, but that could be chance (p = {p:.2f})."


def matrices(comparison: Comparison) -> tuple[Matrix, Matrix]:
    """Before and after, over the same commonest labels."""
    sizes = Counter({code: sum(guesses.values()) for code, guesses in comparison.current.confusion.items()})
    common = {code for code, _ in sizes.most_common(MOST_TYPES)}
    codes = [code for code in CODES if code in common]
    return _matrix(comparison.current, codes), _matrix(comparison.candidate, codes)


def mistakes(comparison: Comparison) -> list[tuple[str, str, int, int]]:
    """Each label and wrong guess, with how often before and after; the new model's commonest first."""
    before, after = _mistakes(comparison.current), _mistakes(comparison.candidate)
    pairs = sorted(before | after, key=lambda pair: (-after[pair], -before[pair], pair))
    return [(*pair, before[pair], after[pair]) for pair in pairs]


def _mistakes(score: Score) -> Counter[tuple[str, str]]:
    rows = score.confusion.items()
    return Counter({(code, guess): count for code, row in rows for guess, count in row.items() if guess != code})


def _matrix(score: Score, codes: list[str]) -> Matrix:
    rows = []
    for code in codes:
        guesses = score.confusion[code]
        total = sum(guesses.values())
        counts = {guess: guesses.get(guess, 0) for guess in codes}
        counts[OTHER] = total - sum(counts.values())
        rows.append((code, [Cell(guess, n, -(-SHADES * n // total), guess == code) for guess, n in counts.items()]))
    return Matrix([*codes, OTHER], rows)
