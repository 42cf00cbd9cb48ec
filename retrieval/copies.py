"""Which of two copies of a record to keep."""

from msgspec.structs import replace

from retrieval.citation import Citation, Standing
from retrieval.standing import BY_LINK, gravest, with_links


def better_copy(held: Citation, offered: Citation) -> Citation:
    """The higher version, else the later revision, else the fuller copy, else the one offered.

    Only a copy that NLM revised later can lift a retraction or any other mark.
    """
    if held.demo != offered.demo:
        return offered if held.demo else held
    dated = bool(held.revised and offered.revised) and held.revised != offered.revised
    if held.version != offered.version:
        offered_wins = offered.version > held.version
    elif dated:
        offered_wins = offered.revised > held.revised
    else:
        offered_wins = _fullness(offered) >= _fullness(held)
    kept, dropped = (offered, held) if offered_wins else (held, offered)
    if dated and kept.revised > dropped.revised:
        return kept
    if dropped.abstract and not kept.abstract and kept.version == dropped.version:
        kept = replace(kept, abstract=dropped.abstract, sections=dropped.sections)
    kept = with_links(kept, (link for link in dropped.links if link.kind in BY_LINK))
    return replace(kept, standing=gravest([kept.standing, dropped.standing]))


def reads_alike(one: Citation, other: Citation) -> bool:
    """Whether a reading of one copy holds for the other."""
    return _content(one) == _content(other)


def _content(citation: Citation) -> Citation:
    return replace(citation, revised="", links=(), standing=Standing.SOUND)


def _fullness(copy: Citation) -> tuple[bool, bool, int, bool]:
    parts = (copy.year, copy.journal, copy.headings, copy.types, copy.authors or copy.group_authors)
    return bool(copy.revised), bool(copy.abstract), sum(map(bool, parts)), not copy.exported
