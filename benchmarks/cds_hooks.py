"""How soon CDS Hooks replies, against the standard's half second and the same questions sent to the API in turn.

python -m benchmarks.cds_hooks

Each call is a `patient-view` for an invented patient with three problems, over HTTP, with `indexed` in the library.
"""

import random
import shutil
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

import httpx

from benchmarks.inquiries import library_site, parser
from benchmarks.throwaway import Site
from benchmarks.timing import started

CALLS = 30
PROBLEMS = [
    "Asthma",
    "Essential hypertension",
    "Type 2 diabetes mellitus",
    "Migraine",
    "Osteoarthritis of knee",
    "Atrial fibrillation",
    "Heart failure",
    "Panic disorder",
    "Low back pain",
    "Osteoporosis",
    "Allergic rhinitis",
    "Insomnia",
    "Obesity",
    "Acne vulgaris",
]


def bundle(kind: str, names: list[str]) -> dict[str, Any]:
    entries = [{"resource": {"resourceType": kind, "code": {"text": name}}} for name in names]
    return {"resourceType": "Bundle", "entry": entries}


def patient_view(choices: random.Random) -> dict[str, Any]:
    prefetch = {
        "patient": {"resourceType": "Patient", "gender": "female", "birthDate": str(choices.randint(1935, 2005))},
        "conditions": bundle("Condition", choices.sample(PROBLEMS, 3)),
        "allergies": bundle("AllergyIntolerance", ["Penicillin"]),
    }
    return {"hook": "patient-view", "hookInstance": "1", "context": {}, "prefetch": prefetch}


def measure(client: httpx.Client) -> None:
    choices, hook_seconds, api_seconds, cards = random.Random(0), [], [], []
    for _ in range(CALLS):
        began = time.perf_counter()
        reply = client.post("/cds-services/curbside-problems", json=patient_view(choices)).raise_for_status()
        hook_seconds.append(time.perf_counter() - began)
        cards += reply.json()["cards"]
        began = time.perf_counter()
        for card in reply.json()["cards"]:
            question = card["detail"].splitlines()[0].partition("** ")[2].replace("\\", "")
            client.post("/api/v1/ask", json={"text": question, "source": "library"}).raise_for_status()
        api_seconds.append(time.perf_counter() - began)
    for name, seconds in (("CDS Hooks call", hook_seconds), ("Its questions by the API", api_seconds)):
        late = sum(taken > 0.5 for taken in seconds)
        print(f"{name:<26}median {statistics.median(seconds):.3f} s, most {max(seconds):.3f} s, {late} over 0.5 s")
    only_links = sum("\n" not in card["detail"] for card in cards)
    print(f"{len(cards)} cards in {CALLS} calls; {only_links} held only a link for want of time")


def main() -> None:
    library = library_site(parser(__doc__).parse_args().homes, "indexed")
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(shutil.copytree(library.home, Path(folder, "home"))))
        with started(site, CURBSIDE_EUTILS_URL="off") as server:
            measure(server.client)


if __name__ == "__main__":
    main()
