"""Sentence boundaries. A quotation must be a whole sentence, so a doubtful full stop does not split."""

import re

from medtext.concept import Span
from medtext.datafiles import word_set
from medtext.words import is_everyday_word, is_stop_word

CANDIDATE = re.compile(r"""[.?!](?<![.?!]{2})[.?!]*+["'”’)\]]*+(?:\s++|(?<=[a-z)]{2}\.)(?=[A-Z][a-z]+ ))|\n\s*+""")
LAST_WORD = re.compile(r"[\w.]*\Z")
NEXT_WORD = re.compile(r"""["'“‘(\[]*+([^\W_]*+)""")
LIST_ITEM = re.compile(r"[-•*●]|\d{1,2}[.)]\s|[A-Z][A-Za-z /]{1,40}:")
DOTTED = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]")
# Old records write "5 mg./kg. i.v.", "s.c. (P < 0.05)" and "16. 7".
INSIDE_A_MEASURE = re.compile(r"(?:/[a-z]{1,3}|\.[a-z])\. (?:\(|[a-z]\.)|(?<![\w.])\d\d?\. \d[ %]")
LONGEST_BRACKET = 250
ASKING = frozenset({"what", "how", "why"})  # they open a sentence even without a capital: "last yr. what works?"


def split_sentences(text: str) -> list[Span]:
    """Spans without surrounding space that together hold every other character."""
    spans = []
    start = 0
    for end in [*(m.end() for m in CANDIDATE.finditer(text) if _is_boundary(text, m)), len(text)]:
        piece = text[start:end]
        if stripped := piece.strip():
            first = end - len(piece.lstrip())
            spans.append(Span(first, first + len(stripped)))
        start = end
    return spans


def _is_boundary(text: str, match: re.Match[str]) -> bool:
    mark, (at, after) = match.group(), match.span()
    if mark.count("\n") > 1:
        return True
    following = NEXT_WORD.match(text, after)
    word = following.group(1) if following else ""
    if mark[0] == "\n":  # a wrapped line goes on; a heading or a list item stands alone
        line = text[max(0, at - 61) : at].rpartition("\n")[2].strip()
        return bool(LIST_ITEM.match(text, after)) or (len(line) < 50 and word[:1].isupper())
    if _in_brackets(text, at, after):
        return False
    if mark[0] != ".":
        return not (word.islower() and mark.rstrip()[-1] not in "?!")
    if INSIDE_A_MEASURE.search(text, max(0, at - 8), after + 3):
        return False
    last = LAST_WORD.search(text[max(0, at - 24) : at])
    return _full_stop_ends(last.group() if last else "", word, text[max(0, at - 5) : at])


def _full_stop_ends(last: str, following: str, before: str) -> bool:
    lower = last.lower()
    if lower in word_set("sentence_abbreviations.txt") and (lower == "vs" or not last.isupper()):
        return False
    opens = following[:1].isupper() and (is_stop_word(following) or (following.isupper() and len(following) > 5))
    opens = opens or following in ASKING
    if last.isdigit() and len(last) < 3 and re.search(r"(?:^|\n|[.:] )\d+\Z", before):
        return False  # the number of a list item
    if len(last) == 1 and last.islower() and before[-3:-2].isdigit():  # a unit: "48 h. NT-3 rose"
        return following[:1].isupper()
    if len(last) == 1 and last.isalpha():  # "H. pylori" and "John F. Kennedy", but "vitamin D. Patients"
        return opens or (following[:1].isupper() and is_everyday_word(following))
    if DOTTED.fullmatch(last):
        return opens or (last.islower() and following[:1].isupper())
    if lower in word_set("weak_abbreviations.txt") and not last.isupper():
        return opens or (lower != "ms" and following[:1].isupper() and is_everyday_word(following))
    if following.isalpha() and following.islower():  # typed without capitals, or a unit: "5 mg. daily"
        return len(last) > 3 or (is_stop_word(following) and following in word_set("openers.txt"))
    return True


def _in_brackets(text: str, at: int, after: int) -> bool:
    before = text[max(0, at - LONGEST_BRACKET) : after]
    if before.rfind("(") <= before.rfind(")"):
        return False
    rest = text[after : after + LONGEST_BRACKET]
    return ")" in rest.partition("(")[0]
