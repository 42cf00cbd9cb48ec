"""Two ways of giving one drug: "oral vs iv antibiotics"."""

import re

from msgspec.structs import replace

from classifier.frame.lists import distinct
from classifier.question import Frame, Term
from classifier.words import cue


def with_routes_compared(text: str, frame: Frame) -> Frame:
    """The first route narrows the drug, and the second is the comparison. Elsewhere a route only ranks studies."""
    found = cue("two_routes").search(text)
    agents = distinct(term for term in (*frame.intervention, *frame.comparison) if not _is_a_route(term))
    if not found or len(agents) != 1 or not _are_rivals(found, frame):
        return frame
    drug, first, second = agents[0], Term(found["first"]), Term(found["second"])
    name = " ".join(word for word in drug.text.split() if not _is_a_route(Term(word)))
    details = (first, *(term for term in drug.narrowed_by if not _is_a_route(term))) if drug.concept_id else ()
    return replace(
        frame,
        intervention=(replace(drug, text=f"{first.text} {name}", narrowed_by=details),),
        comparison=(second,),
        modifiers=distinct(frame.modifiers, unless=(first, second)),
        together=False,
    )


def _are_rivals(routes: re.Match[str], frame: Frame) -> bool:
    """Not in "oral or vaginal thrush", nor in "does oral or topical terbinafine cause hepatitis"."""
    is_a_site = any(routes["second"] in term.text.split() for term in frame.problem)
    return not is_a_site and not (routes["link"] == "or" and frame.outcome)


def _is_a_route(term: Term) -> bool:
    return bool(cue("route").fullmatch(term.text))
