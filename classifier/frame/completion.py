"""Names that are interrupted or left unfinished: "varicella (chickenpox) vaccine", "her hepatitis B series"."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from classifier.words import cue, cue_after
from medtext.concept import Kind, Mention
from medtext.vocabulary import Vocabulary

if TYPE_CHECKING:
    from medtext.toolkit import Toolkit


def whole_mentions(text: str, toolkit: "Toolkit", senses: Mapping[str, str]) -> list[Mention]:
    mentions = list(toolkit.find_concepts(text, senses))
    unbroken = cue("interruption").sub(lambda found: " " * len(found[0]), text)
    if unbroken != text:
        across = [one for one in toolkit.find_concepts(unbroken, senses) if one.of(unbroken) != one.of(text)]
        mentions = _preferring(across, mentions)
    mentions = _preferring(list(_vaccines(text, mentions, toolkit.vocabulary)), mentions)
    return _preferring(list(_eponyms(text, mentions, toolkit.vocabulary)), mentions)


def _preferring(longer: list[Mention], mentions: list[Mention]) -> list[Mention]:
    """Each longer name in place of the mentions within it, unless it would cut one in two."""
    whole = [new for new in longer if all(new.holds(old) for old in mentions if new.overlaps(old))]
    kept = [old for old in mentions if not any(new.holds(old) for new in whole)]
    return sorted([*whole, *kept], key=lambda mention: mention.start)


def _vaccines(text: str, mentions: list[Mention], vocabulary: Vocabulary) -> Iterator[Mention]:
    for germ in (mention for mention in mentions if mention.kind in (Kind.DISEASE, Kind.ORGANISM)):
        if noun := cue_after("vaccine_noun", text, germ.end):
            typed = germ.of(text)
            if vaccine := vocabulary.lookup(f"{typed} vaccine") or vocabulary.lookup(f"{typed} toxoid"):
                yield Mention(germ.start, noun.end(), vaccine.id, vaccine.name, vaccine.kind, germ.negated)


def _eponyms(text: str, mentions: list[Mention], vocabulary: Vocabulary) -> Iterator[Mention]:
    """ "He has Sturge-Weber". Two surnames that together name a disease, where a disease is expected, are nobody's."""
    for found in cue("double_eponym").finditer(text):
        disease = vocabulary.lookup(f"{found[1]} syndrome") or vocabulary.lookup(f"{found[1]} disease")
        if disease and not any(mention.start == found.start(1) and mention.end >= found.end() for mention in mentions):
            yield Mention(*found.span(1), disease.id, disease.name, disease.kind)
