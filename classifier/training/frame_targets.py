"""A labelled question as the tags that each of its tokens may have."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from classifier.enquiry import Enquiry
from classifier.frame.lists import identity
from classifier.frame.tagger import Inputs, Tag, inputs_of
from classifier.frame.tokens import Token, read_tokens
from classifier.passage import Role
from classifier.question import Corrections
from classifier.training.frame_labels import Labelled
from medtext.toolkit import Toolkit

UNKNOWN_JOIN = -1


class Example(Struct, frozen=True):
    inputs: Inputs
    allowed: NDArray[np.bool_]  # the tags that each token may have
    joins: NDArray[np.float32]  # whether it continues the term of the one before


def example_of(labelled: Labelled, toolkit: Toolkit) -> Example:
    enquiry = Enquiry(labelled.text, toolkit, Corrections())
    setting = enquiry.decomposition.setting(0, enquiry.passage)
    tokens = read_tokens(setting, enquiry.parse)
    typed = [enquiry.in_source(token) for token in tokens]
    allowed = np.zeros((len(tokens), len(Tag)), bool)
    allowed[:, Tag.NONE] = True
    allowed[:, Tag.POPULATION] = [_may_be_a_group(token) for token in tokens]
    joins = np.full(len(tokens), UNKNOWN_JOIN, np.float32)
    for label in sorted(labelled.labels, key=lambda label: label.is_required):
        places = [[at for at, place in enumerate(typed) if span.overlaps(place)] for span in label.spans]
        named = {_key(tokens[at]) for found in places for at in found} - {""}
        for at, token in enumerate(tokens):  # any mention of a term stands for every other
            if allowed[at, Tag.NONE] and (_key(token) in named or any(at in found for found in places)):
                allowed[at, label.tag] = True
        if label.is_required and (taught := next(filter(None, places), None)):
            allowed[taught] = [tag is label.tag for tag in Tag]
            joins[taught] = [at != taught[0] for at in taught]
    return Example(inputs_of(tokens, setting, toolkit.encoder), allowed, joins)


def _may_be_a_group(token: Token) -> bool:
    return bool(token.unit and token.unit.role is Role.POPULATION)


def _key(token: Token) -> str:
    return identity(token.unit.term) if token.unit else ""
