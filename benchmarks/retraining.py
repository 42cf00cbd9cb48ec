"""Whether a site's 200 corrections help it and harm nobody: `python -m benchmarks.retraining`.

The last 600 questions of the collection, many of them about children, play the site. A head is trained without them,
200 of them are then labelled, and the head is retrained from its weights alone. "Elsewhere" is three folds of the
other questions, which neither head has seen. The baseline is a model fitted to the site's labels only.
"""

import random
from collections.abc import Sequence
from statistics import mean

from benchmarks.ely import TUNING_FOLDS, baseline, fold_of, open_toolkit, read_examples, without_twins
from classifier.ely.retraining import Labelled, compare, retrain
from classifier.training.ely import features_by_text, fit_head
from classifier.training.ely_data import Example, Origin

SITE_QUESTIONS = 600
CORRECTIONS = 200
DRAWS = 5


def labelled(examples: Sequence[Example]) -> list[Labelled]:
    return [Labelled(example.text, example.code) for example in examples]


def main() -> None:
    toolkit, examples = open_toolkit(), read_examples()
    coded = [example for example in examples if example.origin is Origin.COLLECTION and example.form == "original"]
    site = sorted(coded, key=lambda example: example.question_id)[-SITE_QUESTIONS:]
    elsewhere = [example for example in coded if example not in site and fold_of(example) not in range(TUNING_FOLDS)]
    unseen = {example.question_id for example in site + elsewhere}
    train = without_twins([example for example in examples if example.question_id not in unseen], site + elsewhere)
    shipped = fit_head(train, features_by_text(train, toolkit)).to_bytes()
    scores: dict[str, list[tuple[float, ...]]] = {"the site's others": [], "elsewhere": []}
    for seed in range(DRAWS):
        shuffled = random.Random(seed).sample(site, len(site))
        corrections, others = shuffled[:CORRECTIONS], shuffled[CORRECTIONS:]
        retrained = retrain(toolkit, labelled(corrections), shipped)
        for draws, test in zip(scores.values(), (others, elsewhere), strict=True):
            result = compare(toolkit, labelled(test), shipped, retrained)
            alone = mean(example.code == guess.types[0].code for example, guess in baseline(corrections, test))
            draws.append((result.current.top_1, result.candidate.top_1, alone))
    print(f"{'top-1':18}  before   after  site labels alone  change in each draw")
    for name, draws in scores.items():
        before, after, alone = map(mean, zip(*draws, strict=True))
        changes = " ".join(f"{new - old:+.3f}" for old, new, _ in draws)
        print(f"{name:18}{before:8.3f}{after:8.3f}{alone:19.3f}  {changes}")


if __name__ == "__main__":
    main()
