"""Phrases that a text names without asking about them."""

from collections.abc import Sequence

from msgspec.structs import replace

from classifier.passage import Phrase, Role
from classifier.words import cue, cue_after, cue_before
from medtext.concept import DISORDERS, Span


def with_asides_marked(text: str, phrases: Sequence[Phrase]) -> list[Phrase]:
    """Sets aside another name in brackets, "creatine kinase (CK, CPK)", and the B of "what, other than B, causes A"."""
    marked: list[Phrase] = []
    restated, until = Role.TOPIC, 0
    sources = [Span(*found.span()) for found in cue("organisation").finditer(text)]
    for phrase in phrases:
        is_another_name = phrase.start < until and phrase.role in (restated, Role.TOPIC, Role.UNKNOWN)
        is_ruled_out = phrase.role is Role.CONDITION and (
            cue_before("ruled_out_before", text, phrase.start) or _stands_for_a_tumour(text, phrase, marked)
        )
        phrase = _named_in_full(text, phrase, marked)
        if marked and marked[-1].background and text[marked[-1].end : phrase.start] == " for ":
            phrase = replace(phrase, background=True)  # "history of thyroidectomy for hyperthyroidism"
        is_a_source = phrase.role is not Role.CONDITION and any(map(phrase.overlaps, sources))
        marked.append(replace(phrase, excluded=True) if is_another_name or is_ruled_out or is_a_source else phrase)
        is_known = phrase.term.concept_id and phrase.role in (Role.CONDITION, Role.AGENT) and phrase.start >= until
        if is_known and (brackets := cue_after("bracketed", text, phrase.end)):
            is_measure = phrase.role is Role.CONDITION and phrase.term.kind not in DISORDERS
            restated, until = Role.AGENT if is_measure else phrase.role, brackets.end()
    return marked


def _stands_for_a_tumour(text: str, phrase: Phrase, earlier: Sequence[Phrase]) -> bool:
    """ "This cancer" is the one that was named before."""
    is_pointer = cue("any_tumour").fullmatch(phrase.term.text) and cue_before("this_kind_of", text, phrase.start)
    return bool(is_pointer) and any(one.is_usable and cue("named_tumour").search(one.term.text) for one in earlier)


def _named_in_full(text: str, phrase: Phrase, earlier: Sequence[Phrase]) -> Phrase:
    """After "vesicoureteral reflux", a bare "reflux" is the same thing."""
    if phrase.role is not Role.CONDITION or phrase.modifiers or cue_after("placed_after", text, phrase.end):
        return phrase
    ending = f" {phrase.term.text.lower()}"
    full = [one for one in earlier if one.role is Role.CONDITION and one.term.text.lower().endswith(ending)]
    is_apart = len(full) == 1 and full[0].is_usable and cue("sentence_break").search(text, full[0].end, phrase.start)
    is_short_for_it = is_apart and (cue_before("pointed_at", text, phrase.start) or full[0].background)
    return replace(phrase, term=full[0].term) if is_short_for_it else phrase
