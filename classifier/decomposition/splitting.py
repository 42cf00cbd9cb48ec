"""Splits a question at its clauses, its lists of aspects and its examples. Alternatives stay together."""

import re
from collections.abc import Iterator
from string import ascii_lowercase

from classifier.passage import Passage, Piece, Role
from classifier.words import cue, cue_after, cue_before
from medtext.concept import Span


def split_items(text: str) -> list[Span]:
    """The parts of a text round the marks of its list: "1) ... 2) ...", "(a) ... (b) ..." or bullets."""
    marks: list[re.Match[str]] = []
    counted = 0
    for mark in cue("item_mark").finditer(text):
        place = (mark["place"] or mark["number"] or "").lower()
        if not place or place in (str(counted + 1), ascii_lowercase[counted]):
            marks.append(mark)
            counted += bool(place)
    edges = [0, *(edge for mark in marks if len(marks) > 1 for edge in mark.span()), len(text)]
    return [Span(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True)]


def split_clauses(text: str, sentence: Span) -> list[Span]:
    """ "What is it and how is it treated?" has two."""
    clauses, start = [], sentence.start
    for joint in cue("new_clause").finditer(text, sentence.start, sentence.end):
        left = text[max(start, joint.start() - 300) : joint.start()]
        if _opens_a_question(text, joint.end(), joint[0]) and _is_a_question(left, joint[0]):
            clauses.append(Span(start, joint.start()))
            start = joint.end()
    return [*clauses, Span(start, sentence.end)]


def _is_a_question(left: str, joint: str) -> bool:
    if left.count("(") != left.count(")") or cue("condition_clause").match(left) or left.endswith("if any"):
        return False
    if joint == " " and cue("leads_on").search(left):  # "do you know how is it treated"
        return False
    # A comma also follows a preamble, so before one only a plainly opened question counts.
    return bool(cue("direct_question").search(left) if joint.strip(",;- ") else cue("opens_question").match(left))


def split_lists(passage: Passage, clause: Span) -> list[list[Piece]]:
    """The pieces of each question in a clause: "cause and treatment of X" gives "cause of X" and "treatment of X"."""
    text = passage.text
    example = cue("example").search(text, clause.start, clause.end)
    if example and cue("wants_information").search(text, clause.start, example.start()):
        items = list(_items(text, Span(example.end(), clause.end)))
        if any(cue("aspect_item").search(item.of(text)) for item in items):
            return _general_then_each(Span(clause.start, example.start()), items)
    # "Information about the disease and possible treatments" asks for an overview, and then for one aspect.
    overview = cue("overview").search(text, clause.start, clause.end)
    more = overview and cue("another_aspect").search(text, overview.end(), clause.end)
    if overview and more and not cue("aspect_end").search(text, overview.end(), more.start()):
        return _general_then_each(Span(clause.start, more.start()), list(_items(text, Span(more.end(), clause.end))))
    for found in cue("aspect_list").finditer(text, clause.start, clause.end):
        listed = Span(*found.span())
        if not any(mention.overlaps(listed) and not listed.holds(mention) for mention in passage.mentions):
            return _each(clause, list(_items(text, listed)))
    conditions = passage.usable(Role.CONDITION, within=clause)
    is_pair = len(conditions) == 2 and text[conditions[0].end : conditions[1].start] == " and "
    if is_pair and cue_before("asks_about", text, conditions[0].start):
        return _each(clause, [Span(condition.start, condition.end) for condition in conditions])
    return [[clause]]


def _opens_a_question(text: str, at: int, joint: str) -> bool:
    if cue_after("relative_word", text, at) and joint.strip(", ") in ("", "but"):
        return False  # "my son, who is six"
    if "but" in joint and not cue_after("plainly_inverted", text, at) and cue_after("auxiliary_word", text, at):
        return False  # "what contains codeine but is sold without prescription"
    return not cue_after("auxiliary_word", text, at) or bool(cue_after("inverted", text, at))


def _items(text: str, listed: Span) -> Iterator[Span]:
    start = listed.start
    for gap in cue("list_gap").finditer(text, listed.start, listed.end):
        yield Span(start, gap.start())
        start = gap.end()
    if not cue("and_so_on").fullmatch(text, start, listed.end):
        yield Span(start, listed.end)


def _each(clause: Span, items: list[Span]) -> list[list[Piece]]:
    return [[Span(clause.start, items[0].start), item, Span(items[-1].end, clause.end)] for item in items]


def _general_then_each(general: Span, items: list[Span]) -> list[list[Piece]]:
    each: list[list[Piece]] = [[general, ": ", item] for item in items]
    return [[general], *each]
