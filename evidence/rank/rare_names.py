"""The rare words in the name of a text's condition.

A frame may keep only "myopathy" of "trabecular fiber myopathy", or only "cancer" of "this cancer". Papers on the
common condition would then pass for answers about the rare one, so an answer must name these words too.
"""

from classifier.question import Question, SubQuestion, Term
from evidence.rank.texts import word_of, word_set
from evidence.tried import tells_of_a_later_line
from medtext.concept import Kind
from medtext.vocabulary import Vocabulary
from medtext.words import is_everyday_word, is_stop_word, words
from retrieval.plan import Plan

# Rarities of words that are in fewer than about 15, and 50, abstracts of 10,000.
RARE, UNCOMMON = 6.5, 5.3
BROAD_DEPTH = 1  # a disease this near the root of MeSH, such as Neoplasms, may stand for the one named earlier


def rare_names(question: SubQuestion, whole: Question, plan: Plan, vocabulary: Vocabulary) -> tuple[Term, ...]:
    """A rare word that is part of a concept is given as that concept, so that its synonyms will do."""
    focus = whole.focus
    if focus is None or whole.language != "en":
        return ()
    framed = [term for facet in plan.essentials for term in facet.terms]
    if any(term.text.lower() not in whole.text.lower() for term in framed):
        return ()  # the user has put other words in the frame
    if focus.of(whole.text) not in question.text and any(_stands_alone(term, vocabulary) for term in framed):
        return ()
    found, excluded = [], {word for one in whole.patient.exclusions for word in word_set(one.term.text)}
    for span in filter(focus.holds, words(whole.text)):
        word = span.of(whole.text)
        says_it_failed = plan.tried and tells_of_a_later_line(word)  # "uncontrolled" is one of many ways to say so
        if says_it_failed or word_of(word) in excluded or _is_an_adverb(word):
            continue
        if word.isalpha() and not is_stop_word(word) and word_of(word).rarity >= UNCOMMON:
            mention = next((mention for mention in whole.concepts if mention.overlaps(span)), None)
            if not mention or word_of(word).rarity >= RARE:
                found.append(
                    Term(mention.of(whole.text), mention.id, mention.name, mention.kind) if mention else Term(word)
                )
    return tuple(dict.fromkeys(found))


def _is_an_adverb(word: str) -> bool:
    return word.endswith("ly") and is_everyday_word(word.removesuffix("ly"))


def _stands_alone(term: Term, vocabulary: Vocabulary) -> bool:
    concept = vocabulary.concept(term.concept_id or "")
    if concept is None or concept.kind not in (Kind.DISEASE, Kind.DRUG):
        return False
    return concept.kind is Kind.DRUG or all(tree.count(".") >= BROAD_DEPTH for tree in concept.trees)
