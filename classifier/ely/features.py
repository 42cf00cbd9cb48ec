"""What the Ely model sees of a text: its words, its syntax, its concept classes and its meaning."""

import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np

from classifier.linear_head import Features
from classifier.meaning import MAX_TOKENS, meaning, question_clause
from medtext.concept import Kind, Mention
from medtext.encoder import Encoder

# Shipped and site-trained weights are tied to these patterns, so they do not follow medtext's tokenizer and stemmer.
_TOKEN = re.compile(r"[A-Z]{4,}(?![a-z])|[^\W\d_]+|\d+|\?")
_STEM_LETTERS = 6
_PAIRED_WORDS = 12
_CLASSES = frozenset(Kind) - {Kind.OTHER, Kind.PLACE, Kind.POPULATION, Kind.BEHAVIOUR, Kind.PHYSIOLOGY}

_meanwhile = ThreadPoolExecutor(2, "question-pattern")  # the encoder runs outside the interpreter's lock


def with_classes(text: str, mentions: Sequence[Mention]) -> str:
    """The lower-cased text with classes for concepts: "can DRUG cause SYMPTOM?"."""
    parts, position = [], 0
    for mention in sorted(mentions, key=lambda mention: mention.start):
        if mention.start >= position and mention.kind in _CLASSES:
            parts += [text[position : mention.start].lower(), f" {mention.kind.upper()} "]
            position = mention.end
    return " ".join("".join([*parts, text[position:].lower()]).split())


def word_cues(text: str) -> Iterator[str]:
    yield from (f"word {stem}" for stem in _stems(text.lower()))
    asked = _stems(question_clause(text).lower())
    yield from (f"asked {stem}" for stem in asked)
    yield from (f"pair {first} {second}" for first, second in pairwise(["^", *asked]))
    yield from (f"opens {' '.join(asked[:length])}" for length in (2, 3, 4))
    yield from (f"ending {word[-4:]}" for word in _TOKEN.findall(text.lower()) if len(word) > _STEM_LETTERS)


def class_cues(text: str, mentions: Sequence[Mention]) -> Iterator[str]:
    pattern = ["^", *_stems(question_clause(with_classes(text, mentions)))]
    classes = [token for token in pattern if token.isupper()]
    yield from (f"has {mention.kind}" for mention in mentions)
    yield f"classes {' '.join(classes[:3])}"
    yield from (f"pattern {first} {second}" for first, second in pairwise(pattern))
    yield from (f"pattern {' '.join(pattern[at : at + 3])}" for at in range(len(pattern) - 2))
    words = [token for token in pattern[1:] if not token.isupper()][:_PAIRED_WORDS]
    yield from (f"with {kind} {word}" for kind in classes[:2] for word in words)


def features_of(text: str, mentions: Sequence[Mention], encoder: Encoder) -> Features:
    """The encoder reads the text as typed, for its topic, and the bare pattern of its question, for its form."""
    pattern = question_clause(with_classes(text, mentions))
    form = _meanwhile.submit(encoder.encode, pattern, MAX_TOKENS)
    cues = [*word_cues(text), *class_cues(text, mentions)]
    return Features.of(cues, np.concatenate([meaning(text, encoder), form.result()]))


def _stems(text: str) -> list[str]:
    return ["0" if token.isdigit() else token[:_STEM_LETTERS] for token in _TOKEN.findall(text)]
