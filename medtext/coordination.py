"""Names that share words across "and" or "or": "renal or hepatic failure", "hepatitis B and C"."""

from collections.abc import Iterable, Iterator, Sequence

from medtext.concept import Kind
from medtext.matching import NOTHING, Match, Matcher
from medtext.phrases import key_part

CONJUNCTIONS = ("and", "or")


def with_coordinated(matcher: Matcher, words: Sequence[str], matches: Iterable[Match]) -> list[Match]:
    """Adds the shortened partner of each match, in place of what its words would name alone."""
    result: list[Match] = []
    for match in matches:
        if result and match.first <= result[-1].last:
            continue
        result.append(match)
        for first, last, whole in _partners(words, match) if match.first < match.last else ():
            concept = matcher.phrase("".join(map(key_part, whole)))[0]
            if not concept or concept is NOTHING or not match.concept or concept.kind is not match.concept.kind:
                continue
            if first > match.last:
                result.append(Match(first, last, concept))
                continue
            own = [one for one in result[-3:-1] if one.last >= first]
            if all(one.first >= first and (not one.concept or one.concept.kind is Kind.ANATOMY) for one in own):
                result[-1 - len(own) : -1] = [Match(first, last, concept)]
    return result


def _partners(words: Sequence[str], match: Match) -> Iterator[tuple[int, int, list[str]]]:
    """The first and last token of each possible partner, and its name in full."""
    first, last = match.first, match.last
    if first > 1 and words[first - 1] in CONJUNCTIONS:
        size = 2 if first > 2 and words[first - 2].isdigit() and last > first + 1 else 1  # "type 1 or type 2 diabetes"
        start = first - 1 - size
        yield start, first - 2, [*words[start : first - 1], *words[first + size : last + 1]]
    if last + 2 < len(words) and words[last + 1] in CONJUNCTIONS:
        letter = words[last + 2]
        if len(letter) == len(words[last]) == 1 and letter.isupper() and letter != "I":
            yield last + 2, last + 2, [*words[first:last], letter]
