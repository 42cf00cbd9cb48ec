"""Reading abstracts in full, against the encoder alone: `python -m benchmarks.reading_speed`.

First the reader by itself, in CPU time. Then the whole of `curbside load` by the clock, with start-up, parsing,
storing and indexing, against the encoder already loaded and running on the same cores.
"""

import time
from concurrent.futures import ThreadPoolExecutor

from benchmarks.data import DATA
from benchmarks.readings import indexed, row, toolkit
from benchmarks.throwaway import empty_site
from cds.library.parallel import available_cores
from evidence.read import Reader

WARM_UP, TIMED = 100, 500


def reader_alone() -> None:
    reader, encoder = Reader(toolkit()), toolkit().encoder
    records = [citation for citation in indexed() if citation.abstract][::4]
    for citation in records[:WARM_UP]:
        reader.read(citation)
    ours = theirs = 0.0
    for citation in records[WARM_UP : WARM_UP + TIMED]:
        started = time.process_time()
        reader.read(citation)
        between = time.process_time()
        encoder.encode(citation.text)
        ours, theirs = ours + between - started, theirs + time.process_time() - between
    row(f"{TIMED} abstracts on one core", ["a second", "ratio"])
    row("Curbside", [TIMED / ours, theirs / ours])
    row("the encoder alone", [TIMED / theirs, 1])


def whole_load() -> None:
    texts, cores = [citation.text for citation in indexed()], available_cores()
    with empty_site() as site:
        load = site.run("load", "--processes", cores, DATA / "inquiries/indexed.xml.gz")
        disk = site.megabytes("curbside.sqlite3*"), site.megabytes("index/*/*")
    with ThreadPoolExecutor(cores) as pool:
        started, cpu_started = time.perf_counter(), time.process_time()
        list(pool.map(toolkit().encoder.encode, texts))
        seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_started
    row(f"{len(texts):,} records on {cores} cores", ["a second", "ratio", "CPU s"])
    row("curbside load (to reach 0.6, aim 0.9)", [len(texts) / load.seconds, seconds / load.seconds, load.cpu_seconds])
    row("the encoder alone", [len(texts) / seconds, 1, cpu_seconds])
    print(f"Largest process {load.peak_megabytes:.0f} MB; database {disk[0]:.1f} MB, index {disk[1]:.1f} MB")


if __name__ == "__main__":
    reader_alone()
    whole_load()
