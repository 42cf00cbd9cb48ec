"""The query tree in PubMed's syntax. PubMed reads left to right, so every group is bracketed."""

import re
from typing import assert_never

from retrieval.filters import SYNTAX
from retrieval.query import AllOf, AnyOf, Filter, Preferring, Query, Topic, Without, Words, Years

# Everything else could be read as an operator, a tag or a wildcard.
WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")
EARLIEST_YEAR, LATEST_YEAR = 1800, 3000


def render(query: Query) -> str:
    """Empty if the query holds no words."""
    if isinstance(query, AllOf):
        return " AND ".join(_operands(query.parts))
    return _operand(query)


def _operand(query: Query) -> str:
    match query:
        case Words():
            return _tagged(_plain(query.text).lower(), "ti" if query.title_only else "tiab")
        case Topic():
            return _topic(query)
        case Filter() if query.name.startswith("journal:"):
            return _tagged(_name(query.name.removeprefix("journal:")), "ta")
        case Filter():
            return SYNTAX[query.name]
        case Years():
            return f"{query.first or EARLIEST_YEAR}:{query.last or LATEST_YEAR}[dp]"
        case AllOf():
            return _group("AND", _operands(query.parts))
        case AnyOf():
            return _group("OR", _operands(query.parts))
        case Without():
            wanted = _operand(query.wanted)
            return wanted and _group("NOT", list(filter(None, [wanted, _operand(query.unwanted)])))
        case Preferring():
            return _operand(query.required)
        case _:
            assert_never(query)


def _operands(parts: tuple[Query, ...]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(_operand, parts))))


def _group(operator: str, operands: list[str]) -> str:
    joined = f" {operator} ".join(operands)
    return f"({joined})" if len(operands) > 1 else joined


def _topic(topic: Topic) -> str:
    name = _name(topic.name)
    if topic.id.startswith("C"):
        return _tagged(name, "nm")
    heading = _tagged(f"{name}/{_plain(topic.subheading)}" if topic.subheading else name, "mh")
    return _group("OR", [heading, _tagged(name, "pa")]) if topic.is_action else heading


def _name(text: str) -> str:
    """Headings and journals are looked up whole, so their commas and hyphens stay."""
    return " ".join(re.sub(r"[^\w,'\- ]", " ", text).split())


def _plain(text: str) -> str:
    return " ".join(WORD.findall(text)).replace("’", "'")


def _tagged(text: str, tag: str) -> str:
    return f'"{text}"[{tag}]' if text else ""
