"""Each process's peak memory with `crowd` in the library, and whether it grows with the size of a load.

python -m benchmarks.memory [--copies N]

The site's processes are measured while its worker reads the records and questions are answered. The larger load holds
`crowd` several times over, so it has more records but no more distinct words. Needs Linux.
"""

import argparse
import gzip
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.data import DATA
from benchmarks.throwaway import Site, empty_site
from benchmarks.timing import seconds_to_answer, some_questions, started

CROWD = DATA / "inquiries/crowd.xml.gz"
QUESTIONS = 20


class Peak(NamedTuple):
    """Megabytes."""

    resident: float  # with the mapped files, which the system takes back when it is short
    own: float  # without them; sampled


def write_copies(path: Path, count: int) -> None:
    with gzip.open(path, "wb", compresslevel=1) as copies:
        for copy in range(1, count + 1):
            with gzip.open(CROWD) as lines:
                copies.writelines(line.replace(b'Version="1">', b'Version="1">%d0000' % copy) for line in lines)


def megabytes(pid: int, field: str) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().partition(f"{field}:")[2].split()[0]) / 2**10


def load_peak(site: Site, path: Path) -> Peak:
    peak = Peak(0, 0)
    with site.running("load", "--defer", path) as load:
        while load.poll() is None:
            with suppress(IndexError):  # it has just ended
                peak = Peak(megabytes(load.pid, "VmHWM"), max(peak.own, megabytes(load.pid, "RssAnon")))
            time.sleep(0.02)
    if load.returncode:
        sys.exit("The load failed.")
    return peak


def site_peaks(site: Site) -> dict[str, float]:
    with started(site, "--sites", 1, CURBSIDE_EUTILS_URL="off") as server:
        for text in some_questions(QUESTIONS):
            seconds_to_answer(server.client, text, "library")
        supervisor = psutil.Process(server.pid)
        return {
            " ".join(filter(str.isalpha, process.cmdline()[1:])): megabytes(process.pid, "VmHWM")
            for process in (supervisor, *supervisor.children())
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--copies", type=int, default=4)
    copies = parser.parse_args().copies
    with empty_site() as site:
        write_copies(site.home / "copies.xml.gz", copies)
        larger = load_peak(site, site.home / "copies.xml.gz")
    with empty_site() as site:
        usual = load_peak(site, CROWD)
        peaks = {"load --defer": usual.resident, **site_peaks(site)}
        peaks["ask"] = site.run("ask", "--source", "library", "Do statins prevent stroke?").peak_megabytes
    print("Peak resident memory with crowd, mapped files included (to reach 1,000 MB, aim 500)")
    for name, size in peaks.items():
        print(f"  {name:<20}{size:6.0f} MB")
    print(f"Loading {copies} times as many records")
    for name, once, more in zip(("with mapped files", "without them"), usual, larger, strict=True):
        print(f"  {name:<20}{more:6.0f} MB against {once:.0f}: {more / once:.2f} times as much")


if __name__ == "__main__":
    main()
