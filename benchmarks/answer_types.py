"""Answer type and medical type in three languages, 5-fold: `python -m benchmarks.answer_types`.

The questions are model-written and model-labelled, and a question's three languages stay in one fold. The yes-or-no
rule, which was developed on them, is also run on two sets that people wrote: mostly yes-or-no, and mostly open.
"""

from collections import Counter

from benchmarks.data import rows
from benchmarks.ely import FOLDS, open_toolkit
from classifier.answer_types import classify_answer, types_by
from classifier.question import AnswerType
from classifier.training.answer_types import fit_heads, read_examples


def main() -> None:
    examples = read_examples(open_toolkit())
    right: Counter[tuple[str, str]] = Counter()
    for fold in range(FOLDS):
        heads = fit_heads([example for example in examples if example.group % FOLDS != fold])
        for example in examples:
            if example.group % FOLDS == fold:
                answer, medical = types_by(*heads, example.text, example.language, example.task)
                right[example.language, "answer"] += answer == example.answer
                right[example.language, "medical"] += medical == example.medical
    count = len(examples) // 3
    print(f"{count} questions{'answer type':>16}{'medical type':>16}")
    for language in ("en", "fr", "it"):
        print(f"{language:13}{right[language, 'answer'] / count:16.3f}{right[language, 'medical'] / count:16.3f}")
    commonest = [
        max(Counter(getattr(example, kind) for example in examples).values()) for kind in ("answer", "medical")
    ]
    print(f"{'majority':13}" + "".join(f"{most / len(examples):16.3f}" for most in commonest))

    yes_or_no = [row["question"] for row in rows("abstracts/pubmedqa.jsonl.gz")]
    open_ended = [row["text"] for row in rows("questions/gard_types.jsonl") if row["type"] == "Information"]
    for name, texts in (
        ("PubMedQA titles (yes or no)", yes_or_no),
        ("GARD requests for information (open)", open_ended),
    ):
        share = sum(classify_answer(text, "en")[0] is AnswerType.BOOLEAN for text in texts) / len(texts)
        print(f"called boolean, of {len(texts)} {name}: {share:.3f}")


if __name__ == "__main__":
    main()
