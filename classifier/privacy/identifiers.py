"""Everything in a text that could identify somebody: names, places, dates and numbers."""

from collections.abc import Sequence

from classifier.privacy.names import find_names
from classifier.privacy.persons import named_and_doubtful
from classifier.privacy.places import find_places
from classifier.privacy.wording import Wording
from classifier.words import cue
from medtext.concept import Kind, Mention, Span
from medtext.encoder import Encoder


class Identifier(Span, frozen=True):
    reason: str  # as in `HeldBack`


def find_identifiers(text: str, mentions: Sequence[Mention], encoder: Encoder) -> list[Identifier]:
    """In order, and none overlapping. A word that may or may not be a name has the reason "unknown"."""
    wording = Wording(text, mentions)
    found = [Identifier(*m.span(), reason) for reason in ("date", "number") for m in cue(reason).finditer(text)]
    places = [*(mention for mention in mentions if mention.kind is Kind.PLACE), *find_places(wording)]
    found += [Identifier(place.start, place.end, "place") for place in places]
    found += [Identifier(name.start, name.end, "name") for name in find_names(wording)]
    named, doubtful = named_and_doubtful(wording, encoder)
    sure = _merged(text, [*found, *(Identifier(word.start, word.end, "name") for word in named)])
    hidden = {at for one in sure for at in range(one.start, one.end)}
    unsure = [Identifier(word.start, word.end, "unknown") for word in doubtful if word.start not in hidden]
    return sorted([*sure, *unsure], key=lambda one: one.start)


def _merged(text: str, found: list[Identifier]) -> list[Identifier]:
    merged: list[Identifier] = []
    for one in sorted(found, key=lambda one: (one.start, -one.end)):
        last = merged[-1] if merged else None
        if last and (one.start < last.end or (one.reason == last.reason and text[last.end : one.start] in " -")):
            merged[-1] = Identifier(last.start, max(last.end, one.end), last.reason)
        else:
            merged.append(one)
    return merged
