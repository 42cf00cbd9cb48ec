"""Rebuilds the model of where a person stands: `python -m classifier.training.persons MODELS QUESTIONS_FOLDER`.

A name can stand wherever "she" or "this patient" does, so real questions teach it with no labels (those that
`alarm.py` credits). Model-written texts add the ways in which names are used and pronouns are not.
"""

import random
import re
import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from classifier.linear_head import Features, LinearHead
from classifier.privacy.persons import WEIGHTS, place_features
from classifier.privacy.wording import Wording
from classifier.training.alarm import real_questions, written_texts
from classifier.training.fitting import common_keys, cue_matrix, vector_matrix
from medtext.toolkit import Toolkit

SOMEBODY = "Somebodyx"
A_PERSON = re.compile(
    r"\b(?:s?he|him|her(?= (?:an?|the|to|on|for|with|in|off|about|that)\b|[,.?])|"
    r"(?:this|the|my|our|a) (?:\d+-\w+-old )?(?:patient|pt|man|woman|child|boy|girl|baby|lady))\b(?!['/-])",
    re.IGNORECASE,
)
WRITTEN_WEIGHT, PERSON_WEIGHT = 4.0, 2.0
LONG_TEXT = 100  # characters; fewer of a longer text's things are taken, as they teach little
DESCRIBED = 0.6
STRENGTH = 5.0


def places(wording: Wording) -> Iterator[tuple[int, int, bool]]:
    """The first and last word of each name or thing, and whether it is a name. A concept's first word counts too."""
    for _, run in groupby(enumerate(wording.words), lambda pair: pair[1].mention or pair[0]):
        (first, word), *rest = run
        if word.text == SOMEBODY or not (word.is_plain or word.is_capital or word.is_a_role):
            yield from ((first, last, word.text == SOMEBODY) for last in sorted({first, first + len(rest)}))


def examples(text: str, share: float, toolkit: Toolkit, draw: random.Random) -> Iterator[tuple[Features, bool]]:
    """Every name, and a share of the things. Some concepts also get a word that describes them: "brown rice"."""
    wording = Wording(text, toolkit.find_concepts(text))
    for first, last, is_person in places(wording):
        if is_person or draw.random() < share:
            yield place_features(wording, first, last, toolkit.encoder), is_person
            word = wording.words[first]
            if word.mention and first and wording.words[first - 1].is_plain and draw.random() < DESCRIBED:
                longer = f"{text[: word.start]}such {text[word.start :]}"
                described = Wording(longer, toolkit.find_concepts(longer))
                yield place_features(described, first, first, toolkit.encoder), False


def main(models: Path, questions: Path) -> None:
    toolkit, draw = Toolkit(models), random.Random(0)
    texts = [(text.replace("@", SOMEBODY), WRITTEN_WEIGHT, 1.0) for text in written_texts("person_examples.txt")]
    nameless = [*written_texts("frame_examples.txt"), *written_texts("frame_everyday_examples.txt")]
    for text in (*real_questions(questions, held_out=False), *nameless):
        texts.append((A_PERSON.sub(SOMEBODY, text, 1), 1.0, 0.08 if len(text) > LONG_TEXT else 0.4))
    found = [(*one, weight) for text, weight, share in texts for one in examples(text, share, toolkit, draw)]
    rows, are_persons = [row for row, _, _ in found], [is_person for _, is_person, _ in found]
    weights = [weight * (PERSON_WEIGHT if is_person else 1) for _, is_person, weight in found]
    keys = common_keys(rows, at_least=2)
    matrix = sparse.hstack([cue_matrix(rows, keys), vector_matrix(rows)], format="csr")
    model = LogisticRegression(C=STRENGTH, solver="liblinear", random_state=0).fit(matrix, are_persons, weights)
    of_cues, of_state = np.split(model.coef_.T.astype(np.float32), [len(keys)])
    head = LinearHead(("person",), keys, of_cues.astype(np.float16), of_state, model.intercept_.astype(np.float32))
    WEIGHTS.write_bytes(head.to_bytes())


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
