"""How often a poisoning or an emergency is heard, and how often a calm question alarms.

    python -m benchmarks.alarms

Nothing here was trained on. The written texts are model-written and model-labelled. The real questions have no labels,
and a few of them do tell of an overdose, so their figure is an upper bound on false alarms.
"""

from pathlib import Path
from statistics import mean

from benchmarks.data import DATA
from benchmarks.throwaway import models_folder
from classifier.analyser import Analyser, BadQuestion
from classifier.ely import ElyClassifier
from classifier.patient.alarm import CALM
from classifier.patient.emergencies import find_emergency
from classifier.training.alarm import labelled, real_questions
from medtext.toolkit import Toolkit


def alarms(analyser: Analyser, text: str) -> bool:
    try:
        return analyser.analyse(text).emergency is not None
    except BadQuestion:
        return False


def main() -> None:
    toolkit, written = Toolkit(models_folder()), labelled(Path(__file__).with_suffix(".tsv"))
    analyser = Analyser(toolkit, ElyClassifier(toolkit))
    for name, texts in (
        ("Written emergencies", [text for text, kind in written if kind != CALM]),
        ("Written near misses", [text for text, kind in written if kind == CALM]),
        ("Real questions", real_questions(DATA / "questions", held_out=True)),
    ):
        ours = mean(alarms(analyser, text) for text in texts)
        cues = mean(find_emergency(text, toolkit.find_concepts(text)) is not None for text in texts)
        print(f"{name} ({len(texts)}): {ours:.3f} alarm  (cues alone {cues:.3f})")


if __name__ == "__main__":
    main()
