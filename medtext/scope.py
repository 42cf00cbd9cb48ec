"""How far a trigger such as "no" or "history of" reaches. Positions count tokens."""

import re
from collections.abc import Sequence
from functools import cache

from medtext.datafiles import table

REACH = 60
OWNED_WORDS = 2
STOPS = frozenset(";?!•●*§")
LIST_WORDS = frozenset(("or", "nor"))
LINKS = ("of", ":", "is", "was", "significant", "notable", "positive", "remarkable", "for", "includes")


@cache
def _words(role: str) -> frozenset[str]:
    return frozenset(word for name, words in table("scope_words.tsv") if name == role for word in words.split())


class Scopes:
    def __init__(self, text: str, tokens: Sequence[re.Match[str]], words: list[str]) -> None:
        self._text, self._tokens, self._words = text, tokens, words

    def following(self, start: int, open_list: bool = True) -> list[int]:
        """The items of the list after a trigger, without what hangs on them: "no fever [after amoxicillin]".

        Unless `open_list`, a lone comma or "and" starts a new fact: "no fever, cough for a week".
        """
        start += self._word(start) == ":"
        clause = self._clause(start)
        words = [self._words[at] for at in clause]
        is_list = open_list or self._opens_sentence(start - 1) or words.count(",") > 1
        covered, shielded = [], False
        for at, word in zip(clause, words, strict=True):
            before = self._word(at - 1)
            if word in (",", "and") and (at == start or not (is_list or LIST_WORDS & set(words[at - start :]))):
                break
            if word in _words("shields") and not self._links_evidence(at):
                if before in _words("change") and not (open_list and before.startswith("change")):
                    break  # "no response to A or B" denies neither
                shielded = True
            elif word in LIST_WORDS or word == ",":
                shielded = shielded and not open_list and self._word(at - 2) in ("after", "with", "despite", "to")
            elif word == "of" and before in _words("change"):
                break
            elif not shielded:
                covered.append(at)
        return covered

    def _links_evidence(self, at: int) -> bool:
        return self._word(at - 1) == "evidence" or self._word(at + 1) in ("suggest", "indicate")

    def _clause(self, start: int) -> range:
        depth = 0
        for at in range(start, min(start + REACH, len(self._words))):
            word = self._words[at]
            depth += (word == "(") - (word == ")")
            starts_clause = word in ("and", ",") and self._word(at + 1) in _words("new_clause")
            if depth < 0 or starts_clause or word in _words("ends") or word == ":" or self._ends_sentence(at, start):
                return range(start, at)
        return range(start, min(start + REACH, len(self._words)))

    def adjacent(self, at: int) -> list[int]:
        return [at] if at < len(self._words) and not self._ends_sentence(at, at) else []

    def previous(self, trigger: int) -> list[int]:
        """As in "pain-free" and "HIV negative", but not "cholesterol, free thyroxine"."""
        following = self._word(trigger + 1)
        is_joined = trigger > 0 and self._text[self._tokens[trigger].start() - 1] == "-"
        ends_phrase = not following.isalpha() or following in _words("shields")
        return [trigger - 1] if trigger and (is_joined or ends_phrase) else []

    def preceding(self, trigger: int, after: int) -> list[int]:
        """The subject of "was ruled out"."""
        if self._word(after) == "for" or (self._words[trigger] == ":" and self._word(after).isalpha()):
            return []
        covered: list[int] = []
        for at in range(trigger - 1, max(trigger - 12, -1), -1):
            word = self._words[at]
            if not covered and word in _words("has"):
                continue
            if word in (",", ":", "and", "with") or word in _words("ends") or self._ends_sentence(at, -1):
                break
            covered.append(at)
        return covered

    def of_relative(self, at: int) -> list[int]:
        """What "her mother" has. "My mother" and "a nursing mother" are the patient."""
        is_owned = self._word(at - 1) in _words("owner") or self._opens_sentence(at)
        is_owned |= self._word(at - 1) in ("a", "an") and (
            self._word(at - 2) in ("has", "had") or self._word(at).removesuffix("'s") not in _words("carer")
        )
        if self._word(at).endswith("'s"):  # "an aunt's breast cancer", but not "her mother's worry about asthma"
            return list(self._clause(at + 1))[:OWNED_WORDS] if is_owned else []
        if not is_owned or self._word(at + 1) not in _words("has"):
            return []
        start = at + 1
        while self._word(start) in _words("has"):
            start += 1
        if self._word(start - 1) in ("is", "was") or (self._word(start - 1) == "with" and self._opens_sentence(at)):
            return []
        return self.following(start + (self._word(start) == "from"))

    def skip_link(self, at: int) -> int:
        """Past the words in "family history [is significant for] gout"."""
        end = at + 4
        while at < end and self._word(at) in LINKS:
            at += 1
        return at

    def _word(self, at: int) -> str:
        return self._words[at] if 0 <= at < len(self._words) else ""

    def _opens_sentence(self, at: int) -> bool:
        return at <= 0 or self._words[at - 1] == ":" or self._ends_sentence(at - 1, at - 1) or self._starts_line(at)

    def _starts_line(self, at: int) -> bool:
        gap = self._text[self._tokens[at - 1].end() : self._tokens[at].start()] if at else ""
        return "\n" in gap and (self._tokens[at][0][0].isupper() or "-" in gap)

    def _ends_sentence(self, at: int, start: int) -> bool:
        word = self._words[at]
        if word == ".":
            end = self._tokens[at].end()
            is_initial = len(self._word(at - 1)) == 1 and self._text[end : end + 2].islower()
            return not is_initial and not self._text[end : end + 1].isdigit()
        return word in STOPS or word[0] == "\n" or (at > start and self._starts_line(at))
