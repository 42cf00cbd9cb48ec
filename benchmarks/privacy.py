"""How often a name could reach PubMed, and how often a word is held back for nothing.

    python -m benchmarks.privacy [FIRST_SEED]

Each model-written text gets five names in each of lower case, title case and capitals: plain names from the 1990 US
Census, and names that are also words, drawn evenly, so that Pass and Honey are as frequent as Brown. A name that is
an everyday clinical word, with no capital to show it, is counted apart: "PT RASH PNEUMONIA" may well be about a rash.
The baselines are a capital inside a sentence, and a list of names. None of the texts or real questions was trained on.
"""

import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.data import DATA
from benchmarks.throwaway import models_folder
from classifier.analyser import Analyser, BadQuestion
from classifier.ely import ElyClassifier
from classifier.privacy.lexicon import in_literature, is_common_word, is_listed_name
from classifier.privacy.outgoing import missed_words
from classifier.question import SLOTS, Question
from classifier.training.alarm import real_questions
from classifier.words import word_list
from medtext.concept import Kind
from medtext.datafiles import lines
from medtext.toolkit import Toolkit
from medtext.vocabulary import Vocabulary
from retrieval.facets import Facet, pubmed_query
from retrieval.pubmed_syntax import render

CASES = (str.lower, str, str.upper)
DRAWS, FIRST_SEED = 5, 11
CLINICAL = (Kind.DISEASE, Kind.SYMPTOM, Kind.ANATOMY, Kind.PHYSIOLOGY, Kind.DRUG, Kind.PROCEDURE, Kind.POPULATION)


def written() -> tuple[list[str], list[str]]:
    """Texts with a place for a name, and texts with a word that only looks like one."""
    texts = lines(Path(__file__).with_name("named_texts.txt"))
    return texts[: texts.index("---")], texts[texts.index("---") + 1 :]


def with_names(texts: list[str], names: list[str], seed: int) -> Iterator[tuple[str, str]]:
    draw = random.Random(seed)
    for text in texts:
        for case in CASES:
            name = draw.choice(names)
            if name not in text.lower():
                yield case(text.replace("@", name.title())), name


def is_sent(question: Question, word: str, vocabulary: Vocabulary) -> bool:
    """In any query that its terms could make, the headings and synonyms included."""
    terms = [term for one in question.questions for slot in SLOTS for term in getattr(one.pico, slot)]
    terms = [one for term in terms for one in (term, *term.narrowed_by)]
    query = render(pubmed_query(Facet("any", tuple(terms)), vocabulary))
    return bool(re.search(rf"\b{word}\b", query, re.IGNORECASE))


def reads_as_clinical(text: str, name: str, vocabulary: Vocabulary) -> bool:
    concept = vocabulary.lookup(name)
    is_clinical = name in word_list("clinical") or (concept is not None and concept.kind in CLINICAL)
    return is_clinical and in_literature(name) and not has_a_capital(text, name)


def has_a_capital(text: str, name: str) -> bool:
    return f" {name.title()}" in text


def name_groups() -> dict[str, list[str]]:
    listed = sorted(name for name in word_list("given_names") | word_list("surnames") if len(name) > 2)
    return {
        "plain names": [name for name in listed if not is_common_word(name)],
        "given names that are words": [
            name for name in listed if name in word_list("given_names") and is_common_word(name)
        ],
        "surnames that medical authors use as words": [name for name in listed if in_literature(name)],
        "rare surnames, nicknames and towns that are words": sorted(
            name for name in word_list("namesakes") if len(name) > 2 and not is_listed_name(name)
        ),
    }


def cost(analyser: Analyser, text: str) -> str:
    try:
        parts = analyser.analyse(text).questions
    except BadQuestion:
        parts = ()
    if any(one.is_misspelt for one in parts):
        return "stopped, and a spelling offered"
    if any(one.unknown for one in parts):
        return "answered only by studies that have an unknown word"
    return (
        "searched on PubMed without a plain word" if any(any(missed_words(one.pico)) for one in parts) else "sent whole"
    )


def main(first_seed: int = FIRST_SEED) -> None:
    toolkit, (named, nameless) = Toolkit(models_folder()), written()
    analyser = Analyser(toolkit, ElyClassifier(toolkit))
    for group, names in name_groups().items():
        texts = [one for draw in range(DRAWS) for one in with_names(named, names, first_seed + draw)]
        sent = [(text, name) for text, name in texts if is_sent(analyser.analyse(text), name, toolkit.vocabulary)]
        alike = sum(reads_as_clinical(*one, toolkit.vocabulary) for one in sent)
        unmarked = sum(not has_a_capital(*one) for one in texts)
        print(
            f"Sent, of {len(texts)} {group}: {len(sent) - alike}, and {alike} clinical words  (no capital: {unmarked})"
        )
    words = [(re.findall(r"\[(\w+)\]", text)[0], analyser.analyse(re.sub(r"[][]", "", text))) for text in nameless]
    held = sum(any(one.has(word) for one in question.held_back) for word, question in words)
    listed = sum(is_listed_name(word) for word, _ in words)
    print(f"Held back, of {len(words)} words that look like names: {held}  (a list of names holds {listed})")
    real = real_questions(DATA / "questions", held_out=True)
    for outcome, count in Counter(cost(analyser, text) for text in real).most_common():
        print(f"Of {len(real)} real questions, {outcome}: {count / len(real):.3f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
