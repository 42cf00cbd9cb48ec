"""French and Italian against English: 50 model-translated inquiries through the pipeline, on the `indexed` library.

    python -m benchmarks.languages

The baseline ranks the same records for the untranslated question, as if it were English. No human-labelled French or
Italian set is at hand.
"""

from collections.abc import Mapping
from pathlib import Path
from unittest.mock import patch

from benchmarks.data import rows
from benchmarks.inquiries import inside, judgments, library_site, parser, rankings, topics
from classifier.languages import detect_language
from evidence.evaluation import evaluate
from medtext.errors import CurbsideError

Run = dict[str, tuple[str, ...]]


def translations() -> dict[str, dict[str, str]]:
    lines = Path(__file__).with_name("translated_inquiries.txt").read_text(encoding="utf-8").splitlines()
    table, english = [line.split("|") for line in lines if not line.startswith("#")], topics()
    return {
        "en": {topic: english[topic] for topic, _, _ in table},
        "fr": {topic: french for topic, french, _ in table},
        "it": {topic: italian for topic, _, italian in table},
    }


def ranked(texts: Mapping[str, str]) -> Run:
    """A question that is refused scores nothing."""
    run: Run = {}
    for topic, text in texts.items():
        try:
            run |= rankings({topic: text}, limit=10)
        except CurbsideError:
            run[topic] = ()
    return run


def runs(texts: Mapping[str, Mapping[str, str]]) -> dict[str, Run]:
    translated = {language: ranked(questions) for language, questions in texts.items()}
    with patch("classifier.enquiry.detect_language", return_value="en"):
        return translated | {f"{language}, untranslated": ranked(texts[language]) for language in ("fr", "it")}


def print_detection(texts: Mapping[str, Mapping[str, str]]) -> None:
    english = [row["short"] for row in rows("questions/ely.jsonl") if row["short"]]
    english += [row["text"] for row in rows("questions/medication.jsonl")]
    english += [row[field] for row in rows("questions/ohsumed.jsonl") for field in ("question", "context")]
    sets = [
        ("en", "questions", english),
        *((language, "inquiries", list(texts[language].values())) for language in texts),
    ]
    for language, name, questions in sets:
        right = sum(detect_language(question) == language for question in questions)
        print(f"detected as {language}: {right} of {len(questions)} {name}")


def main() -> None:
    homes, texts = parser(__doc__).parse_args().homes, translations()
    cited = {topic: judgments()[topic] for topic in texts["en"]}
    found = inside(library_site(homes, "indexed"), runs, texts)
    scores = {name: evaluate(run, cited).mean() for name, run in found.items()}
    print(f"{'':18}nDCG@10  share of English")
    for name, score in scores.items():
        print(f"{name:18}{score:7.3f}{score / scores['en']:7.2f}")
    print_detection(texts)


if __name__ == "__main__":
    main()
