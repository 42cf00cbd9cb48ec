"""The Clinical Inquiries topics, put to the pipeline that users get. Other benchmarks build on this.

Reading a collection takes minutes, so its library is kept in `--homes` from one run to the next.
"""

import argparse
import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from subprocess import PIPE, Popen
from sys import executable
from typing import TypeVar

import django
from platformdirs import user_cache_path

from benchmarks.data import DATA, rows
from benchmarks.throwaway import Site
from evidence.answer import Answer
from evidence.pipeline import Options
from evidence.rank.weights import Weights

Result = TypeVar("Result")


def parser(description: str | None) -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=description)
    default = os.environ.get("CURBSIDE_BENCHMARK_HOMES") or user_cache_path("curbside-benchmarks")
    arguments.add_argument("--homes", type=Path, default=default, help="where the read libraries are kept")
    return arguments


def topics() -> dict[str, str]:
    return {topic["id"]: topic["text"] for topic in rows("inquiries/topics.jsonl")}


@cache
def judgments() -> dict[str, dict[str, int]]:
    cited: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for topic, _, pmid, grade in map(str.split, (DATA / "inquiries/qrels.txt").read_text().splitlines()):
        cited[topic][pmid] = int(grade)
    return dict(cited)


def library_site(homes: Path, collection: str) -> Site:
    """A site that holds `indexed` or `crowd`, fully read."""
    site = Site(homes.resolve() / collection)
    if not site.home.exists():
        unfinished = Site(site.home.with_suffix(".part"))  # a load that was stopped carries on from there
        unfinished.home.mkdir(parents=True, exist_ok=True)
        unfinished.run("load", DATA / f"inquiries/{collection}.xml.gz")
        unfinished.home.rename(site.home)
    elif json.loads(site.run("status", "--json").output)["unread"]:
        site.run("reindex", "--read")
    return site


def enter(environment: Mapping[str, str]) -> None:
    """Make this process that site. Django can be set up only once, so use `inside` for a second."""
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="cds.settings")
    django.setup()


def inside(site: Site, work: Callable[..., Result], *arguments: object, **settings: str) -> Result:
    """Run a function in a process of that site."""
    environment = site.environment() | settings
    with ProcessPoolExecutor(1, get_context("spawn"), initializer=enter, initargs=(environment,)) as process:
        return process.submit(work, *arguments).result()


def ask(text: str, options: Options, fusion: Weights | None = None) -> Answer:
    from cds import engine

    return replace(engine.pipeline(), fusion=fusion).answer(engine.analyser().analyse(text), options)


def rankings(texts: Mapping[str, str], limit: int = 100) -> dict[str, tuple[str, ...]]:
    """From the library, ready for `evidence.evaluation.evaluate`."""
    return {topic: ask(text, Options(source="library", limit=limit)).ranking for topic, text in texts.items()}


@contextmanager
def standin(script: Path, *arguments: object) -> Iterator[str]:
    """The address of a stand-in for PubMed that serves `indexed`."""
    files = ["--mesh", DATA / "mesh/desc2024.gz", DATA / "inquiries/indexed.xml.gz"]
    with Popen([executable, *map(str, [script, *arguments, *files])], stdout=PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip() if server.stdout else ""
        finally:
            server.terminate()
