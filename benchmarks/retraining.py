"""Whether a site's 200 corrections help it and harm nobody: `python -m benchmarks.retraining`.

The last questions of the collection come from paediatric services. They play the site: a head is trained without them, 200
of them are then labelled, and the head is retrained from its weights alone. "Elsewhere" is a fold of the other questions
that neither head has seen. The baseline is a model fitted to the site's labels only.
"""

import random
from collections.abc import Sequence
from statistics import mean

from benchmarks.ely import baseline, fold_of, open_toolkit, read_examples, without_twins
from classifier.ely.retraining import Labelled, compare, retrain
from classifier.training.ely import features_by_text, fit_head
from classifier.training.ely_data import Example, Origin

SITE_QUESTIONS = 600
CORRECTIONS = 200


def labelled(examples: Sequence[Example]) -> list[Labelled]:
    return [Labelled(example.text, example.code) for example in examples]


def main() -> None:
    toolkit, examples = open_toolkit(), read_examples()
    coded = [example for example in examples if example.origin is Origin.COLLECTION]
    site_ids = set(sorted({example.question_id for example in coded})[-SITE_QUESTIONS:])
    site = [example for example in coded if example.question_id in site_ids and example.form == "original"]
    elsewhere = [example for example in coded if example.question_id not in site_ids and fold_of(example) == 4]
    unseen = site_ids | {example.question_id for example in elsewhere}
    train = without_twins([example for example in examples if example.question_id not in unseen], site + elsewhere)
    shipped = fit_head(train, features_by_text(train, toolkit)).to_bytes()
    print(f"{'':30}{'before':>8}{'after':>8}{'fixed':>7}{'broken':>7}{'site labels alone':>19}")
    for seed in range(3):
        shuffled = random.Random(seed).sample(site, len(site))
        corrections, others = shuffled[:CORRECTIONS], shuffled[CORRECTIONS:]
        retrained = retrain(toolkit, labelled(corrections), shipped)
        for name, test in (("the site's others", others), ("elsewhere", elsewhere)):
            result = compare(toolkit, labelled(test), shipped, retrained)
            alone = mean(example.code == guess.types[0].code for example, guess in baseline(corrections, test))
            print(
                f"{f'draw {seed}: {name} ({result.count})':30}{result.current.top_1:8.3f}{result.candidate.top_1:8.3f}"
                f"{result.fixed:7}{result.broken:7}{alone:19.3f}"
            )


if __name__ == "__main__":
    main()
