"""What abstracts show of medical usage: which words belong together, and what abbreviations stand for."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from classifier.privacy.lexicon import is_common_word, pair_key
from classifier.words import cue
from medtext.concept import Kind
from medtext.definitions import find_definitions
from medtext.phrases import phrase_key
from medtext.toolkit import Toolkit
from medtext.words import is_stop_word

PAIR = re.compile(r"\b([A-Za-z]{2,})(?=(?:'s)?([ -])([A-Za-z]{2,})\b)")
SHORT_FORM = re.compile(r"(?=(?:.*[A-Z]){2})[A-Za-z]{3,7}")
LONG_FORM = re.compile(r"(?:[A-Z]?[a-z']+[ -]){0,5}[a-z]+")
FEWEST_ABSTRACTS, FEWEST_DEFINITIONS = 2, 2
ABOVE_CHANCE = 8  # how many times as often as chance would put two words together
SURE_DEFINITIONS, SURE_SHARE = 3, 0.9
MOST_SENSES = 3
ASKED_ABOUT = (Kind.DISEASE, Kind.SYMPTOM, Kind.DRUG, Kind.PROCEDURE, Kind.TEST, Kind.DEVICE)


def collocations(abstracts: Sequence[str], namesakes: Collection[str]) -> set[str]:
    """Pairs with a name in them: "chest wall" in lower case, and eponyms such as "Bishop score" or "Child-Pugh"."""
    pairs = Counter(pair for abstract in abstracts for pair in set(PAIR.findall(abstract)))
    uses: Counter[str] = Counter()
    for (left, _, _), count in pairs.items():
        uses[left.lower()] += count
    total, plain, eponyms = uses.total(), Counter[tuple[str, str]](), Counter[str]()
    for (left, _, right), count in pairs.items():
        if is_stop_word(left) or is_stop_word(right):
            continue
        if right.islower() and is_common_word(left):
            plain[left.lower(), right] += count
        if (
            left.istitle()
            and cue("named_thing").fullmatch(right)
            and (left.lower() in namesakes or not is_common_word(left))
        ):
            eponyms[pair_key(left, right)] += count
    doubles = Counter(pair_key(*pair) for abstract in abstracts for pair in set(cue("two_inventors").findall(abstract)))
    return {
        pair_key(left, right)
        for (left, right), count in plain.items()
        if (left in namesakes or right in namesakes)
        and count >= max(FEWEST_ABSTRACTS, ABOVE_CHANCE * uses[left] * uses[right] / total)
    } | {key for key, count in (eponyms + doubles).items() if count >= FEWEST_ABSTRACTS}


def abbreviations(abstracts: Sequence[str], toolkit: Toolkit) -> Iterator[str]:
    """Those that the vocabulary lacks: the short form, whether authors agree on it, and its clinical senses."""
    senses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for abstract in abstracts:
        for short, long in find_definitions(abstract).items():
            if SHORT_FORM.fullmatch(short):
                sense = long.of(abstract)
                is_opening = sense[1:].islower() and is_common_word(sense.replace("-", " ").split()[0])
                senses[short][sense.lower() if is_opening else sense] += 1
    for short, spellings in senses.items():
        if spellings.total() < FEWEST_DEFINITIONS or is_common_word(short) or toolkit.find_concepts(short):
            continue
        usual = {_meaning(sense, toolkit): sense for sense, _ in reversed(spellings.most_common())}
        counts = Counter(usual[_meaning(sense, toolkit)] for sense in spellings.elements())
        if clinical := [sense for sense, _ in counts.most_common() if _is_clinical(sense, toolkit)][:MOST_SENSES]:
            is_sure = counts[clinical[0]] >= max(SURE_DEFINITIONS, SURE_SHARE * counts.total())
            yield "\t".join([short, "sure" if is_sure else "unsure", *clinical])


def _meaning(sense: str, toolkit: Toolkit) -> str:
    return " ".join(mention.id for mention in toolkit.find_concepts(sense)) or phrase_key(sense)


def _is_clinical(sense: str, toolkit: Toolkit) -> bool:
    """Hospitals and trials have capitals throughout. A lone word that is no drug is usually a name cut short."""
    kinds = ASKED_ABOUT if " " in sense else (Kind.DRUG,)
    return bool(LONG_FORM.fullmatch(sense)) and any(one.kind in kinds for one in toolkit.find_concepts(sense))
