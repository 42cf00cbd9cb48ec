"""Whether a text denies something, puts it in the past, or gives it to a relative.

After ConText (Harkema and colleagues, 2009): a trigger phrase governs the words up to the end of its clause. A wrong
negation would drop the very thing that a question is about, so scopes here are tighter than ConText's.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from medtext.concept import Kind, Mention, Span
from medtext.datafiles import table
from medtext.phrases import TOKEN
from medtext.scope import Scopes

# "The X-ray was negative" denies neither the X-ray nor a drug.
NOT_FINDINGS = (Kind.TEST, Kind.PROCEDURE, Kind.DRUG, Kind.POPULATION)


class Status(NamedTuple):
    negated: bool
    historical: bool
    family: bool


class TextContext:
    """A trigger that is part of one of the `names` ("migraine without aura") governs nothing."""

    def __init__(self, text: str, names: Sequence[Span] = (), tokens: Sequence[re.Match[str]] | None = None) -> None:
        self._tokens = list(TOKEN.finditer(text)) if tokens is None else tokens
        words = [token[0].lower() for token in self._tokens]
        if "'" in text or "’" in text:
            words = ["not" if word.endswith(("n't", "n’t")) else word.replace("’", "'") for word in words]
        self._absent, self._not_found, self._past, self._family, named = (bytearray(len(text) + 1) for _ in range(5))
        for name in names:
            named[name.start : name.end] = b"\1" * (name.end - name.start)
        scopes = Scopes(text, self._tokens, words)
        triggers = list(_triggers(words))
        self._has_triggers = bool(triggers)
        for role, first, after in triggers:
            if role == "relative" or not named[self._tokens[first].start()] or role == "family":
                self._apply(role, first, after, scopes)

    def of(self, span: Span, kind: Kind = Kind.OTHER) -> Status:
        at = span.start
        negated = self._absent[at] or (self._not_found[at] and kind not in NOT_FINDINGS)
        return Status(bool(negated), bool(self._past[at] and not self._family[at]), bool(self._family[at]))

    def mark(self, mentions: Sequence[Mention]) -> tuple[Mention, ...]:
        if not self._has_triggers:
            return tuple(mentions)
        statuses = ((mention, self.of(mention, mention.kind)) for mention in mentions)
        return tuple(replace(one, **status._asdict()) if any(status) else one for one, status in statuses)

    def _apply(self, role: str, first: int, after: int, scopes: Scopes) -> None:
        match role:
            case "absent":
                self._cover(self._absent, scopes.following(after, open_list=False))
            case "denied":
                self._cover(self._absent, scopes.following(after))
            case "not_found":
                self._cover(self._not_found, scopes.following(after))
            case "absent_next":
                self._cover(self._not_found, scopes.adjacent(after))
            case "not_found_before":
                self._cover(self._not_found, scopes.preceding(first, after))
            case "absent_previous":
                self._cover(self._not_found, scopes.previous(first))
            case "past":
                self._cover(self._past, scopes.following(after))
            case "past_next":
                self._cover(self._past, scopes.adjacent(after))
            case "past_before":
                self._cover(self._past, scopes.preceding(first, after))
            case "family":
                self._cover(self._family, scopes.following(scopes.skip_link(after)))
            case "family_before":
                self._cover(self._family, scopes.preceding(first, after))
            case "relative":
                self._cover(self._family, scopes.of_relative(first))

    def _cover(self, mask: bytearray, positions: Sequence[int]) -> None:
        for position in positions:
            start, end = self._tokens[position].span()
            mask[start:end] = b"\1" * (end - start)


def _triggers(words: list[str]) -> Iterator[tuple[str, int, int]]:
    """Each trigger's role, first token, and the token after it. The longest phrase wins."""
    phrases, after = _phrases(), 0
    for first in [at for at, word in enumerate(words) if word in phrases]:
        if first >= after:
            for phrase, role in phrases[words[first]]:
                if words[first : first + len(phrase)] == phrase:
                    yield role, first, first + len(phrase)
                    # A trigger that looks back leaves its words to one that looks ahead: "was negative for".
                    after = first + (1 if role == "not_found_before" and phrase[0] != "not" else len(phrase))
                    break


@cache
def _phrases() -> dict[str, list[tuple[list[str], str]]]:
    rows = [(TOKEN.findall(one), role) for role, listed in table("context_triggers.tsv") for one in listed.split("|")]
    by_first_word: dict[str, list[tuple[list[str], str]]] = {}
    for phrase, role in sorted(rows, key=lambda row: -len(row[0])):
        by_first_word.setdefault(phrase[0], []).append((phrase, role))
    return by_first_word
