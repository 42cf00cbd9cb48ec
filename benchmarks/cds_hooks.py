"""How soon CDS Hooks replies, against the standard's half second and the same questions sent to the API in turn.

python -m benchmarks.cds_hooks

Each call is a `patient-view` for an invented patient with three problems, over HTTP, with `indexed` in the library.
A problem that has been seen before is quicker, since the judge of sentences remembers its latest results.
"""

import random
import shutil
import statistics
import tempfile
import time
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import httpx

from benchmarks.inquiries import library_site, parser
from benchmarks.throwaway import Site
from benchmarks.timing import seconds_to_answer, started
from medtext.batches import batched

PROBLEMS = """
Asthma, Essential hypertension, Type 2 diabetes mellitus, Migraine, Osteoarthritis of knee, Atrial fibrillation,
Heart failure, Panic disorder, Low back pain, Osteoporosis, Allergic rhinitis, Insomnia, Obesity, Acne vulgaris, Gout,
Depression, Chronic obstructive pulmonary disease, Gastroesophageal reflux, Hypothyroidism, Hyperlipidemia, Psoriasis,
Irritable bowel syndrome, Constipation, Atopic dermatitis, Fibromyalgia, Urinary incontinence, Carpal tunnel syndrome,
Plantar fasciitis, Sinusitis, Onychomycosis, Restless legs syndrome, Iron deficiency anemia, Coronary artery disease,
Rheumatoid arthritis, Herpes zoster, Venous ulcer
"""


def bundle(kind: str, names: list[str]) -> dict[str, Any]:
    entries = [{"resource": {"resourceType": kind, "code": {"text": name}}} for name in names]
    return {"resourceType": "Bundle", "entry": entries}


def patient_view(choices: random.Random, problems: list[str]) -> dict[str, Any]:
    prefetch = {
        "patient": {"resourceType": "Patient", "gender": "female", "birthDate": str(choices.randint(1935, 2005))},
        "conditions": bundle("Condition", problems),
        "allergies": bundle("AllergyIntolerance", ["Penicillin"]),
    }
    return {"hook": "patient-view", "hookInstance": "1", "context": {}, "prefetch": prefetch}


def call(client: httpx.Client, body: dict[str, Any]) -> tuple[float, list[str]]:
    """The seconds that it took, and each card's text."""
    began = time.perf_counter()
    cards = client.post("/cds-services/curbside-problems", json=body).raise_for_status().json()["cards"]
    return time.perf_counter() - began, [card["detail"] for card in cards]


def report(name: str, seconds: Sequence[float]) -> None:
    late = f"{sum(taken > 0.5 for taken in seconds)} of {len(seconds)} over 0.5 s"
    print(f"{name:<36}median {statistics.median(seconds):.3f} s, most {max(seconds):.3f} s, {late}")


def main() -> None:
    library = library_site(parser(__doc__).parse_args().homes, "indexed")
    choices, problems = random.Random(0), [name.strip() for name in PROBLEMS.split(",")]
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(shutil.copytree(library.home, Path(folder, "home"))))
        with started(site, CURBSIDE_EUTILS_URL="off") as server:
            for name in ("Problems new to the site", "The same problems, other patients"):
                lists = batched(choices.sample(problems, len(problems)), 3)
                seconds, cards = zip(*(call(server.client, patient_view(choices, one)) for one in lists), strict=True)
                report(name, seconds)
                details = list(chain.from_iterable(cards))
                only_links = sum("\n" not in detail for detail in details)
                print(f"  {only_links} of {len(details)} cards held only a link, for want of time")
        with started(site, CURBSIDE_EUTILS_URL="off") as server:
            questions = (detail.splitlines()[0].partition("** ")[2].replace("\\", "") for detail in details)
            each = (seconds_to_answer(server.client, question, "library") for question in questions)
            report("Three new questions by the API", list(map(sum, batched(each, 3))))


if __name__ == "__main__":
    main()
