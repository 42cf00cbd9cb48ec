"""Rebuilds the reader's weights from the data sets under CURBSIDE_DATA. Later models use the roles' weights."""

import argparse
from pathlib import Path

from benchmarks.data import DATA, rows
from evidence.read.linear import WEIGHTS
from evidence.read.train import design, direction, drug_causes, roles, size, stance
from evidence.read.train.corpora import Row, citations
from medtext.pieces import encoder_table
from medtext.toolkit import Toolkit

MODELS = ("roles", "design", "size", "direction", "stance", "drug_causes", "pico")


def unless_test(name: str) -> list[Row]:
    return [row for row in rows(f"abstracts/{name}.jsonl.gz") if row["split"] not in ("test", "validation")]


def rebuild(name: str, nlm: Path, toolkit: Toolkit) -> None:
    if name in ("roles", "design"):
        recent = [citation for citation in citations(nlm / "pubmed21n1298.xml.gz") if citation.abstract][::2]
    match name:
        case "roles":
            roles.train(recent).save(name)
        case "design":
            cited = [c for c in citations(DATA / "inquiries" / "indexed.xml.gz") if not design.is_held_out(c)]
            old = [citation for citation in citations(nlm / "pubmed20n0014.xml.gz") if citation.abstract][::6]
            design.train([*cited, *recent, *old]).save(name)
        case "size":
            size.train(rows("abstracts/trial_numbers.jsonl.gz")).save(name)
        case "direction":
            direction.train(unless_test("effect_direction")).save(name)
        case "stance":
            stance.train(unless_test("pubmedqa")).save(name)
        case "drug_causes":
            drug_causes.train(unless_test("bc5cdr"), rows("abstracts/trials.jsonl.gz")[::10], toolkit).save(name)
        case "pico":
            from evidence.read.train import pico

            table = encoder_table(toolkit.folder)
            pico.train(pico.examples(rows("abstracts/ebm_nlp.jsonl.gz"), toolkit, table), table, WEIGHTS)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m evidence.read.train", description=__doc__)
    parser.add_argument("models", type=Path, help="the folder that holds the vocabulary and the encoder")
    parser.add_argument("nlm", type=Path, help="a folder with NLM's pubmed21n1298.xml.gz and pubmed20n0014.xml.gz")
    parser.add_argument("--only", nargs="+", choices=MODELS, default=MODELS)
    arguments = parser.parse_args()
    for name in (name for name in MODELS if name in arguments.only):
        rebuild(name, arguments.nlm, Toolkit(arguments.models))
        print(f"Rebuilt {name}")


if __name__ == "__main__":
    main()
