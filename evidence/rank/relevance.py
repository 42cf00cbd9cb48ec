"""Whether a study may be shown as an answer. This is a safety decision, the same under every ranker."""

import re

import numpy as np
from numpy.typing import NDArray

from classifier.question import Term
from evidence.rank.pool import ABSTRACT, FINDING, HEADING, TITLE, Pool, Signals, term_words
from evidence.rank.rare_names import RARE
from evidence.rank.scoring import weigh
from evidence.rank.texts import Numbers
from evidence.rank.weights import single_rankers
from medtext.concept import DISORDERS, Kind, Mention
from retrieval.facets import Facet

Flags = NDArray[np.bool_]

# Cosines with the question.
LEAST_CLOSENESS = 0.32  # below this nothing answers it
PLAINLY_CLOSE = 0.6  # one mention is enough, however well others fit
SURELY_CLOSE = 0.65  # a rare word of the name may be put otherwise
# How far a study's fit may fall below the best near miss's; and how far, if no other study would be left.
MARGIN, WIDEST_MARGIN = 0.75, 3.5


def relevant(pool: Pool, signals: Signals) -> Flags:
    """It names the problem and the drug, and is about them."""
    if not pool.need.plan.essentials or pool.need.question.is_misspelt:
        return np.zeros(len(pool), bool)
    flags = (
        _is_about_them(pool, signals["other_disease"] > 0)
        & ~_is_about_a_lookalike(pool)
        & (pool.closeness >= LEAST_CLOSENESS)
    )
    for word in pool.need.question.unknown:  # letter for letter, since nothing is known of its other forms
        spelling = re.compile(rf"\b{re.escape(word)}s?\b", re.IGNORECASE)
        flags &= pool.each(bool(spelling.search(study.citation.text)) for study in pool.studies) > 0
    for term in pool.need.rare_names:
        naming = flags & (pool.term_counts[term].any(axis=1) | (pool.closeness >= SURELY_CLOSE))
        # A word that is merely uncommon is given up if no study has it, and the answer says so.
        if naming.any() or any(word.rarity >= RARE for word in term_words(term)):
            flags = naming
    if flags.all() or not flags.any():
        return flags
    # A study that fits the question far worse than one that lacks its terms shares only words with it.
    fit = weigh(signals, single_rankers()["fit"])
    near_miss = fit[~flags].max()
    least = float(np.clip(fit[flags].max(), near_miss - WIDEST_MARGIN, near_miss - MARGIN))
    return flags & ((fit >= least) | (pool.closeness >= PLAINLY_CLOSE))


def _is_about_them(pool: Pool, titled_otherwise: Flags) -> Flags:
    essentials = pool.need.plan.essentials
    named, dwelt_on, central = np.ones(len(pool), bool), np.ones(len(pool), bool), np.zeros(len(pool), bool)
    for facet in essentials:
        counts = sum(map(pool.facet_counts, _choices(pool, facet)), pool.facet_counts(facet))
        named &= counts.any(axis=1)
        central |= _is_central(counts)
        if facet.slot == "intervention" or facet is essentials[0]:
            dwelt_on &= _is_central(counts) | (counts[:, FINDING] > 0) | (counts[:, ABSTRACT] + counts[:, HEADING] > 1)
    subject = pool.facet_counts(essentials[0])
    if essentials[0].terms[0].kind is Kind.DISEASE:
        # When the title names another disease, this one needs more than a mention and a minor heading.
        named &= ~titled_otherwise | _is_central(subject) | (subject[:, FINDING] > 0) | (pool.closeness >= SURELY_CLOSE)
    dwelt_on |= pool.closeness >= PLAINLY_CLOSE
    named &= (central | (pool.closeness >= SURELY_CLOSE)) & dwelt_on
    return named


def _choices(pool: Pool, facet: Facet) -> list[Facet]:
    """In "are A or B preferred?", a trial of B is part of the answer. In "is A better than B?" it is not."""
    if facet.slot != "intervention":
        return []
    asked = pool.need.question.english.lower()
    return [
        other
        for other in pool.need.plan.facets
        if other.slot == "comparison" and f"{facet.terms[-1].text} or {other.terms[0].text}".lower() in asked
    ]


def _is_central(counts: Numbers) -> Flags:
    central: Flags = (counts[:, TITLE] > 0) | (counts[:, HEADING] > 1) | (counts[:, ABSTRACT] + counts[:, FINDING] > 2)
    return central


def _is_about_a_lookalike(pool: Pool) -> Flags:
    """Its title names a condition that is known to be mistaken for the question's, and not the question's own."""
    need = pool.need

    def is_mistaken(title: list[Mention]) -> bool:
        others = [mention for mention in title if mention.id in need.lookalikes]
        sorts, ends = {other.kind for other in others} | set(DISORDERS), {other.end + 1 for other in others}
        own = (one for one in title if one.id in need.concepts and one.kind in sorts and one.start not in ends)
        return bool(others) and not any(own)

    return pool.each(map(is_mistaken, pool.title_concepts)) > 0 if need.lookalikes else np.zeros(len(pool), bool)


def missing_terms(pool: Pool) -> list[tuple[Term, ...]]:
    """For each study, the frame's terms that it does not name. One of several alternatives is enough."""
    named = [(facet, pool.facet_counts(facet).any(axis=1).tolist()) for facet in pool.need.plan.facets]
    unnamed = [(term, rows) for facet, rows in named for term in facet.terms]
    words = [term for term in pool.need.rare_names if not term.concept_id and not _is_framed(pool, term)]
    unnamed += [(term, pool.term_counts[term].any(axis=1).tolist()) for term in words]
    return [tuple(term for term, rows in unnamed if not rows[row]) for row in range(len(pool))]


def _is_framed(pool: Pool, word: Term) -> bool:
    return any(word.text.lower() in term.text.lower() for facet in pool.need.plan.facets for term in facet.terms)
