"""Cohort search on the ACI-Bench visit notes (Yim and colleagues): `python -m benchmarks.cohort [--topics]`.

A topic is a complaint that at least three visits list, alone, with a sex, or with an age limit. A visit is relevant if
one of its complaint fields holds the topic's words and its own sex or age field agrees. Only the notes are searched.
`--topics` prints how the 35 TREC Medical Records 2011 descriptions are understood.
"""

import re
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

import tantivy

from benchmarks.data import rows
from evidence.cohort.description import parse_description
from evidence.cohort.notes import read_charts
from evidence.cohort.profile import Profile, read_profile
from evidence.cohort.search import CohortSearch, Switches
from evidence.cohort.wording import understood_as
from medtext.toolkit import Toolkit

Visit = dict[str, Any]
FORMS = ("alone", "with a sex", "with an age")


class Topic(NamedTuple):
    form: str
    text: str
    relevant: set[str]


def complaints(visit: Visit) -> set[str]:
    listed = f"{visit['chief_complaint']};{visit['other_complaints']}".lower().split(";")
    return {one.strip() for one in listed} - {"", "none"}


def age(visit: Visit) -> float | None:
    return float(visit["age"]) if re.fullmatch(r"[\d.]+", visit["age"].strip()) else None


def topics(visits: list[Visit]) -> Iterator[Topic]:
    counts = Counter(one for visit in visits for one in complaints(visit))
    for complaint in sorted(one for one, count in counts.items() if count >= 3):
        have = [v for v in visits if any(re.search(rf"\b{re.escape(complaint)}\b", one) for one in complaints(v))]
        for form, people, chosen in (
            (FORMS[0], "patients", have),
            (FORMS[1], "women", [v for v in have if v["sex"].strip() == "female"]),
            (FORMS[1], "men", [v for v in have if v["sex"].strip() == "male"]),
            (FORMS[2], "patients over 55", [v for v in have if (age(v) or 0) > 55]),
            (FORMS[2], "patients under 55", [v for v in have if (age(v) or 55) < 55]),
        ):
            if len(chosen) >= 2:
                yield Topic(form, f"{people} with {complaint}", {visit["id"] for visit in chosen})


def bm25(visits: list[Visit]) -> Callable[[str], list[str]]:
    schema = tantivy.SchemaBuilder().add_text_field("id", stored=True).add_text_field("note", tokenizer_name="en_stem")
    index = tantivy.Index(schema.build())
    writer = index.writer(num_threads=1)
    for visit in visits:
        writer.add_document(tantivy.Document(id=visit["id"], note=visit["note"]))
    writer.commit()
    index.reload()
    searcher = index.searcher()

    def rank(text: str) -> list[str]:
        query = index.parse_query(re.sub(r"\W+", " ", text), ["note"])
        return [searcher.doc(address)["id"][0] for _, address in searcher.search(query, len(visits)).hits]

    return rank


def in_the_notes_words(text: str) -> str:
    """A stronger baseline query: no filler, and "female" for "women"."""
    text = re.sub(r"\bmen\b", "man male", re.sub(r"\bwomen\b", "woman female", text))
    return re.sub(r"\b(?:patients|with)\b", " ", text)


def curbside(toolkit: Toolkit, profiles: list[Profile], switches: Switches, text: str) -> list[str]:
    search = CohortSearch(parse_description(text, toolkit), toolkit.vocabulary, switches)
    return [patient.id for patient in search.rank(profiles)]


def r_precisions(all_topics: list[Topic], rank: Callable[[str], list[str]]) -> list[float]:
    """The mean for each form of topic, then the mean of those."""
    scores = [
        len(one.relevant.intersection(rank(one.text)[: len(one.relevant)])) / len(one.relevant) for one in all_topics
    ]
    means = [mean(score for score, one in zip(scores, all_topics, strict=True) if one.form == form) for form in FORMS]
    return [*means, mean(means)]


def main() -> None:
    from cds.settings import CURBSIDE_MODELS

    toolkit = Toolkit(CURBSIDE_MODELS)
    if "--topics" in sys.argv:
        for row in rows("notes/cohort_topics.jsonl"):
            print(row["text"], "\n   ", "; ".join(understood_as(parse_description(row["text"], toolkit))))
        return
    visits = rows("notes/visits.jsonl")
    with tempfile.TemporaryDirectory() as folder:
        for visit in visits:
            Path(folder, f"{visit['id']}.txt").write_text(visit["note"], "utf-8")
        profiles = [read_profile(chart, toolkit) for chart in read_charts(Path(folder), print)]
    all_topics = list(topics(visits))
    print("Topics:", dict(Counter(topic.form for topic in all_topics)))
    print(f"{'R-precision':34}" + "".join(f"{name:>13}" for name in (*FORMS, "mean", "times BM25")))
    as_typed = bm25(visits)
    baseline = r_precisions(all_topics, as_typed)
    reworded = r_precisions(all_topics, lambda text: as_typed(in_the_notes_words(text)))
    for name, scores in (("BM25", baseline), ("BM25, query reworded", reworded)):
        print(f"{name:34}" + "".join(f"{score:13.3f}" for score in (*scores, scores[-1] / baseline[-1])))
    for sum_scoring, icd, negation in product((False, True), (True, False), (True, False)):
        scores = r_precisions(all_topics, partial(curbside, toolkit, profiles, Switches(sum_scoring, icd, negation)))
        name = f"{'sum' if sum_scoring else 'distinct'}, {'' if icd else 'no '}ICD, {'' if negation else 'no '}negation"
        print(f"{name:34}" + "".join(f"{score:13.3f}" for score in (*scores, scores[-1] / baseline[-1])))


if __name__ == "__main__":
    main()
