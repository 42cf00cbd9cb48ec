"""Yes, no or maybe from a conclusion, on PubMedQA's test split: `python -m benchmarks.yes_no`."""

import time
from collections import Counter
from statistics import mean

from benchmarks.data import rows
from benchmarks.readings import row, shown
from evidence.read.stance import stance
from evidence.read.train.fitting import folds
from evidence.read.train.stance import conclusion, train


def main() -> None:
    every = rows("abstracts/pubmedqa.jsonl.gz")
    questions = [question for question in every if question["split"] == "test"]
    majority = Counter(question["answer"] for question in every if question["split"] == "train").most_common(1)[0][0]
    started = time.process_time()
    answers = [stance(question["question"], conclusion(question)) for question in questions]
    milliseconds = 1000 * (time.process_time() - started) / len(questions)
    right = [answer.label == question["answer"] for answer, question in zip(answers, questions, strict=True)]
    row(f"{len(questions)} questions", ["accuracy"])
    row(f"Curbside ({milliseconds:.1f} ms each)", [mean(right)])
    row("majority", [mean(question["answer"] == majority for question in questions)])
    placed = [
        (stance(question["question"], conclusion(question), model=model), question["answer"])
        for training, held_out in folds(every)
        for model in [train(training)]
        for question in held_out
    ]
    sure = [found.label if found.sure and found.label != "maybe" else None for found, _ in placed]
    shown("Placed on a side, all splits in five folds", sure, [found.label == answer for found, answer in placed])


if __name__ == "__main__":
    main()
