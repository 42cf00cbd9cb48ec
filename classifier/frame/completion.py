"""Names that are interrupted or left unfinished: "varicella (chickenpox) vaccine", "her hepatitis B series"."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from msgspec.structs import replace

from classifier.privacy.lexicon import is_common_word, is_generic, is_given_name, is_listed_name
from classifier.words import cue, cue_after, cue_before
from medtext.concept import DISORDERS, Concept, Kind, Mention, Span
from medtext.vocabulary import Vocabulary
from medtext.words import is_everyday_word, is_stop_word

if TYPE_CHECKING:
    from medtext.toolkit import Toolkit


def whole_mentions(text: str, toolkit: "Toolkit", senses: Mapping[str, str]) -> list[Mention]:
    mentions = list(toolkit.find_concepts(text, senses))
    unbroken = cue("interruption").sub(lambda found: " " * len(found[0]), text)
    if unbroken != text:
        across = [one for one in toolkit.find_concepts(unbroken, senses) if one.of(unbroken) != one.of(text)]
        mentions = _preferring(across, mentions)
    mentions = [part for mention in mentions for part in _parts(text, mention, toolkit.vocabulary)]
    mentions = _preferring(list(_vaccines(text, mentions, toolkit.vocabulary)), mentions)
    return _preferring(list(_eponyms(text, mentions, toolkit.vocabulary)), mentions)


def _preferring(longer: list[Mention], mentions: list[Mention]) -> list[Mention]:
    """Each longer name in place of the mentions within it, unless it would cut one in two."""
    whole = [new for new in longer if all(new.holds(old) for old in mentions if new.overlaps(old))]
    kept = [old for old in mentions if not any(new.holds(old) for new in whole)]
    return sorted([*whole, *kept], key=lambda mention: mention.start)


def _parts(text: str, mention: Mention, vocabulary: Vocabulary) -> list[Mention]:
    """MeSH has "agitation in dementia" whole, but few studies put it so. Each condition is sought by itself."""
    first, _, second = mention.of(text).partition(" in ")
    concepts = [vocabulary.lookup(first), vocabulary.lookup(second)] if second else []
    spans = ((mention.start, mention.start + len(first)), (mention.end - len(second), mention.end))
    parts = [
        replace(mention, start=start, end=end, id=concept.id, name=concept.name, kind=concept.kind)
        for concept, (start, end) in zip(concepts, spans, strict=False)
        if concept and concept.kind in DISORDERS
    ]
    return parts if len(parts) == 2 else [mention]


def _vaccines(text: str, mentions: list[Mention], vocabulary: Vocabulary) -> Iterator[Mention]:
    for germ in (mention for mention in mentions if mention.kind in (Kind.DISEASE, Kind.ORGANISM)):
        if noun := cue_after("vaccine_noun", text, germ.end):
            typed = germ.of(text)
            if vaccine := vocabulary.lookup(f"{typed} vaccine") or vocabulary.lookup(f"{typed} toxoid"):
                yield Mention(germ.start, noun.end(), vaccine.id, vaccine.name, vaccine.kind, germ.negated)


def _eponyms(text: str, mentions: list[Mention], vocabulary: Vocabulary) -> Iterator[Mention]:
    for name, disease in (*_double_eponyms(text, vocabulary), *_bare_eponyms(text, vocabulary)):
        if disease and not any(mention.holds(name) for mention in mentions):
            is_denied = bool(cue_before("denied", text, name.start))
            yield Mention(name.start, name.end, disease.id, disease.name, disease.kind, is_denied)


def _double_eponyms(text: str, vocabulary: Vocabulary) -> Iterator[tuple[Span, Concept | None]]:
    """ "He has Sturge-Weber". Two surnames that together name a disease, where a disease is expected, are nobody's."""
    hyphenated = [Span(*found.span(found.lastindex or 0)) for found in cue("double_eponym").finditer(text)]
    others = [Span(*found.span(1)) for found in cue("two_words").finditer(text) if _are_surnames(found[2], found[3])]
    for name in dict.fromkeys([*hyphenated, *others]):
        yield name, vocabulary.lookup(f"{name.of(text)} syndrome") or vocabulary.lookup(f"{name.of(text)} disease")


def _are_surnames(first: str, last: str) -> bool:
    """With no hyphen, or at the start of a text, "Mallory Weiss" may well be the patient."""
    return not (is_given_name(first) or is_common_word(first) or is_common_word(last))


def _bare_eponyms(text: str, vocabulary: Vocabulary) -> Iterator[tuple[Span, Concept | None]]:
    """ "Wegener's" and "marfans". A patient may have the name, so it must own nothing, as in "Turner's?"."""
    for found in cue("possessive").finditer(text):
        name, is_marked = found[1], "'" in found[0]
        if is_generic(name) or is_stop_word(name) or (not is_marked and is_everyday_word(name)):
            continue
        if cue_before("likened", text, found.start()) or (not is_marked and is_listed_name(found[0])):
            continue
        is_its_care = not is_listed_name(name) and cue_after("care_after", text, found.end())
        if is_its_care or cue_after("ends_a_phrase", text, found.end()):
            yield Span(*found.span()), vocabulary.disease_named_after(name)
