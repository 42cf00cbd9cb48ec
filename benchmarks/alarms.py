"""How often a poisoning or an emergency is heard, and how often a calm question alarms.

    python -m benchmarks.alarms

The model is cross-validated in five folds. The written examples are model-written and model-labelled, and the cues were
developed on a quarter of them. A real question counts as calm unless a cue finds an emergency in it.
"""

from statistics import mean

from benchmarks.data import DATA
from benchmarks.throwaway import models_folder
from classifier.patient.alarm import CALM, alarm_features, sounds_like
from classifier.patient.emergencies import find_emergency
from classifier.shorthand import spelt_out
from classifier.training.alarm import calm_examples, fit_alarm, written_examples
from medtext.toolkit import Toolkit

FOLDS = 5


def main() -> None:
    toolkit, written = Toolkit(models_folder()), written_examples()
    typed, kinds = zip(*written, *calm_examples(DATA / "questions"), strict=True)
    texts = [spelt_out(text, toolkit.vocabulary).text for text in typed]
    rows = [alarm_features(text, toolkit.encoder) for text in texts]
    heads = []
    for fold in range(FOLDS):
        taught = [at for at in range(len(rows)) if at % FOLDS != fold]
        examples = [(rows[at], kinds[at], at < len(written)) for at in taught]
        heads.append(fit_alarm(*zip(*examples, strict=True)))
    cued = [bool(find_emergency(text, toolkit.find_concepts(text))) for text in texts]
    heard = [cued[at] or bool(sounds_like(row, heads[at % FOLDS])) for at, row in enumerate(rows)]
    for name, part in (
        ("Written emergencies", [at for at in range(len(written)) if kinds[at] != CALM]),
        ("Written near misses", [at for at in range(len(written)) if kinds[at] == CALM]),
        ("Real questions", range(len(written), len(rows))),
    ):
        ours, cues = (mean(found[at] for at in part) for found in (heard, cued))
        print(f"{name} ({len(part)}): {ours:.3f} alarm  (cues alone {cues:.3f})")


if __name__ == "__main__":
    main()
