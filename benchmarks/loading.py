"""`curbside load --defer` of an NLM file, the whole command, against Biopython only parsing it.

python -m benchmarks.loading pubmed21n1298.xml.gz
"""

import argparse
import gzip
import json
import tempfile
import time
from pathlib import Path
from statistics import median

from Bio import Entrez

from benchmarks.throwaway import empty_site


def biopython_seconds(path: Path) -> tuple[float, int]:
    """Parsing alone: neither its start-up nor the unpacking is counted."""
    with tempfile.TemporaryFile() as unpacked, gzip.open(path) as packed:
        # Biopython refuses the http address of the DTD in older files, even though it holds a copy.
        unpacked.write(packed.read(1000).replace(b'"http://dtd.nlm', b'"https://dtd.nlm'))
        unpacked.writelines(iter(lambda: packed.read(2**20), b""))
        unpacked.seek(0)
        started = time.perf_counter()
        records = Entrez.read(unpacked)
        return time.perf_counter() - started, len(records["PubmedArticle"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a gzipped baseline or update file from NLM")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    runs = []
    for _ in range(options.runs):
        with empty_site() as site:
            runs.append(site.run("load", "--defer", options.file))
            status = json.loads(site.run("status", "--json").output)
            assert status["unindexed"] == 0 and status["index"] == "ready"
            disk = site.megabytes("curbside.sqlite3*"), site.megabytes("index/*/*")
    ours = median(run.seconds for run in runs)
    theirs, count = biopython_seconds(options.file)
    print(f"{count:,} records; {status['citations']:,} stored and searchable")
    print(f"Biopython, parsing only  {theirs:6.1f} s  {count / theirs:7,.0f} records/s")
    print(f"curbside load --defer    {ours:6.1f} s  {count / ours:7,.0f} records/s  (median of {len(runs)})")
    print(f"Times as fast            {theirs / ours:6.2f}    (to reach 2, aim 4)")
    print(f"CPU {median(run.cpu_seconds for run in runs):.1f} s; database {disk[0]:.0f} MB, index {disk[1]:.0f} MB")


if __name__ == "__main__":
    main()
