import json
from pathlib import Path
from typing import Any

import msgspec
from django.core.management.base import CommandParser

from cds import command, engine
from evidence.cohort.description import parse_description
from evidence.cohort.notes import read_charts
from evidence.cohort.people import Person
from evidence.cohort.profile import read_profile
from evidence.cohort.search import CohortSearch, Patient, Switches
from evidence.cohort.wording import person_words, understood_as
from medtext.words import words


class Command(command.Command):
    help = "Rank the patients whose notes match a description. The notes are not stored or sent anywhere."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, help="one text or XML file, or one subfolder, for each patient")
        parser.add_argument("text", help='such as "women over 60 with heart failure on a loop diuretic"')
        parser.add_argument("--json", action="store_true", help="print JSON")
        parser.add_argument("--limit", type=command.positive, metavar="N", help="list at most N patients")
        parser.add_argument("--complete", action="store_true", help="list only patients who meet every criterion")
        parser.add_argument("--sum-scoring", action="store_true", help="count every match, not distinct concepts")
        parser.add_argument("--no-icd", action="store_true", help="ignore ICD codes")
        parser.add_argument("--no-negation", action="store_true", help="count mentions that a note denies")

    def handle(self, *, folder: Path, text: str, limit: int | None, **options: Any) -> None:
        toolkit = engine.local_toolkit()
        description = parse_description(text, toolkit)
        for word in dict.fromkeys(span.of(text) for span in words(text)):
            if suggestion := toolkit.vocabulary.suggest(word):
                self._warn(f'"{word}" is searched as typed. Did you mean "{suggestion}"?')
        switches = Switches(options["sum_scoring"], not options["no_icd"], not options["no_negation"])
        profiles = (read_profile(chart, toolkit) for chart in read_charts(Path(folder), self._warn))
        ranked = CohortSearch(description, toolkit.vocabulary, switches).rank(profiles)
        patients = [patient for patient in ranked if not (options["complete"] and patient.missing)][:limit]
        if options["json"]:
            result = {"understood_as": understood_as(description), "patients": patients}
            self.stdout.write(json.dumps(msgspec.to_builtins(result)))  # in ASCII, whatever the locale
            return
        self._print(f"Understood as: {'; '.join(understood_as(description))}")
        for patient in patients:
            self._print_patient(patient)
        complete = sum(not patient.missing for patient in patients)
        self._print("")
        self._print(f"Patients listed: {len(patients)}. Meeting every criterion: {complete}.")

    def _print_patient(self, patient: Patient) -> None:
        person = person_words(Person(patient.ages, patient.sex, frozenset(patient.ethnicities)))
        self._print("")
        self._print(f"{patient.id}  score {patient.score:.2f}  {', '.join(person)}".rstrip())
        for match in patient.matches:
            self._print(f"  {match.name}: “{match.sentence}” ({match.file})")
        if patient.missing:
            self._print(f"  Not found: {'; '.join(patient.missing)}")

    def _print(self, line: str) -> None:
        self.stdout.write(command.printable(line))

    def _warn(self, line: str) -> None:
        self.stderr.write(command.printable(line))
